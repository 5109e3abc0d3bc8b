"""The manual's recipes, against counts from plain enumeration."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rulepress import TypedDice
from rulepress.characters.attempts import attempt, stated_attempt
from rulepress.characters.character import sample_character
from rulepress.files import RulesError
from rulepress.mechanics.situation import Options
from rulepress.requests import answer
from rulepress.text.rolls import sentences
from rulepress.views import tasks

BEADLE = "classes/beadle.toml"


def stated(book, key, **given):
    return book.stated_check(book.mechanics[key], given)


def out_of(whole, *counts):
    return [Fraction(count, whole) for count in counts]


@pytest.mark.parametrize(
    ("key", "given", "chances"),
    [
        ("strike", {"score": 13, "bonus": 1, "target": 13}, out_of(2, 1, 1)),
        ("strike", {"score": 13, "bonus": 1, "target": 25}, out_of(20, 19, 1)),
        ("strike", {"bonus": 15, "target": 10}, out_of(20, 1, 19)),
        ("strike", {"bonus": 5, "target": 15, "advantage": True}, out_of(400, 81, 319)),
        ("strike", {"bonus": 5, "target": 15, "disadvantage": True}, out_of(400, 279, 121)),
        ("strike", {"target": 11, "advantage": True, "disadvantage": True}, out_of(2, 1, 1)),
        ("nerve", {"score": 10}, out_of(2, 1, 1)),
        ("nerve", {"score": 0}, out_of(20, 19, 1)),
        ("nerve", {"score": 20}, out_of(20, 1, 19)),
        ("gambit", {"score": 1}, out_of(36, 10, 16, 10)),
        ("caper", {"score": 3}, out_of(216, 27, 98, 75, 16)),
        ("caper", {"score": 0}, out_of(36, 27, 8, 1, 0)),
        ("vow", {"score": 2}, out_of(600, 199, 262, 139)),
        ("effort", {"score": 2, "target": 2}, out_of(81, 31, 19, 26, 5)),
        ("daring", {"score": 8}, out_of(288, 54, 163, 71)),
        ("sixes", {"score": 5}, out_of(7776, 3125, 3125, 1526)),
        ("sixes", {"score": 0}, out_of(1, 1, 0, 0)),
        ("lore", {"score": 50}, out_of(100, 50, 25, 15, 10)),
    ],
)
def test_every_outcomes_chance(cookbook, key, given, chances):
    assert list(stated(cookbook, key, **given).outcomes().values()) == chances


@pytest.mark.parametrize(
    ("key", "given", "faces", "words"),
    [
        (
            "strike",
            {"score": 13, "bonus": 1, "target": 13},
            [11],
            "11 on d20 + 1 score modifier + 1 class bonus = 13, "
            "needing 13 or more (Armour class 13). Hit. Chance of this outcome: 50% (1/2).",
        ),
        ("strike", {"target": 25}, [20], "Hit on a natural 20."),
        ("strike", {"bonus": 15}, [1], "Miss on a natural 1."),
        ("strike", {"advantage": True}, [4, 15], "[4 (dropped), 15] 15 on d20 with advantage"),
        ("strike", {"disadvantage": True}, [4, 15], "[4, 15 (dropped)] 4 on d20 with disadv"),
        ("nerve", {"score": 20}, [20], "Failure on a natural 20."),
        (
            "gambit",
            {"score": 1},
            [1, 2],
            "= 4. Trouble. Chance of this outcome: 28% (5/18). The GM",
        ),
        ("caper", {"score": 0}, [6, 6], "[6 (success), 6 (dropped)] 2d6kl1 (score 0). Neat."),
        (
            "vow",
            {"score": 5},
            [6, 10, 10],
            "= 11, lowered to 10, against 10 and 10. Broken · Twist",
        ),
        ("daring", {"score": 8}, [8, 1, 3], "Raise."),
    ],
)
def test_the_working(cookbook, key, given, faces, words):
    assert words in sentences(stated(cookbook, key, **given).resolve(TypedDice(faces)))


def test_natural_rolls_bound_the_number_needed(cookbook):
    assert stated(cookbook, "strike", target=25).needs == "20+"
    assert stated(cookbook, "strike", bonus=15).needs == "2+"
    assert stated(cookbook, "nerve", score=0).needs == "≤1"
    assert stated(cookbook, "nerve", score=20).needs == "≤19"


def test_several_natural_rolls_bound_the_number_needed(changed):
    book = changed("natural_failure = 20", "natural_failure = [19, 20]")
    assert stated(book, "nerve", score=20).needs == "≤18"


@pytest.mark.parametrize(
    ("given", "counts"),
    [({"bonus": 15, "target": 5}, (0, 1, 0, 19)), ({"target": 30}, (19, 0, 1, 0))],
)
def test_a_natural_roll_gives_the_mildest_outcome_of_its_sort(changed, given, counts):
    book = changed(
        'outcomes = [{ name = "Miss" }, { name = "Hit" }',
        'outcomes = [{ name = "Fumble" }, { name = "Miss", by = -5 }, { name = "Hit" }, '
        '{ name = "Smite", by = 5 }',
    )
    assert list(stated(book, "strike", **given).outcomes().values()) == out_of(20, *counts)


def test_with_no_outcome_named_the_chance_is_of_any_success(changed):
    check = stated(changed('"Plain"', '"Success"'), "lore", score=50)
    assert (check.chance(None), check.chance("Success")) == (Fraction(1, 2), Fraction(1, 4))


def test_a_certain_failure_is_not_said_to_be_safe(cookbook):
    roll = stated(cookbook, "sixes", score=0).resolve(TypedDice([]))
    assert sentences(roll).endswith("None. Chance of this outcome: 100%.")


def test_advantage_that_a_roll_does_not_take_is_pointed_out(cookbook):
    request = {"action": "roll_form", "values": {}, "options": {"advantage": True}}
    notes = [
        answer(cookbook, request | {"mechanic": key})["entry"]["note"]
        for key in ("strike", "nerve")
    ]
    assert notes == ["", "Advantage does not apply to this roll."]


def test_a_chance_may_be_written_as_a_range(changed):
    book = changed('["2-in-6", "2-in-6"', '["1-3 on 1d6", "1 on d6"', BEADLE)
    listen = book.classes["beadle"].columns["listen"]
    assert [listen.check(level).odds() for level in (1, 2)] == out_of(6, 3, 1)


def test_an_outcome_that_only_a_natural_roll_gives(changed):
    book = changed(
        "natural_success = 20\nnatural_failure = 1\nadvantage = true\n"
        'outcomes = [{ name = "Miss" }, { name = "Hit" }',
        'outcomes = [{ name = "Slip", natural = 1 }, { name = "Miss" }, { name = "Hit" }, '
        '{ name = "Smite", natural = [19, 20] }',
    )
    check = stated(book, "strike", target=11)
    assert list(check.outcomes().values()) == out_of(20, 1, 9, 8, 2)
    assert check.odds() == Fraction(1, 2)


def test_rolls_from_a_level_table(cookbook):
    beadle = sample_character(cookbook, "beadle")

    def odds(character, key, **given):
        return stated_attempt(character, key, given).check.odds()

    assert odds(beadle, "thac0", target=5) == Fraction(7, 20)
    assert odds(beadle, "thac0", target=-9) == Fraction(1, 20)
    assert odds(beadle.with_every_score(16), "melee", target=5) == Fraction(9, 20)
    assert odds(beadle, "listening.keyhole") == Fraction(1, 2)
    assert odds(beadle, "rattler") == Fraction(2, 5)


def test_the_reader_types_the_armour_class(cookbook):
    options = {"answers": {"Armour class (descending)": 5}}
    request = {"action": "roll_check", "class": "beadle", "check": "thac0", "options": options}
    entry = answer(cookbook, request | {"typed": "14"})["entry"]
    assert entry["working"] == "14 on d20 + 5 armour class = 19, needing 19 or more"


def test_a_table_of_rolls_names_each_die(cookbook):
    rows = tasks.with_chances(sample_character(cookbook, "beadle"), None).rows
    needs = {row.cells[0]: row.cells[2].text for row in rows if row.cells[1:]}
    assert (needs["Listen"], needs["Miscast"]) == ("≤2 on d6", "21+ on d100")
    assert (needs["Rattler"], needs["Shambler"]) == ("13+ on d20", "No")


def test_a_roll_that_the_level_lacks_is_refused_by_name(changed):
    book = changed('["2-in-6", "2-in-6"', '["-", "2-in-6"', BEADLE)
    for key, name in (("listen", "Listen"), ("listening.keyhole", "Listen at a keyhole")):
        refusal = answer(book, {"action": "roll_check", "class": "beadle", "check": key})
        assert refusal == {"error": f"A level 1 Beadle has no roll for {name}."}


def test_a_word_needs_no_roll(cookbook):
    check = attempt(sample_character(cookbook, "beadle").at_level(2), "rattler").check
    assert (check.needs, check.in_brief()) == ("T", "It flees")
    assert sentences(check.resolve(TypedDice([]))) == "T: no roll. It flees."


def test_bad_news_has_its_own_words_and_help_makes_it_rarer(cookbook):
    beadle = sample_character(cookbook, "beadle")
    check = attempt(beadle, "fizzle").check
    roll = check.resolve(TypedDice([80]))
    assert (roll.outcome.name, roll.success) == ("The prayer works", True)
    assert (check.needs, check.in_brief()) == ("21+", "The prayer fizzles 20%")
    assert "80 on d100, needing 21 or more" in sentences(roll)
    assert attempt(beadle, "fizzle", Options(5)).check.in_brief() == "The prayer fizzles 15%"


def test_a_modifier_feeds_each_hit_die(cookbook):
    hit_dice = cookbook.classes["beadle"].hit_dice

    def total(rule, score, *faces):
        each = cookbook.per_hit_die(rule, {"con": score})
        return rule.roll(rule.line(len(faces)), each, TypedDice(faces)).total

    assert [total(hit_dice, 18, face) for face in (1, 8)] == [4, 11]
    assert total(hit_dice, 18, 2, 5) == 13
    assert total(replace(hit_dice, least_per_die=1), 3, 2, 5) == 3


@pytest.mark.parametrize(
    ("file", "old", "new", "key", "advice"),
    [
        ("rulebook.toml", "4-5 = -2", "4 = -2", "lookups.modifier.rows", "no row for 5"),
        ("rulebook.toml", "4-5 = -2", "4-6 = -2", "lookups.modifier.rows", "overlap"),
        ("rulebook.toml", "4-5 = -2", "5-4 = -2", "lookups.modifier.rows", "is not a row"),
        ("rulebook.toml", ", 18 = 3", "", "strike.lookup", "no row for a score of 18"),
        ("rulebook.toml", 'lookup = "modifier"', 'lookup = "mod"', "strike.lookup", "no lookup"),
        ("rulebook.toml", "natural_success = 20", "natural_success = 21", "success", "cannot roll"),
        ("rulebook.toml", "natural_success = 20", "natural_success = 1", "failure", "has 1 too"),
        ("rulebook.toml", "from = 10", "from = 7", "gambit.outcomes", "must be harder"),
        ("rulebook.toml", "from = 10", "form = 10", "gambit.outcomes[3].form", "“from”"),
        ("rulebook.toml", ", from = 7", "", "gambit.target", "missing"),
        ("rulebook.toml", '"Trouble",', '"Trouble", from = 2,', "outcomes[1]", "worst first"),
        ("rulebook.toml", '"Clean"', '"trouble"', "gambit.outcomes[3].name", "Two outcomes"),
        ("rulebook.toml", "divided_by = 2", "from = 2", "lore.outcomes[3].from", "divided_by"),
        ("rulebook.toml", "by = 3", "from = 3", "effort.outcomes", "the target moves"),
        ("rulebook.toml", '"Neat", face = 6', '"Neat", face = 3', "caper.outcomes", "ask more"),
        ("rulebook.toml", '"Messy", face = 4', '"Messy"', "outcomes[2].face", "1 to 6"),
        ("rulebook.toml", ', { name = "Kept" }', "", "vow.outcomes", "List 3"),
        ("rulebook.toml", '"max(1d4!,1d6!)"', '"d"', "dice_by_score.4", "sides"),
        (
            "rulebook.toml",
            '"Miss" }, { name = "Hit"',
            '"Hit" }, { name = "Miss"',
            "[1]",
            "a failure",
        ),
        ("rulebook.toml", '"Clean", from = 10', '"Slip", natural = 2', "outcomes[3]", "a success"),
        ("rulebook.toml", '"d20"\nlookup', '"d20+2"\nlookup', "natural_success", "dice alone"),
        ("rulebook.toml", '"Gambit"', '"Gambit"\nmust_beat = true', "must_beat", "does nothing"),
        ("rulebook.toml", '"Strike"', '"Strike"\nadd_score = false', "lookup", "no score"),
        ("rulebook.toml", "from = 7", 'from = "7-9"', "gambit.outcomes[2].from", "whole number"),
        (BEADLE, 'kind = "thac0"', "", "columns.thac0.kind", "Only a rolled column"),
        (BEADLE, '"str"\nlookup = "modifier"', '"str"', "melee.attribute", "whole score"),
        (BEADLE, 'column = "listen"', 'mechanic = "vow"\nattribute = "dex"', "attribute", "0 to 5"),
        (BEADLE, '"T", "D"]', '"T", "X"]', "columns.rattler.values", "Level 3 reads “X”"),
        (BEADLE, 'column = "listen"', 'column = "lisen"', "listening.column", "“listen”"),
        (BEADLE, 'column = "listen"', 'mechanic = "vow"', "listening.attribute", "takes a score"),
        (BEADLE, "modifier = 1", "inputs = { level = 1 }", "keyhole.inputs", "no input"),
    ],
)
def test_a_slip_names_its_key_and_fix(changed, file, old, new, key, advice):
    with pytest.raises(RulesError) as caught:
        changed(old, new, file)
    problem = caught.value.problems[0]
    assert problem.place.endswith(key)
    assert advice in problem.advice
