from fractions import Fraction

import pytest

from rulepress.views.lab import MOST_ROWS, compare, study


def column(notations, view, index=0):
    (comparison,) = compare([study(notation) for notation in notations], view)
    return dict(zip(comparison.labels, comparison.chances[index], strict=True))


def test_views():
    assert column(["2d6", "d20"], "exactly")["7"] == Fraction(6, 36)
    assert column(["2d6", "d20"], "at_least")["10"] == Fraction(6, 36)
    assert column(["2d6", "d20"], "at_most")["4"] == Fraction(6, 36)
    assert column(["2d6", "d20"], "at_most")["20"] == 1


def test_exploding_dice_are_listed_past_their_neighbours():
    chances = column(["1d6!", "d30"], "exactly")
    assert chances["25"] == chances["31 or more"] == Fraction(1, 6**5)


def test_long_distributions_are_grouped_exactly():
    chances = column(["d1000"], "exactly")
    assert len(chances) <= MOST_ROWS
    assert chances["1 to 2"] == Fraction(2, 1000)


@pytest.mark.parametrize(
    ("notation", "view", "title"),
    [
        ("d600", "exactly", "Chance of exactly each total"),
        ("d1000", "exactly", "Chance of each group of 2 totals"),
        ("d1000", "at_least", "Chance of at least each total"),
        ("d2!", "exactly", "Chance of exactly each total; the last is 18 or more"),
    ],
)
def test_a_chart_says_what_its_points_stand_for(notation, view, title):
    (totals,) = compare([study(notation)], view)
    assert totals.title == title


def test_comparisons_are_shown_as_chances_and_the_rest_as_totals():
    subjects = [study(notation) for notation in ("2-in-6", "d4", "5-in-6", "d20>d20")]
    chances, totals = compare(subjects, "exactly")
    rows = [
        [name, *(cell.detail for cell in cells)]
        for name, *cells in (row.cells for row in chances.table(fractions=True).rows)
    ]
    assert rows == [
        ["2-in-6", "1/3", "2/3"],
        ["5-in-6", "5/6", "1/6"],
        ["d20>d20", "19/40", "21/40"],
    ]
    assert (totals.names, totals.labels) == (["d4"], ["1", "2", "3", "4"])
