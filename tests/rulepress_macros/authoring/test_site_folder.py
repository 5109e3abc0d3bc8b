import zipfile

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.authoring.site_folder import RECORD, install
from tests.support import sites
from tests.support.disks import ignore_spelling
from tests.support.spreadsheets import contents


def test_a_build_keeps_the_authors_files_and_a_failed_one_changes_nothing(starter):
    site = sites.without_pdfs(starter) / "site"
    for name in ("site/CNAME", "site/.git/HEAD", "site/.htaccess", "docs/old/map.txt"):
        sites.write(starter / name, "mine")
    sites.run(starter, "build")
    assert (site / "old/map.txt").exists()
    (starter / "docs/old/map.txt").unlink()
    assert "your own files in site: .htaccess and CNAME" in sites.run(starter, "build", "--zip")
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


RENAMES = [
    ("Marsh.html", "marsh.html"),
    ("Marsh/index.html", "marsh/index.html"),
    ("Places/Fen/Map.png", "places/fen/map.png"),
    ("e\u0301pe\u0301e/index.html", "\xe9p\xe9e/index.html"),
    ("notes", "notes/index.html"),
    ("notes/index.html", "Notes"),
]


def files(site):
    return {name: text for name, text in contents(site).items() if text and name != RECORD}


def rebuild(folder, name, text):
    """Installs a build of one file, and returns the author's own."""
    sites.write(folder / text / name, text)
    return install(folder / text, folder / "site", folder / "site.zip")


@pytest.mark.parametrize("ignoring", [False, True])
@pytest.mark.parametrize(("old", "new"), RENAMES)
def test_a_renamed_file_is_there_under_its_new_name(tmp_path, monkeypatch, old, new, ignoring):
    if ignoring:
        ignore_spelling(monkeypatch, tmp_path / "site")
    rebuild(tmp_path, old, "first")
    assert rebuild(tmp_path, new, "second") == []
    assert files(tmp_path / "site") == {new: b"second"}


def test_a_folder_takes_its_new_spelling_with_the_authors_files_in_it(tmp_path, monkeypatch):
    ignore_spelling(monkeypatch, tmp_path / "site")
    rebuild(tmp_path, "Places/Marsh/index.html", "first")
    sites.write(tmp_path / "site/Places/Marsh/Mine.txt", "mine")
    assert rebuild(tmp_path, "places/marsh/index.html", "second") == ["places/marsh/Mine.txt"]
    assert set(files(tmp_path / "site")) == {"places/marsh/index.html", "places/marsh/Mine.txt"}


def test_a_disk_that_rewrites_accents_holds_no_file_of_the_authors(tmp_path, monkeypatch):
    ignore_spelling(monkeypatch, tmp_path / "site", decomposes=True)
    for text in ("first", "second"):
        assert rebuild(tmp_path, "\xe9p\xe9e.html", text) == []
    assert list(files(tmp_path / "site").values()) == [b"second"]


@pytest.mark.parametrize(("mine", "new"), [("notes", "notes/a.txt"), ("notes/a.txt", "notes")])
def test_a_file_of_the_authors_that_is_in_the_way_stops_the_build(tmp_path, mine, new):
    rebuild(tmp_path, "old/index.html", "first")
    sites.write(tmp_path / "site" / mine, "mine")
    before = contents(tmp_path / "site")
    with pytest.raises(RulepressError, match=r"notes.* cannot be written.*Nothing was changed"):
        rebuild(tmp_path, new, "second")
    assert contents(tmp_path / "site") == before
