import json
from dataclasses import replace

import pytest

from rulepress.random_tables.records import from_record, to_record
from rulepress.requests import answer
from tests.support.random_tables import table


def linking(one, *keys):
    """The table, with every result a link to those tables."""
    rows = (
        replace(row, cells=tuple(replace(cell, links=keys) for cell in row.cells))
        for row in one.rows
    )
    return replace(one, rows=tuple(rows))


@pytest.fixture
def ask(book):
    def request(*tables, action="roll_table", **message):
        records = json.loads(json.dumps({one.key: to_record(one) for one in tables}))
        return answer(book, {"action": action, "table": tables[0].key, "tables": records} | message)

    return request


CATCH = table("2d4|Catch;2-4|2d6 eels;5-7|An oar (d6);8|Roll twice", "Catch")
BANKS = table("d4|Left|Right;1-2|Reeds|Mud;3|Alder|Sand;4|Roll again|Roll twice", "Banks")
GAPPED = table("d8|;1-3|A;5-6|B;6-7|C")


def test_a_record_holds_the_whole_table():
    linked = linking(CATCH, "Banks")
    assert from_record(json.loads(json.dumps(to_record(linked)))) == linked


def test_a_roll_gives_its_row_dice_and_chance(ask):
    reply = ask(CATCH, typed="1 2 6 5")
    assert reply["entry"]["text"] == (
        "Catch: 11 (2d6) eels. [1, 2] 3 on 2d4. Chance: 38% (3/8). 2d6 rolled 6 and 5."
    )
    assert reply["marks"] == [{"table": "Catch", "places": [(1, 0), (1, 1)]}]
    assert "2d6 more" in ask(CATCH, typed="1 2")["prompt"]


def test_the_working_of_an_amount_tells_its_total_from_its_die(ask):
    text = ask(table("d4|;1-2|1d6 + 1 orcs;3-4|Fog"), typed="1 3")["entry"]["text"]
    assert "4 (1d6 + 1) orcs" in text
    assert text.endswith("1d6 + 1 came to 4, from a roll of 3.")


def test_the_tables_modifier_and_the_trays_both_count(ask):
    entry = ask(CATCH, typed="1 1", modifier="2", options={"modifier": 1})["entry"]
    assert (entry["verdict"], entry["total"]) == ("An oar (d6)", 5)
    assert entry["chance"] == "38% (3/8)"  # 2, 3 or 4 on the dice


@pytest.mark.parametrize(
    ("typed", "modifier", "verdict", "note"),
    [
        ("4", 0, "The book has no row for 4", ""),
        ("8", 0, "The book has no row for 8", ""),
        ("6", 0, "B", "more than one row for 6"),
        ("8", 3, "C", "11 is past the last row"),
        ("1", -1, "A", "0 is before the first row"),
    ],
)
def test_a_faulty_table_still_rolls(ask, typed, modifier, verdict, note):
    entry = ask(GAPPED, typed=typed, modifier=modifier)["entry"]
    assert entry["verdict"] == verdict
    assert note in entry["note"]


def test_a_modified_d66_has_no_gaps(ask):
    entry = ask(table("d66|;11-16|A;21-66|B"), typed="1 6", modifier=1)["entry"]
    assert entry["verdict"] == "B"


@pytest.mark.parametrize(
    ("columns", "typed", "verdict", "steps"),
    [
        ("row", "3", "Left: Alder · Right: Sand", []),
        (1, "3", "Sand", []),
        ("each", "3 1", "Alder · Mud", ["Alder", "Mud"]),
        ("row", "4 1 1 3", "Left: Roll again · Right: Roll twice", ["Reeds", "Mud", "Sand"]),
    ],
)
def test_columns(ask, columns, typed, verdict, steps):
    entry = ask(BANKS, typed=typed, columns=columns)["entry"]
    assert (entry["verdict"], [step["verdict"] for step in entry["steps"]]) == (verdict, steps)


def test_several_never_repeat(ask):
    boats = table("d4|;1-2|Punt;3|Raft;4|Barge")
    entry = ask(boats, typed="1 2 4 3", count=5)["entry"]
    assert [(step["verdict"], step["chance"]) for step in entry["steps"]] == [
        ("Punt", "50% (1/2)"),
        ("Barge", "50% (1/2)"),
        ("Raft", "100%"),
    ]
    assert entry["text"].startswith("Test, 3 different rows: No other row")
    assert "from 1 to 20" in ask(boats, count=21)["error"]


def test_a_row_can_bar_itself(ask):
    entry = ask(table("d2|;1|Eel;2|Roll twice, ignoring this"), typed="2 2 1 1")["entry"]
    assert [step["verdict"] for step in entry["steps"]] == ["Eel", "Eel"]


def test_a_roll_again_keeps_the_modifier(ask):
    entry = ask(table("d4|;1-2|Eel;3|Pike;4|Roll again"), typed="3 2", modifier=1)["entry"]
    assert [(step["verdict"], step["total"]) for step in entry["steps"]] == [("Pike", 3)]


def test_links_are_followed_without_the_modifier(ask):
    entry = ask(linking(GAPPED, "Banks", "Lost"), BANKS, typed="1 2", modifier=1)["entry"]
    assert entry["steps"][0]["text"].startswith("Banks: Left: Reeds")
    assert "could not be loaded" in entry["note"]


@pytest.mark.parametrize(("result", "rolls"), [("Onward", 11), ("Roll twice on it", 101)])
def test_a_loop_ends_and_says_so(ask, result, rolls):
    rows = f"d2|;1|{result};2|{result}"
    there, back = linking(table(rows, "There"), "Back"), linking(table(rows, "Back"), "There")
    text = ask(there, back)["entry"]["text"]
    assert text.count("Chance") == rolls
    assert "Stopped here" in text


def test_chances_follow_the_modifier_and_own_up_to_gaps(ask):
    reply = ask(GAPPED, action="table_chances", modifier=2)
    assert [row["chance"] for row in reply["rows"]] == ["13% (1/8)", "25% (1/4)", "38% (3/8)"]
    assert reply["note"] == "Chances on d8 at +2. No row: 25% (1/4)."
