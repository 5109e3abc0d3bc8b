from fractions import Fraction

import pytest

from rulepress.entries.numbers import number_in, span_in

NUMBERS = {
    "15 (leather)": "15",
    "7 [12]": "7",
    "10 (5,900 XP)": "10",
    "30 ft., fly 60 ft.": "30",
    "1/4": "1/4",
    "1/8 (25 XP)": "1/8",
    "½": "1/2",
    "1½": "3/2",
    "2 1/2 lb.": "5/2",
    "3+1": "3",
    "3 + 1*": "3",
    "1-1": "1",
    "4**": "4",
    "3rd-level": "3",
    "2e niveau": "2",
    "1,200": "1200",
    "1.200": "1200",
    "1 200 po": "1200",
    "1\u202f200": "1200",
    "1,200,000": "1200000",
    "1.200,50": "1200.5",
    "0,5": "1/2",
    "0.125": "1/8",
    "1,5 m": "3/2",
    "−1": "-1",
    "-2": "-2",
    "+3": "3",
    "$40": "40",
    "25%": "25",
    "120' (40')": "120",
    "10gp": "10",
    "3, or 4 at night": "3",
    "6.": "6",
    "6 (27hp)": "6",
    "2 claws 1d4": "2",
}
IN_DOUBT = [
    *("", "—", "Touch", "d6", "1d6", "2d8+2", "1W6", "3к6", "1d%", "2-8", "2 – 8", "1-10"),
    *("20/60", "8/8", "1/0", "2 x 1d6", "2×3", "1,2,3", "1.2.3", "12:30", "2024-01-05"),
    *("2 to 8", "1 in 6", "1-in-6", "1 chance in 6", "2 bis 8", "2 tai 8", "2 gp 5 sp"),
    *("2 + 1d4", "5k", "12 14 16", "9" * 40),
]


@pytest.mark.parametrize(("text", "number"), NUMBERS.items())
def test_a_field_stands_for_the_number_that_it_begins_with(text, number):
    assert number_in(text) == Fraction(number)


@pytest.mark.parametrize("text", IN_DOUBT)
def test_dice_ranges_and_other_figures_are_no_number(text):
    assert number_in(text) is None


@pytest.mark.parametrize(
    ("text", "span"),
    [
        *((text, (3, 7)) for text in ("3-7", "3 – 7 gp", "3 to 7", "3 a 7* (13/18 pv)", "3 bis 7")),
        *((text, None) for text in ("1-1", "1 in 6", "3 or 7", "1-2d6", "10-12-2024", "7 to 3")),
    ],
)
def test_a_range_has_two_ends(text, span):
    assert span_in(text) == span
