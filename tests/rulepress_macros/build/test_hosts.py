"""Sites other than the starter and the bundled one."""

import subprocess

from tests.support import sites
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
