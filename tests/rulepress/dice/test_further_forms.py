"""Rerolls, choices, Fudge dice, division, contests, labels and other rollers' spellings."""

import re
from fractions import Fraction

import pytest

from rulepress import RulepressError, TypedDice, odds, roll
from rulepress.dice.notation import parse
from rulepress.files import load_rulebook
from rulepress.text.expressions import in_words
from rulepress.text.numbers import typeset
from tests.support.sites import ROOT, edit


@pytest.mark.parametrize(
    ("notation", "chance"),
    [
        ("96-00 on d%", "1/20"),
        ("00 on d100", "1/100"),
        ("d%<=00", "1"),
        ("d20<=00", "0"),
        ("00>=d%", "1"),
        ("15<=d20+5", "11/20"),
        ("3>d6", "1/3"),
        ("{1d8!,1d6!}kh1>=4", "13/16"),
        ("max(1d8!,1d6!)>=8", "71/288"),
        ("1d20>1d20", "19/40"),
        ("1d20<=1d20", "21/40"),
        ("1d6=1d6", "1/6"),
        ("1d6!>1d6", "4/9"),
        ("d20>=10+2", "9/20"),
        ("d20+5 adv>=15", "319/400"),
        ("d20+5>=15 dis", "121/400"),
        ("6#d20>=11", "1/2"),
        ("2-in-6 chance", "1/3"),
    ],
)
def test_chance(notation, chance):
    assert odds(notation).probability == Fraction(chance)


@pytest.mark.parametrize(
    ("notation", "mean"),
    [
        ("d666", "777/2"),
        ("2d6ro<3", "25/3"),
        ("1d6r1", "4"),
        ("max(d8,d6)", "251/48"),
        ("min(d6,d6)", "91/36"),
        ("1d6-1 min 1", "8/3"),
        ("3d6/2", "5"),
        ("1d6! max 7", "11/3"),
    ],
)
def test_mean(notation, mean):
    assert odds(notation).mean == Fraction(mean)


def test_published_distributions():
    ways = {total: chance * 81 for total, chance in odds("4dF").distribution.items()}
    assert ways == dict(enumerate([1, 4, 10, 16, 19, 16, 10, 4, 1], -4))
    assert len(odds("d666").distribution) == 216


@pytest.mark.parametrize(
    ("notation", "same"),
    [
        ("1d66", "d66"),
        ("d00", "d100"),
        *((other, "3d6") for other in ("3W6", "3k6", "3T6", "3d6 goblins", "6#3d6")),
        *((other, "4d6kh3") for other in ("4d6k3", "4d6d1", "4d6-L", "4d6 − l", "4K6K3")),
        ("4d6-H+1", "4d6kl3+1"),
        ("4d6klx10", "4d6kl1*10"),
        ("2xd6", "2*d6"),
        ("4dFx2", "4df*2"),
        ("d20 adv", "2d20kh1"),
        ("d20+5 dis", "2d20kl1+5"),
        ("d20 with Disadvantage + 5", "2d20kl1+5"),
        ("d20+1d4 adv", "2d20kh1+1d4"),
        ("d6! adv", "max(d6!,d6!)"),
        ("4d6d1r1", "4d6r1kh3"),
        ("d6r1r2", "d6rr<=2"),
        ("1d6-1 (minimum 1)", "max(1d6-1, 1)"),
        ("1d6-1, min. 1", "max(1d6-1, 1)"),
        ("2d6 min 4 max 9", "min(max(2d6,4),9)"),
        ("min(d100,100)", "d100 max 100"),
        ("max(d6*1,000,2000)", "d6*1000 min 2,000"),
        ("{d8, d6, d4}dl2", "max(d8,d6,d4)"),
        ("3d6÷2", "3d6/2"),
    ],
)
def test_spellings(notation, same):
    assert parse(notation).root == parse(typeset(notation)).root == parse(same).root


@pytest.mark.parametrize(
    ("dice", "label"),
    [
        ("1d6 x 10 ", "gp"),
        ("1d6x10", "gp"),
        ("1d4 x 100 ", "XP"),
        ("2d6 ", "men-at-arms"),
        ("1d4+1 ", "days"),
        ("1d6 ", "min"),
        *(("2d6 ", word) for word in ("dholes", "rounds", "oxen", "Wölfe", "discs", "times", "भूत")),
    ],
)
def test_words_are_a_label_that_the_result_keeps(dice, label):
    assert parse(dice + label).root == parse(dice).root
    assert str(roll(typeset(dice + label))).endswith(f" {label}.")


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ("1d6 d8", "put + before more dice"),
        ("1d6d8", "put + before them"),
        ("2d6 W8", "put + before more dice"),
        ("2d6 orcs and 1d4 wolves", "has only words"),
        ("1d6 ½", "not part of a roll"),
        ("4d6k", "say which dice"),
        ("3d6e", "a label comes last"),
        ("4d6 drop lowest", "character 5: write 4d6kh3"),
        ("1d6 plus two", "write arithmetic"),
        ("1d6/2 rounded up", "To round up"),
        ("1d6 damage, exploding", "put !"),
        ("3d6,d20", "one expression at a time"),
        ("3d6, 2d6", "one expression at a time"),
        ("3d6,2d6", "one expression at a time"),
        ("dex+3d6", "in place of the word “dex”"),
        ("d20+Str", "character 5: put a number or dice in place of the word “Str”"),
        ("2d666", "d666+d666"),
        ("2d6 adv", "a single die"),
        ("d20 adv dis", "a single die"),
        ("d20<=12 adv", "rolling under"),
        ("d20 adv<=12", "rolling under"),
        ("1d6r<7", "for ever"),
        ("1d6r7", "no such face"),
        ("1d6r1ro2", "either once"),
        ("1d6!r1", "cannot be rerolled"),
        ("9d1000r>1", "1,000 dice"),
        ("4dF!", "cannot explode"),
        ("4dFkh3", "plain dice take"),
        ("1d6/0", "cannot be 0"),
        ("1d6/(1d4-2)", "cannot be 0"),
        ("9/(1d4!-5)", "does not explode"),
        ("max(2d6)", "2d6kh1"),
        ("max(d6,d8", "closing bracket"),
        ("{d6,d8}", "say which to keep"),
        ("{d6,d8}kh3", "cannot keep 3 of 2"),
        ("1d6 min 2+1", "put brackets"),
        ("25%+5", "stands alone"),
        ("101#d6", "1 to 100 separate"),
        ("100#11d6", "1,000 dice"),
        ("10 goblins", "no die"),
        ("max(" * 21 + "d6" + ",1)" * 21, "20 deep"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal_names_the_real_cause(notation, advice):
    with pytest.raises(RulepressError) as caught:
        parse(notation)
    assert advice in str(caught.value)


@pytest.mark.parametrize("notation", ["6#3d6", "2d6 goblins", "d20>d20", "25%"])
def test_a_rules_dice_give_one_total_and_nothing_else(rules, notation):
    edit(rules / "rulebook.toml", 'alternative_dice = "d20"', f'alternative_dice = "{notation}"')
    with pytest.raises(RulepressError, match="Give the dice alone"):
        load_rulebook(rules)


@pytest.mark.parametrize(
    ("notation", "words"),
    [
        ("d666", "three 6-sided dice read as hundreds, tens and units"),
        ("3d6/2", "divided by 2 (rounded down)"),
        ("2d6ro<3", "rerolling any 1 or 2 once"),
        ("d20r<5", "rerolling any 1 to 4 until none is left"),
        ("1d6-1 min 1", "the higher of (one 6-sided die, minus 1) and 1"),
        ("d20>=d6", "the first total is at least the second"),
        ("6#4d6kh3", "6 times, for separate totals"),
        ("6x 4d6kh3", "For 6 separate totals instead, write 6#4d6kh3."),
        ("3d6!>4", "cannot be made to explode on more than 4"),
    ],
)
def test_reading(notation, words):
    assert words in in_words(parse(notation))


@pytest.mark.parametrize(
    ("notation", "typed", "text"),
    [
        ("2d6ro<3", "1 5 2", "[1 (rerolled), 2, 5] Total 7."),
        ("1d6r1", "1 1 4", "[1 (rerolled), 1 (rerolled), 4] Total 4."),
        ("max(d8!,d6!)+1", "3 6 2", "[3 (dropped), 6 (again), 2] (higher of 3 and 8) + 1 = 9."),
        ("12*(d6/2)", "5", "[5] 12 × (5 ÷ 2 (rounded down)) = 24."),
        ("1d6 x 10 gp", "4", "[4] 4 × 10 = 40 gp."),
        ("d666", "162", "[1, 6, 2] Total 162."),
        ("2#d6", "4 2", "Roll 1: [4] Total 4. Roll 2: [2] Total 2. Totals 4 and 2."),
        (
            "d20>d20",
            "9 9",
            "Against: [9] Total 9. [9] Total 9, needing more than 9. Failure by 1. "
            "Chance: 48% (19/40).",
        ),
        *(
            ("4dF", typed, "[1, 0, −1, 1] Total 1.")
            for typed in ("+0-+", "+ 0 − +", "+1, 0, -1, +1", "1 0 -1 1", "1021")
        ),
        ("2dF+d6", "+ - 5", "[1, −1, 5] 0 + 5 = 5."),
    ],
)
def test_working(notation, typed, text):
    dice = TypedDice.from_text(typed)
    assert str(roll(notation, dice)) == text
    dice.require_all_used()


def test_the_manuals_tables_hold_only_dice_with_exact_odds():
    manual = (ROOT / "docs" / "authors" / "dice.md").read_text(encoding="utf-8")
    examples = re.findall(r"`(.+?)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", manual)))
    assert len(examples) > 30
    for notation in examples:
        assert sum(odds(notation).distribution.values()) == 1
