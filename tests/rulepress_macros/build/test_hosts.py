"""Sites other than the starter and the bundled one."""

import subprocess

from tests.support import sites
from tests.support.random_tables import book
from tests.support.reading import article, words


def test_a_book_with_no_classes(starter):
    for name in ("rules/classes/scout.toml", "docs/scout.md", "docs/gm-screen.md"):
        (starter / name).unlink()
    sites.edit(starter / "mkdocs.yml", "  - scout.md\n  - gm-screen.md\n", "")
    sites.run(starter, "build", "--strict")
    assert sorted(path.name for path in (starter / "site").rglob("*.pdf")) == [
        "booklet-a4-folded.pdf",
        "booklet-a4.pdf",
        "booklet-letter-folded.pdf",
        "booklet-letter.pdf",
    ]


def test_a_site_with_its_own_macros_and_look_keeps_them(tmp_path):
    config = (
        "site_name: Mine\ntheme: material\nuse_directory_urls: "
        "false\nplugins:\n  - macros\n  - rulepress:\n      theme: false\n"
    )
    sites.write(tmp_path / "mkdocs.yml", config)
    sites.write(
        tmp_path / "main.py", "def define_env(env):\n    env.macro(lambda: 'my own', 'mean')\n"
    )
    sites.write(tmp_path / "rules" / "rulebook.toml", "format = 1\n")
    sites.write(
        tmp_path / "docs" / "index.md", '# Mine\n\n{{ mean() }}{# a comment #} {{ chance("d4=1") }}'
    )
    sites.run(tmp_path, "build", "--strict")
    assert words(article(tmp_path / "site", "")) == "Mine my own 25%"
    assert "Libertinus" not in next((tmp_path / "site").rglob("rulepress.css")).read_text(
        encoding="utf-8"
    )


def test_properdocs_builds_the_same_book(site, tmp_path):
    command = [
        sites.BIN / "properdocs",
        "build",
        "--strict",
        "-f",
        sites.bundled_copy(tmp_path) / "mkdocs.yml",
    ]
    subprocess.run(command, check=True, capture_output=True)
    assert words(article(tmp_path / "site", "burglar")) == words(article(site, "burglar"))
    # Another process, folder and moment: the PDFs are reproducible.
    for pdf in (site / "print").glob("*.pdf"):
        assert (tmp_path / "site" / "print" / pdf.name).read_bytes() == pdf.read_bytes()


HOOK = """
def on_pre_page(page, config, files):
    page.file.content_string = page.file.content_string.replace("Plain", "Hooked")

def on_page_content(html, page, config, files):
    return html + '<script>hook()</script><a href="../elsewhere/" onclick="hook()">Away</a>'
"""


def test_what_another_plugin_does_to_a_page_stands(tmp_path):
    book(tmp_path, {"index.md": 'Plain <a href=b.md/>link</a> ` data-rp-line="4"`', "b.md": "B"})
    sites.write(tmp_path / "hook.py", HOOK)
    sites.edit(tmp_path / "mkdocs.yml", "plugins:", "hooks: [hook.py]\nplugins:")
    sites.run(tmp_path, "build", "--strict")
    page = article(tmp_path / "site", "")
    assert (words(page.p), words(page.p.a)) == ('Hooked link data-rp-line="4"', "link")
    assert page.script and page.select_one("a[onclick]")["href"] == "../elsewhere/"


def test_a_folders_title_may_be_a_number(tmp_path):
    book(tmp_path, {"index.md": "A", ".meta.yml": "title: 7"})
    sites.edit(tmp_path / "mkdocs.yml", "plugins:", "plugins:\n  - meta")
    sites.edit(tmp_path / "mkdocs.yml", "github", "mkdocs")
    sites.run(tmp_path, "build")
    assert words(article(tmp_path / "site", "").h1) == "7"
