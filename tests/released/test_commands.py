"""The released commands, their flags, their JSON and their exit codes."""

import json
import shutil

import pytest

from rulepress.files import load_rulebook
from tests.released.copies import BOOKS, copy_of
from tests.support import sites

FLAGS = {
    "new": ["--from"],
    "add": [
        *("--name", "--to", "--sheet", "--hit-die", "--save", "--percent", "--text", "--under"),
        *("--dice", "--ability", "--attribute", "--mechanic", "--column", "--replace", "--dry-run"),
    ],
    "schema": [],
    "check": ["--all"],
    "serve": ["--port"],
    "build": ["--zip", "--strict"],
    "odds": ["--json"],
    "roll": ["--table"],
    "tables": ["--json"],
    "remove": [],
    "pin": [],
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


def test_add_knows_what_it_marked_in_a_class(tmp_path):
    folder = copy_of("starter", tmp_path)
    rules = folder / "rules" / "classes" / "delver.toml"
    shutil.copy(BOOKS / "stored" / "delver.toml", rules)
    table = "Level,XP,HD,THAC0,Poison\nNM,,1d4,20,16\n1,0,1d6,19,14\n2,1500,2d6,19,12\n"
    sites.write(folder / "delver.csv", table)
    sites.run(folder, "add", "delver.csv", "--dry-run")
    assert load_rulebook(folder / "rules").classes["delver"].xp_for(2) == 1600
    sites.edit(rules, "14, 13,", "14, 11,")
    sites.run(folder, "add", "delver.csv", status=1)
    sites.edit(rules, "14, 11,", "14, 13,")
    sites.run(folder, "add", "delver.csv")
    delver = load_rulebook(folder / "rules").classes["delver"]
    assert delver.xp_for(2) == 1500
    assert {key: one.kind for key, one in delver.columns.items()} == {
        "thac0": "thac0",
        "poison": "save",
    }


def test_add_knows_the_marks_round_a_random_table(tmp_path):
    folder = copy_of("reeds", tmp_path)
    page = folder / "docs" / "echoes.md"
    sites.edit(page, "# Echoes\n", "# Echoes\n\nMy own words.\n")
    sites.write(folder / "sounds.csv", "d6,Echo\n1-3,Dripping\n4-6,Singing\n")
    sites.run(folder, "add", "sounds.csv", "--name", "Echoes")
    text = page.read_text(encoding="utf-8")
    assert [one in text for one in ("My own words.", "Singing", "Breathing")] == [True, True, False]


def test_tasks_join_a_class_and_remove_keeps_a_copy(tmp_path):
    folder = copy_of("starter", tmp_path)
    sites.write(folder / "tasks.csv", "Task,Modifier\nSqueeze,-2\n")
    ability = ["--to", "scout", "--ability", "Caving", "--attribute", "dex"]
    sites.run(folder, "add", "tasks.csv", *ability)
    caving = load_rulebook(folder / "rules").classes["scout"].abilities["caving"]
    assert [task.modifier for task in caving.tasks.values()] == [-2]
    page = (folder / "docs" / "scout.md").read_bytes()
    sites.run(folder, "remove", "scout")
    assert not load_rulebook(folder / "rules").classes
    assert page in [path.read_bytes() for path in (folder / ".removed").rglob("*.md")]


def test_pin_renews_the_wheel_of_a_released_book(tmp_path):
    folder = copy_of("reeds", tmp_path)
    sites.run(folder, "pin")
    (wheel,) = folder.glob("*.whl")
    assert wheel.name in (folder / "requirements.txt").read_text(encoding="utf-8")
