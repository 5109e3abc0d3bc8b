from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress import RulepressError, odds, roll
from rulepress.dice.notation import parse
from rulepress.text.expressions import in_words
from rulepress.text.numbers import typeset


@pytest.mark.parametrize(
    ("notation", "lowest", "highest"),
    [
        ("3D6", 3, 18),
        (" 3d6 ", 3, 18),
        ("d6", 1, 6),
        ("2d6 - 1", 1, 11),
        ("2d6\xa0-\xa01", 1, 11),
        ("1d6−1", 0, 5),
        ("1d6–1", 0, 5),
        ("1d20+-5", -4, 15),
        ("2d20-d5+4", 1, 43),
        ("1d6-3", -2, 3),
        ("3d6x10", 30, 180),
        ("3d6 × 10", 30, 180),
        ("3d6*10", 30, 180),
        (("1d6 × 1,000"), 1000, 6000),
        ("(1d4+1)*10", 20, 50),
        ("1d4+1*10", 11, 14),
        ("d%", 1, 100),
        ("d100", 1, 100),
        ("d66", 11, 66),
        ("-1d4", -4, -1),
        ("10-(1d4-1)", 7, 10),
    ],
)
def test_range(notation, lowest, highest):
    totals = odds(notation).distribution
    assert (min(totals), max(totals)) == (lowest, highest)
    assert parse(typeset(notation)).root == parse(notation).root


@pytest.mark.parametrize(
    ("notation", "chance"),
    [
        ("3d6+14>=20", "103/108"),
        ("d20≤12", "3/5"),
        ("3d6+14>24", "1/2"),
        ("2d6=7", "1/6"),
        ("d20<12", "11/20"),
        ("3d6cs>=5>=1", "19/27"),
        ("5d6>=5", "1"),
        ("2-in-6", "1/3"),
        ("2 in 6", "1/3"),
        ("1-2 on 1d6", "1/3"),
        ("5-6 on 1d6", "1/3"),
        ("25%", "1/4"),
        ("125%", "1"),
        ("1d6!>=8", "5/36"),
        ("1d6! = 6", "0"),
        ("1d6-3>=-1", "5/6"),
    ],
)
def test_chance(notation, chance):
    assert odds(notation).probability == Fraction(chance)


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ("d1!", "character 3: a d1 would explode"),
        ("1d0", "character 3: a die has 1 to"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("2d", "number of sides"),
        ("1d6+", ("at the end: expected a number")),
        ("1d2 0", ("character 5: put +")),
        ("1d6!=6", "ambiguous"),
        ("1-6", "Write 1d6"),
        ("", "Type some dice"),
        ("2d66", "d66+d66"),
        ("9999999d999999999", "1 to 1,000 dice"),
        ("1d1001", ("1 to 1,000 sides")),
        ("(" * 10_000, "200 characters"),
        ("(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("<b>3d6</b>", "“<b>3d6</b>”, at character 1"),
        ("d20>=", "compare with a number"),
        ("1d6*1.5", "whole numbers"),
        ("(1d6", "closing bracket"),
        ("d6*999999999*999999999", "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_refusal_gives_the_place_and_the_fix(notation, advice):
    with pytest.raises(RulepressError) as caught:
        parse(notation)
    assert advice in str(caught.value)


def test_reading_in_words():
    assert "tens and units" in in_words(parse("d66"))
    assert "keeping the lowest 3" in in_words(parse("4d6dh1"))
    assert "the total is 5 or more" in in_words(parse("5d6>=5"))
    assert "5d6cs≥5" in in_words(parse("5d6>=5"))


PIECES = [
    *"0123d6%!+-*/x(){}<>=≥,#r ",
    "max(",
    " min 2",
    " adv",
    "dF",
    "ro",
    "d4!",
    "kh",
    "dl",
    "cs",
    "on",
    "in",
    "20",
    "d6",
    "2d4",
    "66",
    "−",
    "٣",
    "İ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=12))
def test_any_text_gives_a_result_or_our_own_error(text):
    try:
        total = roll(text).total
        expression = parse(text)
        assert in_words(expression)
        exact = odds(text)
        chances = exact.distribution
    except RulepressError as error:
        assert str(error)
    else:
        assert sum(chances.values()) == 1
        if expression.repeats == 1 and not expression.contest:
            assert min(total, exact.ceiling or total) in chances
