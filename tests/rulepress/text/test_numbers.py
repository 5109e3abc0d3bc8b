from fractions import Fraction

import pytest

from rulepress.text.numbers import percent, whole_number


@pytest.mark.parametrize(
    ("chance", "places", "shown"),
    [
        ("5/8", 0, "63%"),
        ("1/8", 0, "13%"),
        ("215/216", 0, ">99%"),
        ("1/216", 0, "<1%"),
        ("1", 0, "100%"),
        ("0", 2, "0%"),
        ("1/216", 1, "0.5%"),
        ("1/99999", 1, "<0.1%"),
    ],
)
def test_percentages_round_half_up_and_keep_certainty_for_certainty(chance, places, shown):
    assert percent(Fraction(chance), places) == shown


@pytest.mark.parametrize("typed", ["1750", "1,750", "1.750", "1 750", "1\u202f750", " +1750 "])
def test_thousands(typed):
    assert whole_number(typed) == 1750


@pytest.mark.parametrize("typed", ["1.75", "17,50", "1,750.000", "0.750", "", "1e3", True])
def test_what_is_not_whole_is_not_guessed_at(typed):
    assert whole_number(typed) is None
