import json
import zipfile

import pytest

from rulepress_macros.cli import main
from tests.support import sites


def test_odds_as_json(tmp_path):
    assert json.loads(sites.run(tmp_path, "odds", "3d6+10>=20", "--json"))["probability"] == "5/8"
    answer = json.loads(sites.run(tmp_path, "odds", "3d6", "--json"))
    assert (answer["distribution"]["3"], answer["mean"]) == ("1/216", "21/2")
    assert list(json.loads(sites.run(tmp_path, "odds", "d6!", "--json"))["distribution"])[
        -1
    ].endswith(" or more")


def test_roll(tmp_path):
    assert "−2" in sites.run(tmp_path, "roll", "-1d1", "-", "1")


@pytest.mark.parametrize("command", ["", *main.commands])
def test_help_has_examples(tmp_path, command):
    assert (
        f"  rulepress {command}"
        in sites.run(tmp_path, *command.split(), "--help").partition("Example")[2]
    )


def test_exit_codes(tmp_path):
    assert "rulepress, version" in sites.run(tmp_path, "--version")
    assert "number of sides" in sites.run(tmp_path, "odds", "2d", status=1)
    assert "rulepress new" in sites.run(tmp_path, "check", status=1)
    assert "No such command" in sites.run(tmp_path, "bulid", status=2)


def test_new_never_overwrites(tmp_path):
    mine = sites.write(tmp_path / "docs" / "index.md", "mine")
    assert "exists already" in sites.run(tmp_path, "new", ".", status=1)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]
    assert mine.read_text(encoding="utf-8") == "mine"


def test_zip_holds_the_site_at_its_root(starter):
    sites.run(starter, "build", "--zip")
    with zipfile.ZipFile(starter / "site.zip") as archive:
        assert {"index.html", "service-worker.js", "print/scout-sheet-a4.pdf"} <= set(
            archive.namelist()
        )


def test_a_long_import_or_build_says_what_it_is_doing(tmp_path, monkeypatch):
    monkeypatch.setattr("rulepress_macros.build.report._SECONDS_BETWEEN_STEPS", -1)
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    sites.write(tmp_path / "notes" / "a.md", "A")
    assert "Opening a.md…" in sites.run(tmp_path, "new", "book", "--from", "notes")
    told = sites.run(tmp_path / "book", "build")
    assert all(f"{step} a.md…" in told for step in ("Reading", "Indexing", "Writing"))
