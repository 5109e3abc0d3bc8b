"""The Python that version 0.1.0 documented."""

from fractions import Fraction

import pytest

import rulepress
from rulepress import Odds, Roll, RulepressError, TypedDice, odds, roll
from rulepress.files import BUNDLED_RULES, Rulebook, RulesError, load_rulebook
from tests.released.copies import BOOKS, copy_of
from tests.support import sites


def test_the_names():
    released = {"DiceSource", "Odds", "Roll", "RulepressError", "TypedDice", "odds", "roll"}
    assert released <= set(rulepress.__all__)


def test_odds():
    two = odds(notation="2d6")
    assert isinstance(two, Odds)
    assert (two.probability, two.ceiling, two.mean) == (None, None, 7)
    assert two.distribution == {total: Fraction(6 - abs(total - 7), 36) for total in range(2, 13)}
    assert float(two.standard_deviation) == 2.415229
    exploding = odds("1d6!")
    assert exploding.ceiling == max(exploding.distribution)
    assert (exploding.mean, sum(exploding.distribution.values())) == (Fraction(21, 5), 1)


@pytest.mark.parametrize(
    ("notation", "chance"),
    [
        ("3d6+14>=20", "103/108"),
        ("d20≤12", "3/5"),
        ("2d6=7", "1/6"),
        ("3d6cs>=5>=1", "19/27"),
        ("1d6!>=8", "5/36"),
        ("2-in-6", "1/3"),
        ("25%", "1/4"),
        ("9-12 on 3d6", "13/27"),
        ("96-00 on d%", "1/20"),
        ("1d20>1d20", "19/40"),
    ],
)
def test_chances(notation, chance):
    assert odds(notation).probability == Fraction(chance)


@pytest.mark.parametrize(
    ("notation", "mean"),
    [
        ("d%", "101/2"),
        ("2d20-d5+4", "22"),
        ("(1d4+1)*10", "35"),
        ("1d6 × 1,000", "3500"),
        ("d66", "77/2"),
        ("2d20kh1", "553/40"),
        ("2d20kl1", "287/40"),
        ("4d6dl1", "15869/1296"),
        ("4d6dh1", "11347/1296"),
        ("5d6cs>=5", "5/3"),
        *((same, "21/2") for same in ("3W6", "3k6", "3T6", "3d6 goblins", "6#3d6")),
        *((same, "15869/1296") for same in ("4d6k3", "4d6d1", "4d6-L")),
        *((same, "161/36") for same in ("max(d6,d6)", "{d6,d6}kh1", "d6 adv")),
        *((same, "91/36") for same in ("min(d6,d6)", "d6 dis")),
        ("d666", "777/2"),
        ("4dF", "0"),
        ("1d6r1", "4"),
        ("2d6ro<3", "25/3"),
        ("1d6/2", "3/2"),
        ("1d6-1 min 1", "8/3"),
        ("1d6 max 4", "3"),
    ],
)
def test_means(notation, mean):
    assert odds(notation).mean == Fraction(mean)


def test_a_roll():
    result = roll(notation="4d6kh3>=12", dice=TypedDice([6, 1, 4, 3]))
    assert isinstance(result, Roll)
    assert (result.total, result.success, result.margin) == (13, True, 1)
    assert result.chance == Fraction(799, 1296)
    assert [die.face for die in result.dice] == [6, 1, 4, 3]
    assert str(result) == (
        "[6, 1 (dropped), 4, 3] Total 13, needing 12 or more. Success by 1. Chance: 62% (799/1296)."
    )


def test_any_function_is_a_source_of_dice():
    result = roll("2d6+1d4", lambda count, sides: [sides] * count)
    assert (result.total, result.success, result.margin, result.chance) == (16, None, None, None)
    assert 3 <= roll("3d6").total <= 18


@pytest.mark.parametrize("arguments", [(), (BUNDLED_RULES,), (str(BOOKS / "burglar" / "rules"),)])
def test_the_burglars_rules(arguments, expected):
    book = load_rulebook(*arguments)
    assert isinstance(book, Rulebook)
    assert book.mechanics["pool"].difficulties == (4, 5, 6)
    burglar = book.classes["burglar"]
    for row in expected["burglar_levels"]:
        assert burglar.xp_for(row["level"]) == row["xp"]
    assert (burglar.level_for(20_000), burglar.xp_to_next_level(20_000)) == (5, 11_000)


def test_errors(tmp_path):
    with pytest.raises(RulepressError, match="“2d”, at the end: give the number of sides"):
        odds("2d")
    rules = copy_of("starter", tmp_path) / "rules"
    sites.edit(rules / "classes" / "scout.toml", 'mechanic = "task_roll"', 'mechanic = "task"')
    sites.edit(rules / "classes" / "scout.toml", 'attribute = "wis"', 'attribute = "wit"')
    with pytest.raises(RulesError) as caught:
        load_rulebook(folder=rules)
    assert len(caught.value.problems) == 2
    assert issubclass(RulesError, RulepressError)
    assert issubclass(RulepressError, ValueError)
