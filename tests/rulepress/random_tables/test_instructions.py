"""The words that say how a table is rolled. Chances are counted by hand."""

from dataclasses import replace

import pytest

from rulepress.random_tables.doubts import NO_DICE, ODDS, STEPS
from rulepress.random_tables.reading import read_list
from rulepress.random_tables.surroundings import Setting
from tests.support.random_tables import readings, table

SUMS = "2-6|Ebb;7-9|Slack;10-12|Flood"
LUCK = "1-10|Ill;11-19|Fair;20|Fine"
FOUR = "1|Hut;2|House;3|Hamlet;4|Keep"
NAMES = "d4|Prefix|Suffix;1-2|Mud|ford;3-4|Eel|by"
SIX = ["Declare", "Move", "Shoot", "Cast", "Strike", "Rally"]


def chances(one):
    return " ".join(map(str, one.chances().values()))


@pytest.mark.parametrize("header", ["d6", "Roll", ""])
@pytest.mark.parametrize(
    "words",
    [
        "Roll two d6 and add them.",
        "Roll a d6 twice and add.",
        "Roll 1d6 two times, summing the results:",
        "Würfle zweimal einen W6 und addiere.",
        "Lancez deux d6.",
    ],
)
def test_two_dice_in_words(header, words):
    assert chances(table(f"{header}|Tide;{SUMS}", before=words)) == "5/12 5/12 1/6"


@pytest.mark.parametrize("header", ["d20", "Roll"])
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Roll d20 with advantage.", "1/4 261/400 39/400"),
        ("Roll a d20 twice and take the higher.", "1/4 261/400 39/400"),
        ("Roll twice and keep the highest.", "1/4 261/400 39/400"),
        ("Roll on this table with disadvantage.", "3/4 99/400 1/400"),
        ("Tira 1d20 con ventaja.", "1/4 261/400 39/400"),
        ("Roll d20, with advantage if you have a guide.", "1/2 9/20 1/20"),
        ("Roll d20. At night, roll 2d20 and take the lower.", "1/2 9/20 1/20"),
        ("If you have a guide, roll with advantage.", "1/2 9/20 1/20"),
        ("Roll d20 twice and choose one.", "1/2 9/20 1/20"),
        ("Roll 2d20 for two omens.", "1/2 9/20 1/20"),
        ("There are 2d20 crows in the trees.", "1/2 9/20 1/20"),
    ],
)
def test_the_better_of_two_is_rolled_only_when_it_is_the_rule(header, words, expected):
    assert chances(table(f"{header}|Luck;{LUCK}", before=words, careful=True)) == expected


@pytest.mark.parametrize("header", ["d4", "Roll"])
@pytest.mark.parametrize(
    "words",
    [
        "Heitä 2d4 ja ota pienempi.",
        "Gooi 2d4 en neem de laagste.",
        "Roll 3d4 and take the middle one.",
        "Roll d4 twice and keep the worse.",
        "Roll d4 with advantage for the village.",
        "Roll a pair of dice and take the lowest.",
        "Roll the lower of 2d4.",
    ],
)
def test_words_that_are_not_understood_leave_it_in_doubt(header, words):
    (reading,) = readings(f"{header}|Home;{FOUR}", before=words, careful=True)
    assert table(f"{header}|Home;{FOUR}", heading="Homes (d4)", before=words).dice == "d4"
    assert words in reading.doubt
    settled = table(f"{header}|Home;{FOUR}", before=words, declared="2d4kl1")
    assert chances(settled) == "7/16 5/16 3/16 1/16"


def test_rows_that_mostly_miss_their_dice_are_in_doubt():
    (reading,) = readings(f"d6|Tide;{SUMS}", careful=True)
    assert (reading.likely, reading.instead) == (True, "2d6")
    assert not readings(f"d6|Tide;{SUMS}")[0].likely
    assert not readings("d6|Tide;1-2|Ebb;4-6|Flood", careful=True)[0].likely


@pytest.mark.parametrize(
    ("items", "setting"),
    [
        (SIX, Setting(before=("Each side rolls 1d6 for initiative:",))),
        (SIX, Setting(before=("Each side rolls 1d6, then follows these steps:",))),
        (SIX, Setting(before=("Roll 1d6 for initiative:",))),
        (SIX * 3 + SIX[:2], Setting("The d20 System")),
        (SIX * 3 + SIX[:2], Setting("Parts", outer=("Old d20 rules",))),
    ],
)
def test_steps_and_chapters_do_not_roll(items, setting):
    assert all(one.likely for one in read_list(items, 1, replace(setting, careful=True), {}))


@pytest.mark.parametrize(
    ("rows", "words", "doubt"),
    [
        (f"#|Step;{FOUR}", "Each side rolls 1d4.", STEPS),
        (f"#|Step;{FOUR}", "Roll 1d4 for initiative.", STEPS),
        ("Dice (d6)|Chance;1|17%;2|31%;3|42%;4|52%;5|60%;6|67%", "", ODDS),
    ],
)
def test_steps_and_odds_are_offered(rows, words, doubt):
    assert [one.doubt for one in readings(rows, before=words, careful=True)] == [doubt]


@pytest.mark.parametrize("careful", [False, True])
def test_results_that_look_like_steps_or_odds_roll(careful):
    assert table(f"Result|Contents;{FOUR}", before="Roll 1d4:", careful=careful)
    for column in ("Thing", "Contents"):
        words = "Roll d4 for the contents of the chest."
        assert table(f"#|{column};{FOUR}", before=words, careful=careful)
    assert table("Discount (d4)|Amount;1|10%;2|20%;3|30%;4|40%", careful=careful)
    assert table("d4|Discount;1|5%;2|10%;3|15%;4|20%")
    assert table("|Who;1-3|They do;4-6|You do", before="Roll d6 for initiative.")


def test_a_list_of_results_without_a_die_is_offered():
    (offer,) = read_list([f"Spell {number}" for number in range(36)], 1, Setting("Spells"), {})
    assert (offer.table.dice, offer.doubt) == ("d36", NO_DICE)
    assert not read_list(SIX, 1, Setting("Sequence of play"), {})


@pytest.mark.parametrize(
    ("words", "apart"),
    [
        ("Roll d4, then roll again for the noun.", True),
        ("Roll once for the prefix and once for the suffix.", True),
        ("Roll for prefix and suffix separately.", True),
        ("Roll 2d4.", True),
        ("Roll d4 once for each character.", False),
        ("Roll d4, and again for each character.", False),
        ("Roll once to find the prefix and its suffix.", False),
        ("Roll d4. Each prefix is sold separately.", False),
        ("Roll 1d4 for the prefix. There are 2d4 of them.", False),
        ("Roll 2d4 and use both results.", False),
        ("Roll d4 for a prefix and its suffix.", False),
        ("Roll 2d4 and take the lower.", False),
    ],
)
def test_a_die_for_each_column(words, apart):
    assert table(NAMES, before=words, careful=True).by_column is apart


def test_an_older_book_rolls_columns_apart_only_when_they_are_named():
    assert table(NAMES, before="Roll d4, then again for the suffix.").by_column
    assert not table(NAMES, before="Roll 2d4.").by_column


@pytest.mark.parametrize("careful", [False, True])
@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("Elves roll with advantage.", "d4"),
        ("At night, roll twice and take the lower.", "d4"),
        ("Roll d4, with advantage in forests.", "d4"),
        ("Roll d4. Elves roll two d4 and take the higher.", "d4"),
        ("Roll d4. Take the lower road.", "d4"),
        ("Roll twice and add both to your sheet.", "d4"),
        ("Roll twice for a high-level party.", "d4"),
        ("Roll 2d4 and use both results.", "d4"),
        ("Lancez 2d4 pour deux présages.", "d4"),
        ("Es gibt 2d4 Häuser auf dem Hügel.", "d4"),
        ("Roll d4 with Advantage to see if you survive.", "2d4kh1"),
        ("To find your home, roll d4 with advantage.", "2d4kh1"),
        ("Roll two dice and take the lowest.", "2d4kl1"),
        ("Roll 3d4, drop the highest two.", "3d4dh2"),
        ("Roll 2d4. Keep the higher if you are an elf.", "d4"),
        ("Roll 2 d4 and take the lower.", "2d4kl1"),
        ("Roll d4 twice. Take the lower result.", "2d4kl1"),
        ("Roll twice and take the lower of the two.", "2d4kl1"),
    ],
)
def test_only_a_whole_order_changes_the_dice(words, dice, careful):
    assert table(f"d4|Home;{FOUR}", before=words, careful=careful).dice == dice


def test_a_language_that_is_known_raises_no_doubt():
    words = "Hay 2d4 lobos en el bosque."
    page = f"{words} Los lobos cazan por la noche y duermen con el sol."
    assert table(f"d4|Home;{FOUR}", before=words, page=page, careful=True).dice == "d4"


def test_to_add_the_dice_is_no_modifier():
    rows = f"d6|Tide;{SUMS}"
    assert chances(table(rows, before="Roll two dice and add them.")) == "5/12 5/12 1/6"
    (reading,) = readings(rows, before="Throw a pair and add them up.", careful=True)
    assert reading.instead == "2d6"
    assert table(rows, before="Roll d6 and add your level.", careful=True).dice == "d6"
