"""Paper says what the page says, and enough to use it with nothing but dice."""

from itertools import product

import pytest

from rulepress.files import load_rulebook
from rulepress.mechanics.situation import Situation
from tests.support import core_rolls, recipes, sites
from tests.support.characters import Kept

ROLLS = """
[mechanics.burst]
kind = "target"
name = "Burst"
dice = "d6!"
add_score = false
outcomes = [{ name = "Dud" }, { name = "Bang", from = 4 }, { name = "Boom", from = 9 }]

[rolls]
burst = { name = "Try burst", mechanic = "burst" }
"""
TYPED_SAVE = '\n[columns.doom]\nname = "Doom"\ngroup = "Saves"\nvalues = ["14*", "13*", "12*"]\n'


@pytest.fixture(scope="module")
def beadle(tmp_path_factory):
    """A character with rolls of many of the manual's kinds."""
    rules = core_rolls.write_rules(tmp_path_factory.mktemp("every-roll"))
    rolls = "".join(
        f'{key} = {{ name = "Try {key}", mechanic = "{key}", attribute = "str" }}\n'
        for key in ("strike", "nerve", "lore", "caper")
    )
    for file, more in (("rulebook.toml", ROLLS + rolls), ("classes/beadle.toml", TYPED_SAVE)):
        sites.write(rules / file, (rules / file).read_text(encoding="utf-8") + more)
    return Kept(load_rulebook(rules), "beadle").write(name="Bumble", level=1)


@pytest.fixture
def wren(book):
    return Kept(book, "burglar").write(name="Wren", level=1, str=10, dex=15)


def printed(hero, **options):
    """The sheet's table of rolls, and the roster."""
    (roster,) = hero.ask("roster", characters=[hero.record], options=options)["tables"]
    return hero.ask("sheet", options=options)["rolls"], roster


def lines(table):
    return {row["cells"][0]: row["cells"][1:] for row in table["rows"] if len(row["cells"]) > 1}


def every_choice(book):
    names = sorted({switch.name for switch in book.switches()})
    answers = [{}, *({one.label: one.default + 3} for one in book.questions())]
    for modifier, answer, *ticks in product((-2, 0, 5), answers, *[(False, True)] * len(names)):
        yield {"modifier": modifier, "answers": answer, **dict(zip(names, ticks, strict=True))}


@pytest.mark.parametrize("who", ["wren", "beadle"])
def test_paper_equals_the_page_under_every_choice_of_options(who, request):
    hero = request.getfixturevalue(who)
    labels = {switch.name: switch.label for switch in hero.book.switches()}
    for options in every_choice(hero.book):
        checks = hero.ask("view", options=options)["checks"]
        sheet, roster = printed(hero, **options)
        assert len(lines(sheet)) == len(checks)
        for check in checks:
            *_, dice, needs, chance = lines(sheet)[check["name"]]
            assert (dice, chance) == (check["dice"], check["chance"])
            assert check["needs"] in (needs, "–")
            column = lines(roster)
            assert column.get(f"{check['name']} ({dice})", column.get(check["name"])) == [needs]
        for table in (sheet, roster):
            notes = " ".join(table["notes"])
            assert all((label in notes) == options[name] for name, label in labels.items())
            assert ("Modifier" in notes) == bool(options["modifier"])


def test_the_other_dice_are_printed_and_named(wren):
    # Dexterity 15 and the task's −2 leave 7 of the 20 to roll: 14 faces of a d20.
    sheet, roster = printed(wren, alternative_dice=True, typed=True)
    rope = next(cells for name, cells in lines(sheet).items() if "rope" in name)
    assert rope[-3:] == ["d20", "7+", "70%"]
    assert ["Climbing (d20)"] in [row["cells"] for row in roster["rows"]]
    assert sheet["notes"] == roster["notes"][1:] == ["These options are on: Use d20."]
    assert printed(wren)[0]["notes"] == []


@pytest.mark.parametrize(("answers", "armour", "needs"), [(None, 0, "19+"), (6, 6, "13+")])
def test_an_attack_names_the_armour_that_it_is_against(beadle, answers, armour, needs):
    label = "Armour class (descending)"
    sheet, roster = printed(beadle, answers={label: answers} if answers else {})
    assert lines(roster)["THAC0 (d20)"] == [needs]
    for table in (sheet, roster):
        assert f"The numbers for THAC0 and Melee are against {label} {armour}." in table["notes"]


@pytest.mark.parametrize(
    ("roll", "modifier", "needs"),
    [
        ("gambit", -1, "Clean 11+, At a cost 8–10, Trouble ≤7"),
        ("gambit", -3, "At a cost 10+, Trouble ≤9"),
        ("gambit", 8, "Clean on any roll"),
        ("effort", 4, "Shine 1+, Prevail −1 to 0, Draw −2, Fall short ≤−3"),
        ("lore", 50, "Extreme ≤10, Hard 11–25, Plain 26–50, Fail 51+"),
        ("burst", 0, "Boom 9+, Bang 4–8, Dud ≤3"),
        ("caper", 2, "Flawless 6+ on 2 dice, Neat 6+, Messy 4+"),
        ("vow", 2, "+2 (at most 10 in all) against 2d10"),
    ],
)
def test_every_outcome_has_its_rolls(beadle, roll, modifier, needs):
    check = beadle.book.mechanic(roll).check(Situation(given_terms=(("bonus", modifier),)))
    assert check.needs_in_full == needs


def test_a_move_prints_all_three_outcomes(tmp_path):
    sailor = Kept(load_rulebook(recipes.write("tides", tmp_path) / "rules")).write(salt=-1)
    sheet, roster = printed(sailor)
    needs = "Fair 11+, At a price 8–10, Adrift ≤7"
    assert needs in lines(sheet)["Weather the storm"]
    assert lines(roster)["Weather the storm (2d6)"] == [needs]


def test_the_roster_has_saves_that_are_kept_as_typed(beadle):
    rows = [row["cells"] for row in printed(beadle)[1]["rows"]]
    assert rows[rows.index(["Saves"]) + 1] == ["Doom", "14*"]
