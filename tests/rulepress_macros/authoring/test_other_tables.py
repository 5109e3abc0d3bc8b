"""Tables of tasks, and random tables."""

import json
from dataclasses import replace

import pytest

from rulepress.rules.classes.abilities import Task
from tests.support import sites
from tests.support.spreadsheets import add, added

TASKS = "Task,Modifier\nOpen a latch,+1\nOpen a vault,−4\n"
WEATHER = 'd6,Sky\n1-3,Fog\n4-5,"Rain, *hard* | <b> {{ 7*7 }}"\n6,Sun\n'


def add_tasks(folder, content, *flags, status=0):
    return add(folder, content, *flags, name="cutpurse-tasks.csv", status=status)


def tasks(folder):
    return {task.name: task.modifier for _, task in added(folder).tasks.values()}


def tables(folder):
    listed = json.loads(sites.run(sites.without_pdfs(folder), "tables", "--json"))["tables"]
    return {table["page"]: table for table in listed}


def test_tasks_ask_what_they_are_rolled_with_and_remember_it(starter):
    add(starter, "Level,XP,Locks\n1,0,2-in-6\n")
    refusal = add_tasks(starter, TASKS, status=1)
    assert "--attribute and one of str, dex" in refusal and "--column and one of Locks" in refusal
    assert "rolled with Task roll and Dexterity" in add_tasks(starter, TASKS, "--attribute", "DEX")
    assert "Removed the task “Open a vault”" in add_tasks(starter, TASKS.replace("vault", "safe"))
    assert tasks(starter) == {"Open a latch": 1, "Open a safe": -4}
    add_tasks(starter, TASKS, "--column", "Locks")
    [ability] = added(starter).abilities.values()
    assert (ability.column, ability.mechanic, ability.attributes) == ("locks", None, ())
    assert "No problems" in sites.run(sites.without_pdfs(starter), "check")


def test_tasks_join_a_handwritten_ability_and_leave_its_roll_alone(starter):
    before = added(starter, "scout").abilities["tracking"]
    add(starter, "Task,Modifier\nBy night,-3\n", name="scout-tracking.csv")
    after = added(starter, "scout").abilities["tracking"]
    assert after == replace(before, tasks=before.tasks | {"by_night": Task("By night", -3)})
    other = "Task,Modifier,Attribute\nBy night,-3,int\n"
    assert "“wis” to “int”" in add(starter, other, name="scout-tracking.csv", status=1)


def test_several_abilities_added_before_their_class(starter):
    add_tasks(
        starter,
        "Ability,Attribute,Task,Modifier,Feet per round,Opposed by\n"
        "Stealth,Dexterity,Creep,-2,10,Listen\n,,Hide,0,-,\nSenses,wis or int,Listen,-,,\n",
    )
    add(starter, "Level,XP\n1,0\n2,900\n")
    stealth, senses = added(starter).abilities.values()
    creep = stealth.tasks["creep"]
    assert (creep.feet_per_round, creep.opposed_by) == (10, "senses.listen")
    assert (stealth.attributes, senses.attributes) == (("dex",), ("wis", "int"))
    assert tasks(starter) == {"Creep": -2, "Hide": 0, "Listen": 0}


@pytest.mark.parametrize(
    ("new", "advice"),
    [("", "Cell B2 is empty"), ("+1 or +2", "one whole number"), ("+10%", "not a d100")],
)
def test_a_modifier_that_is_unclear(starter, new, advice):
    assert advice in add_tasks(starter, TASKS.replace("+1", new), "--attribute", "dex", status=1)


def test_a_random_table_becomes_a_page_that_rolls(starter):
    add(starter, f"Marsh weather,\n{WEATHER}", name="weather.csv")
    add(starter, "d4;Monster;Level\n1-3;Newt;1\n4;Hag;5\n", name="monsters.csv")
    add(starter, "d3 Omens\nA crow\nA bell\nA fire\n", name="omens.csv")
    add(starter, "Ash\nBo\nCy\nDee\n", "--dice", "d4", name="names.txt")
    found = tables(starter)
    assert [row["result"] for row in found["names.md"]["rows"]] == ["Ash", "Bo", "Cy", "Dee"]
    assert [row["chance"] for row in found["omens.md"]["rows"]] == ["1/3"] * 3
    assert [(row["chance"], row["result"]) for row in found["weather.md"]["rows"]] == [
        ("1/2", "Fog"),
        ("1/3", "Rain, *hard* | <b> {{ 7*7 }}"),
        ("1/6", "Sun"),
    ]
    assert found["monsters.md"]["dice"] == "d4"


@pytest.mark.parametrize(
    "pasted",
    [
        "d4    Sky\n1-3   Rain, hard\n4     Sun\n",
        "d4 Sky\n1–3 Rain, hard\n4 Sun\n",
        "Roll 1d4 each morning:\n\n1-3. Rain, hard\n4. Sun\n",
    ],
)
def test_a_random_table_pasted_from_a_blog(starter, pasted):
    assert "2 rows, rolled on" in add(starter, pasted, name="sky.txt")
    assert "3 | Rain, hard |\n| 4 | Sun |" in (starter / "docs/sky.md").read_text(encoding="utf-8")


def test_a_die_in_a_title_does_not_make_a_random_table(starter):
    refusal = add(starter, "Cutpurse (d6)\nRank,XP\n1,0\n2,100\n", status=1)
    assert "The rows under “Cutpurse (d6)” do not fit those dice" in refusal


def test_adding_a_random_table_again_keeps_the_prose_and_edits(starter):
    page = starter / "docs/weather.md"
    add(starter, WEATHER, name="weather.csv")
    sites.edit(page, "# Weather\n", "# Weather\n\nMy prose.\n")
    assert "no row for 3" in add(starter, WEATHER.replace("1-3", "1-2"), name="weather.csv")
    assert "My prose." in page.read_text(encoding="utf-8")
    sites.edit(page, "Fog", "Mist")
    assert "you have edited" in add(starter, WEATHER, name="weather.csv", status=1)
    sites.run(starter, "remove", "weather")
    assert not page.exists()


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("d6", "Result", "--dice d6"),
        ("1-3", "03-Jan", "into a date"),
        ("Fog", "Fog, thick", "quotes"),
    ],
)
def test_a_random_table_that_is_unclear(starter, old, new, advice):
    assert advice in add(starter, WEATHER.replace(old, new), name="weather.csv", status=1)


def test_files_of_one_name_give_each_ability_its_own_tasks(starter):
    for ability, task in (("Herbs", "Brew"), ("Lore", "Recall"), ("Lore", "Recite")):
        flags = ("--to", "scout", "--attribute", "wis", "--ability", ability)
        add(starter, f"Task,Modifier\n{task},1\n", *flags, name="Sheet1.csv")
    names = [task.name for _, task in added(starter, "scout").tasks.values()]
    assert names[2:] == ["Brew", "Recite"]
    assert "--ability" in add(starter, TASKS, "--to", "scout", name="Sheet1.csv", status=1)


def test_a_random_table_under_a_new_name_is_a_new_page(starter):
    add(starter, WEATHER, "--name", "Weather", name="rolls.csv")
    add(starter, "d2,Loot\n1,Coin\n2,Gem\n", "--name", "Loot", name="rolls (1).csv")
    found = tables(starter)
    assert [found[page]["dice"] for page in ("weather.md", "loot.md")] == ["d6", "d2"]
    assert "Say which with --name" in add(starter, WEATHER, name="rolls.csv", status=1)


def test_two_files_of_one_name_are_not_added_as_one(starter):
    paths = [sites.write(starter / place / "meetings.csv", WEATHER) for place in ("fen", "wood")]
    assert "would count as one table" in sites.run(starter, "add", *paths, status=1)


def test_wrapped_lines_belong_to_their_row(starter):
    add(starter, "d2 Omen\n1. Rain that goes on\nFor days\n2. Wind, and\na calm\n", name="omen.txt")
    rows = tables(starter)["omen.md"]["rows"]
    assert [row["result"] for row in rows] == ["Rain that goes on For days", "Wind, and a calm"]
    add(starter, "Level,XP,Special\n1,0,Backstab\n,,Read runes\n2,1200,Scrolls\n")
    assert added(starter).columns["special"].values == ("Backstab, Read runes", "Scrolls")


def test_an_open_quote_among_tasks_is_refused(starter):
    text = 'Task,Modifier\n"Climb,+1\nHide,-2\nSneak",+3\n'
    assert "quotation mark" in add_tasks(
        starter, text, "--to", "scout", "--attribute", "dex", status=1
    )


def test_damage_and_armour_are_not_taken_for_rolls(starter):
    header = ",,Saving Throws,,,\nLevel,XP,D,W,AC,Open Hand\n"
    add(starter, f"{header}1,0,12,13,9,1-3\n2,100,12,13,8,1-6\n")
    kinds = {column.name: column.kind for column in added(starter).columns.values()}
    assert kinds == {"D": "save", "W": "save", "AC": "text", "Open Hand": "text"}


MERGED = """<table><tr><th>d4</th><th>Place</th><th>Toll</th></tr>
<tr><td>1</td><td colspan="2">Ford</td></tr>
<tr><td>2</td><td>Weir</td><td rowspan="2">5</td></tr><tr><td>3</td><td>Lock</td></tr>
<tr><td rowspan="2">4</td><td>Mill</td><td rowspan="2">Free</td></tr><tr><td>Barn</td></tr></table>
"""
CITED = "| d4 | Place |\n|--|--|\n| 1 | Ford[^1] |\n| 2-4[^1] | Weir |\n\n[^1]: In summer.\n"


@pytest.mark.parametrize(
    ("text", "results"),
    [(MERGED, ["Ford", "Weir · 5", "Lock · 5", "Mill; Barn · Free"]), (CITED, ["Ford", "Weir"])],
)
def test_a_page_and_add_read_a_table_alike(starter, text, results):
    sites.write(starter / "docs/typed.md", f"# Typed\n\n{text}")
    add(starter, text, name="places.md")
    found = tables(starter)
    for page in ("typed.md", "places.md"):
        assert [row["result"] for row in found[page]["rows"]] == results


@pytest.mark.parametrize(
    "text",
    [
        "01–20\n\nMud for 1d4 hours.\n\n21–60\n\nA heron.\n\n61–00\n\nFog within 10 feet.\n",
        "1 Mud for\n1d4 hours.\n2-60 A\nheron.\n61-100 Fog within\n10 feet.\n",
    ],
)
def test_rows_pasted_from_a_pdf(starter, text):
    add(starter, text, "--dice", "d100", name="omens.txt")
    results = [row["result"] for row in tables(starter)["omens.md"]["rows"]]
    assert results == ["Mud for 1d4 hours.", "A heron.", "Fog within 10 feet."]
