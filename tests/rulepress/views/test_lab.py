from fractions import Fraction

from rulepress.views.lab import MOST_ROWS, compare, study


def column(notations, view, index=0):
    comparison = compare([study(notation) for notation in notations], view)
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
