import zipfile

from rulepress_macros.authoring.output import RECORD, install
from tests.support import sites
from tests.support.spreadsheets import contents


def test_a_build_keeps_the_authors_files_and_a_failed_one_changes_nothing(starter):
    site = sites.without_pdfs(starter) / "site"
    for name in ("site/CNAME", "site/.git/HEAD", "site/.nojekyll", "docs/old/map.txt"):
        sites.write(starter / name, "mine")
    sites.run(starter, "build")
    assert (site / "old/map.txt").exists()
    (starter / "docs/old/map.txt").unlink()
    assert "your own files in site: .nojekyll and CNAME" in sites.run(starter, "build", "--zip")
    assert (site / ".git/HEAD").exists() and not (site / "old").exists()
    with zipfile.ZipFile(starter / "site.zip") as archive:
        packed = set(archive.namelist())
    assert packed & {"index.html", "CNAME", ".git/HEAD", RECORD} == {"index.html", "CNAME"}

    sites.write(starter / "docs/index.md", "{{ no_such_macro() }}")
    before = contents(starter)
    sites.run(starter, "build", "--zip", status=1)
    assert contents(starter) == before


def test_what_mkdocs_itself_built_is_not_taken_for_the_authors(tmp_path):
    site, built = tmp_path / "site", tmp_path / "built"
    sites.write(site / "secret/index.html", '<meta name="generator" content="mkdocs-1.6.1">')
    sites.write(site / "assets/rules-0a1b/book.bin", "")
    sites.write(site / "verify.html", "<html>")
    sites.write(built / "index.html", "new")
    assert install(built, site) == ["verify.html"]
    assert set(contents(site)) == {RECORD, "index.html", "verify.html"}
    sites.write(site / "v1/index.html", '<meta name="generator" content="mkdocs-1.6.1">')
    assert install(built, site) == ["v1/index.html", "verify.html"]
