from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulepress.errors import RulepressError
from rulepress.random_tables.reading import read_list
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.surroundings import Setting, without_dice
from tests.support.random_tables import readings, table


def summary(one):
    rows = (f"{span.low}..{span.high} {row.text} {chance}" for span, row, chance in one.ranges())
    return f"{one.dice}: " + ", ".join(rows).replace("None", "")


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        *(
            (text, [(1, 20)])
            for text in ("01-20", "1–20", "1 -- 20", "1 to 20", "01—20%", "1−20.", "1\u201220")
        ),
        *((text, [(12, None)]) for text in ("12+", "12 or more", "≥12", ">= 12", "over 11")),
        *((text, [(None, 2)]) for text in ("2 or less", "2-", "<=2", "<3", "Up to 2")),
        *((text, [(3, 4)]) for text in ("3,4", "3, 4", "3 or 4")),
        ("1, 3-4", [(1, 1), (3, 4)]),
        ("−2–0", [(-2, 0)]),
        ("991-1,000", [(991, 1000)]),
        *((text, [(7, 7)]) for text in ("7*", "7²", "7¹²", "7¹,²", "7[³]")),
        *((text, [(1, 2)]) for text in ("1-2³", "1³-2", "1 or 2⁴")),
        ("−3–−1", [(-3, -1)]),
        ("-2--3", [(-2, 3)]),
        *((text, []) for text in ("", "+1", "1st", "1d4", "1/2", "2 goats", "1.5", "91=94", "²")),
    ],
)
def test_totals_as_books_print_them(text, spans):
    assert list(read_spans(text)) == spans


@pytest.mark.parametrize(
    ("rows", "setting", "expected"),
    [
        ("d%|Catch;01-30|Eel;31-00|Weed", {}, "d100: 1..30 Eel 3/10, 31..100 Weed 7/10"),
        ("dice: 1d10|;1-9|Mud;0|Gold", {}, "1d10: 1..9 Mud 9/10, 10..10 Gold 1/10"),
        (
            "d%|;00-09|Eel;10-99|Weed",
            {},
            "d100: 1..9 Eel 9/100, 10..99 Weed 9/10, 100..100 Eel 1/100",
        ),
        ("|;D4|Boat;1|Punt;2-4|Raft;|", {}, "d4: 1..1 Punt 1/4, 2..4 Raft 3/4"),
        ("Boats|;d4|Boat;1|Punt;2-4|Raft", {}, "d4: 1..1 Punt 1/4, 2..4 Raft 3/4"),
        ("Boat|d4;Punt|1;Raft|2-4", {}, "d4: 1..1 Punt 1/4, 2..4 Raft 3/4"),
        ("|;2-4|Raft;1|Punt", {"heading": "Boats (W4)"}, "d4: 1..1 Punt 1/4, 2..4 Raft 3/4"),
        ("d4|Boat|Cost;1|Punt|5;2-4|Raft|9", {}, "d4: 1..1 Punt · 5 1/4, 2..4 Raft · 9 3/4"),
        ("d6/d4|;1|Punt;2-4|Raft", {}, "d4: 1..1 Punt 1/4, 2..4 Raft 3/4"),
        (
            "|||;1|A|3|C;2|B|4|D",
            {"heading": "Hat", "outer": ("Looks (d4)",)},
            "d4: 1..1 A 1/4, 2..2 B 1/4, 3..3 C 1/4, 4..4 D 1/4",
        ),
        (
            "d4||d4|;1|A|2|B;3|C|4|D",
            {},
            "d4: 1..1 A 1/4, 2..2 B 1/4, 3..3 C 1/4, 4..4 D 1/4",
        ),
        (
            "2|3-7|8;Low|Slack|High",
            {"before": "Roll 2d4 for the tide."},
            "2d4: 2..2 Low 1/16, 3..7 Slack 7/8, 8..8 High 1/16",
        ),
        ("d6|1-2|3-6;Tide|Low|High", {}, "d6: 1..2 Low 1/3, 3..6 High 2/3"),
        (
            "Modified roll|;3 or less|No;4-6|Maybe;7+|Yes",
            {"before": "Roll 2d4, adding your rank."},
            "2d4: ..3 No 3/16, 4..6 Maybe 5/8, 7.. Yes 3/16",
        ),
        ("D - 10|;1|A;2-10|B", {}, "d10: 1..1 A 1/10, 2..10 B 9/10"),
        (
            "d4|;1|A;2-4|B",
            {"before": "Roll 2d4 and use the lowest."},
            "2d4kl1: 1..1 A 7/16, 2..4 B 9/16",
        ),
        (
            "d2|d4|;1|-|A;2|1|B;|2-4|C;3|1-4|D",
            {},
            "d2*10+d4: 11..14 A 1/2, 21..21 B 1/8, 22..24 C 3/8, 31..34 D 0",
        ),
        ("d4|;Plain|;1-3|A;Rare|;4|B", {}, "d4: 1..3 A 3/4, 4..4 B 1/4"),
        (
            "Build (d4)|;1. A|2. B;3. C|4. D",
            {},
            "d4: 1..1 A 1/4, 2..2 B 1/4, 3..3 C 1/4, 4..4 D 1/4",
        ),
        ("d4¹|;1²|A;2-4|B", {}, "d4: 1..1 A 1/4, 2..4 B 3/4"),
        ("d50|;1-10|A;11-50|B", {}, "d50: 1..10 A 1/5, 11..50 B 4/5"),
        ("d44|;11-14|A;21-44|B", {}, "d4*10+d4: 11..14 A 1/4, 21..44 B 3/4"),
        ("D6 Score|;1-2|A;3-6|B", {}, "d6: 1..2 A 1/3, 3..6 B 2/3"),
        ("Boat|Roll;A|1;B|2-4", {"heading": "d4"}, "d4: 1..1 A 1/4, 2..4 B 3/4"),
        (
            "d2|d4|;1|1|A;|2-4|B;2|1-2|C;|3-4|D",
            {},
            "d2*10+d4: 11..11 A 1/8, 12..14 B 3/8, 21..22 C 1/4, 23..24 D 1/4",
        ),
        ("d2|d4|;1|1|;2|1|", {}, "d2: 1..1 1 1/2, 2..2 1 1/2"),
        ("d66|;11-16|Dyke;21-66|Fen", {}, "d66: 11..16 Dyke 1/6, 21..66 Fen 5/6"),
        ("Bird;Snipe;Coot", {"declared": "d2"}, "d2: 1..1 Snipe 1/2, 2..2 Coot 1/2"),
        ("Depth|;1|Dry;2|Wet", {"declared": "d2"}, "d2: 1..1 Dry 1/2, 2..2 Wet 1/2"),
    ],
)
def test_each_shape(rows, setting, expected):
    assert summary(table(rows, **setting)) == expected


def test_numbers_that_start_again_are_a_second_table():
    oar, sail = readings("d4|Oar|d6|Sail;1-2|Ash|1|Red;3-4|Oak|2-5|Tan;||6|None")
    assert (oar.table.name, summary(oar.table)) == ("Oar", "d4: 1..2 Ash 1/2, 3..4 Oak 1/2")
    assert (sail.table.name, sail.table.dice, len(sail.table.rows)) == ("Sail", "d6", 3)


def test_a_further_header_begins_another_table():
    found = readings("d4|Oar;1|Ash;2-4|Oak;d2|Sail;1|Red;2|Tan;Flag|;1-2|Owl;3-4|Eel")
    assert [(one.table.name, one.table.dice, len(one.table.rows)) for one in found] == [
        ("Oar", "d4", 2),
        ("Sail", "d2", 2),
        ("Flag", "d4", 2),
    ]


def test_numbers_that_cannot_be_read_under_dice_are_reported():
    with pytest.raises(RulepressError, match="one total or a range"):
        readings("d6|;1=3|A;4=6|B")
    assert readings("d4|Knife;1d6|Oar;1d8|Pike") == []


def test_numbered_cells_that_start_again_are_a_table_to_a_column():
    oar, sail = readings("Oar|Sail;1. Ash|1. Red;2. Oak|2. Tan", heading="Boats (d2)")
    assert (oar.table.name, summary(sail.table)) == ("Oar", "d2: 1..1 Red 1/2, 2..2 Tan 1/2")


def test_neighbouring_numbers_share_their_results():
    day, night = readings("d10 Day|d10 Night|Bird;1-7|1-2|Coot;8-9||Crane;10|3-10|Owl")
    assert (day.table.name, len(day.table.rows)) == ("Day", 3)
    assert summary(night.table) == "d10: 1..2 Coot 1/5, 3..10 Owl 4/5"


def test_numbers_from_01_to_00_are_a_d100():
    small, great = readings("Small|Great|Hoard;01-80|—|Tin;81-00|01-10|Gold;—|11-100|Amber")
    assert (small.table.name, summary(great.table)) == (
        "Small",
        "d100: 1..10 Gold 1/10, 11..100 Amber 9/10",
    )


def test_results_may_come_before_their_numbers():
    pool, river = readings("Fish|Pool|River;Eel|1-3|1;Pike|4|2-4", declared="d4")
    assert (pool.table.name, summary(river.table)) == ("Pool", "d4: 1..1 Eel 1/4, 2..4 Pike 3/4")


def test_a_square_is_tens_and_units():
    body = ";".join(
        "|".join([f"{row}", *(f"{row}{to}x" for to in range(1, 7))]) for row in range(1, 7)
    )
    square = table(f"d66|1|2|3|4|5|6;{body}")
    assert square.rows[square.row_for(35)].text == "35x"
    assert set(square.chances().values()) == {Fraction(1, 36)}


@pytest.mark.parametrize(
    ("rows", "setting"),
    [
        ("Level|XP;1|0;2|5;3|9;4|20", {"heading": "Reeve (1d4 a level)"}),
        ("Level (d4)|XP;1|0;2|5;3|9;4|20", {}),
        ("Score (2d4)|Bonus;2-4|0;5-8|+1", {}),
        ("Boat|Crew;Punt|1-2;Barge|3-6", {"heading": "Boats (d6)"}),
        ("|;1|A;2|B;3|C;4|D", {"before": "Based on the harm, roll on the table below."}),
        ("d20|9|8|7;Level 1|10|11|12", {}),
        ("Odds|Yes on a roll of;Good|2+;Poor|5+", {"before": "Roll d6."}),
        ("Hit dice|Save;1-2|9;3-4|8", {"before": "Roll d4."}),
        ("Score|Bonus;2-4|0;5-8|+1", {"before": "Roll 2d4 for each score."}),
        ("Morale|2|4|6;Will|6|12|18", {"before": "Roll d6."}),
        ("Weapon|Damage;Oar|d4;Spear|d6", {"heading": "Weapons (d6)"}),
        ("|;1-2|Graze;3-4|Wound", {"before": "An oar does d4 damage."}),
        ("|;1|Wake;2|Row;3|Sleep", {"before": "Roll d20 to swim."}),
        ("d4|;1-2|Punt;3-4|Raft", {"declared": "no"}),
    ],
)
def test_other_tables_do_not_roll(rows, setting):
    assert [one for one in readings(rows, **setting) if not one.likely] == []


@pytest.mark.parametrize(
    ("rows", "rolls"),
    [
        ("|;1-3|A;4-7|B", True),  # seven totals of the ten have a row
        ("|;1-3|A;4-6|B", False),
        ("|;1|A;2|B;3|C;4|D;5|E;6|F;7-10|G;11|H;12|I;13|J", True),  # seven rows of ten in reach
        ("|;1|A;2|B;3|C;4|D;5|E;6-10|F;11|G;12|H;13|I;14|J", False),
    ],
)
def test_dice_named_above_a_table_must_fit_most_of_it(rows, rolls):
    found = [one.table.dice for one in readings(rows, before="Roll d10.") if not one.likely]
    assert found == ["d10"] * rolls


def test_a_table_without_dice_rolls_only_when_told_to_and_beyond_doubt():
    faces = "|;1|A;2|B;3|C;4|D"
    (unsure,) = readings(faces)
    assert (unsure.likely, unsure.table.dice) == (True, "d4")
    assert readings(faces, before="Roll on the table below.")[0].inferred
    assert readings(faces, heading="Fog", page="Then roll on the Fog table.")[0].inferred
    assert readings("Roll|;1-2|A;3-4|B")[0].inferred
    for doubtful in ("Roll|;1|A;3-4|B", "Roll|;2-6|A;7-12|B", "Roll|;1-3|A;4-7|B"):
        assert readings(doubtful)[0].likely


@pytest.mark.parametrize(
    ("items", "first", "setting", "expected"),
    [
        ("ABC", 1, Setting("Gossip (d3)"), "d3: 1..1 A 1/3, 2..2 B 1/3, 3..3 C 1/3"),
        ("ABC", 2, Setting(before=("Roll 2d2:",)), "2d2: 2..2 A 1/4, 3..3 B 1/2, 4..4 C 1/4"),
        ("ABC", None, Setting(declared="2d2"), "2d2: 2..2 A 1/4, 3..3 B 1/2, 4..4 C 1/4"),
        (["1-3: A", "4: 1d4 B"], None, Setting("Gossip (d4)"), "d4: 1..3 A 3/4, 4..4 1d4 B 1/4"),
        ("ABC", 1, Setting("Gossip (d4)"), None),
        ("ABCD", 1, Setting(before=("Each side rolls 1d4.",)), None),
        ("ABCD", 1, Setting(before=("Roll 1d4 for hit points, then:",)), None),
        ("ABCD", None, Setting("Gossip (d4)"), None),
        ("ABCD", 1, Setting(before=("You need a d4. Then follow these steps:",)), None),
    ],
)
def test_lists(items, first, setting, expected):
    found = [summary(one.table) for one in read_list(items, first, setting, {}) if not one.likely]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize("modifier", [-9, -1, 0, 2, 9])
def test_chances_agree_with_counting_every_throw(modifier):
    totals = (sum(faces) + modifier for faces in product(range(1, 7), repeat=3))
    ways = Counter(0 if total <= 6 else 1 if total <= 14 else 2 for total in totals)
    chances = table("3d6|;3-6|A;7-14|B;15-18|C").chances(modifier)
    assert chances == {row: Fraction(ways[row], 216) for row in range(3)}


def test_exploding_dice_reach_rows_past_their_sides():
    chances = table("|;1-3|A;4-7|B;8+|C", declared="d4!").chances()
    assert list(chances.values()) == [Fraction(3, 4), Fraction(3, 16), Fraction(1, 16)]


@pytest.mark.parametrize(
    ("declared", "rows", "message"),
    [("2d6>7", 2, "no comparison"), ("maybe", 2, "“maybe”"), ("d1000", 1001, "1,000 is the most")],
)
def test_what_cannot_roll_says_why(declared, rows, message):
    with pytest.raises(RulepressError, match=message):
        readings(";".join(f"{row}|A" for row in range(1, rows + 1)), declared=declared)


@pytest.mark.parametrize(
    "heading", ["Boats (d6)", "Boats: Roll 1d6:", "d6 Boats", "Boats (roll a D6)", "Boats [2W6]"]
)
def test_a_name_drops_its_dice(heading):
    assert without_dice(heading, {}) == "Boats"
