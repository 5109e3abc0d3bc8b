"""The released commands, their flags, their JSON and their exit codes."""

import json

import pytest

from rulepress.files import load_rulebook
from tests.released.copies import copy_of
from tests.support import sites

FLAGS = {
    "new": [],
    "add": ["--name", "--to", "--sheet", "--hit-die", "--save", "--percent", "--text"],
    "schema": [],
    "check": [],
    "serve": ["--port"],
    "build": ["--zip", "--strict"],
    "odds": ["--json"],
    "roll": [],
}


@pytest.mark.parametrize("command", FLAGS)
def test_flags(tmp_path, command):
    assert set(FLAGS[command]) <= set(sites.run(tmp_path, command, "-h").split())


def test_json(tmp_path):
    def answer(*words):
        return json.loads(sites.run(tmp_path, "odds", *words, "--json"))

    assert answer("3d6", "+", "10>=20")["probability"] == "5/8"
    plain = answer("1d2-2")
    assert (plain["distribution"], plain["mean"]) == ({"-1": "1/2", "0": "1/2"}, "-1/2")
    assert "2-sided" in plain["reading"]
    assert list(answer("d6!")["distribution"])[-1].endswith(" or more")


def test_exit_codes(tmp_path):
    assert "rulepress, version" in sites.run(tmp_path, "--version")
    assert "7" in sites.run(tmp_path, "roll", "-1d1", "+", "8")
    sites.run(tmp_path, "odds", "2d", status=1)
    sites.run(tmp_path, "roll", status=2)
    sites.run(tmp_path, "new", "book")
    assert load_rulebook(tmp_path / "book" / "rules").classes


def test_a_released_book_takes_a_class_and_new_schemas(tmp_path):
    folder = copy_of("starter", tmp_path)
    sites.write(
        folder / "a.csv", "Level,XP,HD,Poison,Track,Rank\n1,0,1,14,40,1\n2,900,1+1,13,50,2\n"
    )
    sites.write(folder / "b.csv", "Level,Breath\n1,16\n2,15\n")
    declared = ["--save", "Poison", "--percent", "Track", "--text", "Rank"]
    sites.run(folder, "add", "a.csv", "--name", "Ranger", "--hit-die", "d6", *declared)
    (key,) = set(load_rulebook(folder / "rules").classes) - {"scout"}
    sites.run(folder, "add", "b.csv", "--to", key, "--save", "Breath")
    ranger = load_rulebook(folder / "rules").classes[key]
    assert (ranger.name, ranger.xp_for(2), ranger.hit_dice.die) == ("Ranger", 900, "d6")
    kinds = {column.name: column.kind for column in ranger.columns.values()}
    assert kinds == {"Poison": "save", "Track": "chance", "Rank": "text", "Breath": "save"}
    sites.run(folder, "schema")
    for name in ("rulebook", "class", "claims"):
        assert (folder / "rules" / "schemas" / f"{name}.json").is_file()
