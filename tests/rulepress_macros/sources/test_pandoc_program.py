"""What an author is told where pandoc is missing or too old."""

import sys
from types import SimpleNamespace

import pytest

from rulepress_macros.sources.pandoc import program
from tests.support import sites
from tests.support.word_files import paragraph, write


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Puts one on a PATH that is otherwise empty."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return lambda name, says="": sites.write(
        tmp_path / "bin" / name, f"#!{sys.executable}\nprint({says!r})\n"
    ).chmod(0o755)


def refusal(folder, source):
    (folder / "rules").mkdir()
    for name in ("a.docx", "b.docx"):
        write(folder / "rules" / name, paragraph("Roll."))
    before = {*folder.rglob("*")}
    said = sites.run(folder, "new", "book", "--from", source, status=1)
    assert {*folder.rglob("*")} == before
    return " ".join(said.split())


@pytest.mark.parametrize(
    ("system", "command"),
    [("win32", "winget install"), ("darwin", "brew install pandoc"), ("linux", "apt install")],
)
@pytest.mark.parametrize("source", ["rules", "rules/a.docx"])
def test_one_message_says_how_to_install_it_and_nothing_is_written(
    tmp_path, monkeypatch, programs, system, command, source
):
    monkeypatch.setattr(program, "sys", SimpleNamespace(platform=system))
    assert refusal(tmp_path, source).count(command) == 1


def test_one_that_is_too_old_is_named(tmp_path, programs):
    programs("pandoc", "pandoc 2.9.2")
    assert "2.17 or later, and this computer has 2.9.2" in refusal(tmp_path, "rules/a.docx")


def test_markdown_needs_none(tmp_path, programs):
    sites.write(tmp_path / "rules.md", "# Marsh\n\nRoll.\n")
    sites.run(tmp_path, "new", "book", "--from", "rules.md")
    assert "Roll." in (tmp_path / "book/docs/index.md").read_text(encoding="utf-8")
