"""Several expressions' distributions side by side, for a table or a chart."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from rulepress.dice.distribution import Distribution
from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, find
from rulepress.text.dice import in_words
from rulepress.text.numbers import chance_with_fraction, decimal, number, percent, typeset
from rulepress.views.table import Cell, Heading, Row, Table

MOST_EXPRESSIONS = 4
MOST_ROWS = 600
VIEWS = {"exactly": "Exactly", "at_least": "At least", "at_most": "At most"}


@dataclass(frozen=True)
class Subject:
    name: str
    reading: str
    figures: str
    odds: Odds
    totals: Distribution


@dataclass(frozen=True)
class Comparison:
    view: str
    names: list[str]
    starts: list[int]
    labels: list[str]
    chances: list[list[Fraction]]
    """For each expression, the chance in each row."""
    notes: tuple[str, ...]

    def table(self, *, fractions: bool = False) -> Table:
        rows = (
            Row((label, *(Cell(percent(one, 2), str(one) if fractions else "") for one in chances)))
            for label, *chances in zip(self.labels, *self.chances, strict=True)
        )
        headings = (Heading(self.view), *map(Heading, self.names))
        return Table("Chance by total", headings, tuple(rows), self.notes)


@lru_cache(maxsize=2 * MOST_EXPRESSIONS)
def study(notation: str) -> Subject:
    expression = parse(notation)
    odds = Odds(expression)
    totals = odds.up_to(odds.ceiling or 0)
    figures = f"Mean {decimal(odds.mean)}, standard deviation {decimal(odds.standard_deviation)}."
    if (chance := odds.probability) is not None:
        figures = f"Chance: {chance_with_fraction(chance)}. {figures}"
    return Subject(typeset(notation), in_words(expression), figures, odds, totals)


def compare(subjects: Sequence[Subject], view: str) -> Comparison:
    if not 1 <= len(subjects) <= MOST_EXPRESSIONS:
        raise RulepressError(f"Give 1 to {MOST_EXPRESSIONS} dice expressions.")
    title = find("view", view, VIEWS)
    endless = any(subject.totals.ceiling is not None for subject in subjects)
    # Exploding dice are listed past every other total, so that one last row holds all the tails.
    top = max(max(one.totals.counts) + (endless and one.totals.ceiling is None) for one in subjects)
    distributions = [subject.odds.up_to(top) for subject in subjects]
    totals = sorted({total for distribution in distributions for total in distribution.counts})
    finite = totals[:-1] if endless else totals
    width = -(-len(finite) // MOST_ROWS) or 1
    spans = [(finite[at], finite[at : at + width][-1]) for at in range(0, len(finite), width)]
    if view != "exactly":
        spans = [(low, low) if view == "at_least" else (high, high) for low, high in spans]
    labels = [
        number(low) if low == high else f"{number(low)} to {number(high)}" for low, high in spans
    ]
    if endless and view != "at_most":
        spans.append((top, top))
        labels.append(f"{number(top)} or more")
    note = "Each row adds up" if view == "exactly" else "One row is shown for every"
    return Comparison(
        title,
        [subject.name for subject in subjects],
        [low for low, _ in spans],
        labels,
        [_chances(distribution, spans, view) for distribution in distributions],
        (f"{note} {width} totals; every figure is exact.",) if width > 1 else (),
    )


def _chances(distribution: Distribution, spans: list[tuple[int, int]], view: str) -> list[Fraction]:
    totals = list(distribution.counts)
    below = [0, *accumulate(distribution.counts.values())]
    chances = []
    for low, high in spans:
        first = 0 if view == "at_most" else bisect_left(totals, low)
        last = len(totals) if view == "at_least" else bisect_left(totals, high + 1)
        chances.append(Fraction(below[last] - below[first], distribution.denominator))
    return chances
