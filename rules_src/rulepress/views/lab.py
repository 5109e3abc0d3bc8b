"""Several expressions' odds side by side, for a table or a chart."""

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
from rulepress.text.expressions import in_words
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
    chance: Fraction | None
    """Set for a comparison, which is shown by its chance rather than by its totals."""


@dataclass(frozen=True)
class Chances:
    """Comparisons, each of which succeeds or fails."""

    names: list[str]
    chances: list[Fraction]
    title = "Chance of success"

    def table(self, *, fractions: bool = False) -> Table:
        rows = (
            Row((name, _cell(chance, fractions), _cell(1 - chance, fractions)))
            for name, chance in zip(self.names, self.chances, strict=True)
        )
        headings = (Heading("Roll", prose=True), Heading("Succeeds"), Heading("Fails"))
        return Table("Success and failure", headings, tuple(rows))


@dataclass(frozen=True)
class Totals:
    """Distributions, row by row."""

    view: str
    names: list[str]
    starts: list[int]
    labels: list[str]
    chances: list[list[Fraction]]
    """For each expression, the chance in each row."""
    width: int
    """How many totals there are to a row."""
    open_ended: bool
    """The last row stands for its total or more."""

    @property
    def title(self) -> str:
        """What a chart of these rows shows."""
        if self.view != "exactly":
            return f"Chance of {VIEWS[self.view].lower()} each total"
        what = f"each group of {self.width} totals" if self.width > 1 else "exactly each total"
        return f"Chance of {what}" + (f"; the last is {self.labels[-1]}" if self.open_ended else "")

    @property
    def notes(self) -> tuple[str, ...]:
        note = "Each row adds up" if self.view == "exactly" else "One row is shown for every"
        return (f"{note} {self.width} totals; every figure is exact.",) if self.width > 1 else ()

    def table(self, *, fractions: bool = False) -> Table:
        rows = (
            Row((label, *(_cell(one, fractions) for one in chances)))
            for label, *chances in zip(self.labels, *self.chances, strict=True)
        )
        grouped = self.view == "exactly" and self.width > 1
        headings = (Heading("Totals" if grouped else VIEWS[self.view]), *map(Heading, self.names))
        return Table("Chance by total", headings, tuple(rows), self.notes)


@lru_cache(maxsize=2 * MOST_EXPRESSIONS)
def study(notation: str) -> Subject:
    expression = parse(notation)
    odds = Odds(expression)
    if (chance := odds.probability) is not None:
        figures = f"Chance: {chance_with_fraction(chance)}."
    else:
        deviation = decimal(odds.standard_deviation)
        figures = f"Mean {decimal(odds.mean)}, standard deviation {deviation}."
    return Subject(typeset(notation), in_words(expression), figures, odds, chance)


def compare(subjects: Sequence[Subject], view: str) -> list[Chances | Totals]:
    """The comparisons among the subjects, then the rest, leaving out whichever has none."""
    if not 1 <= len(subjects) <= MOST_EXPRESSIONS:
        raise RulepressError(f"Give 1 to {MOST_EXPRESSIONS} dice expressions.")
    view = find("view", view, {key: key for key in VIEWS})
    shown: list[Chances | Totals] = []
    if chances := [one.chance for one in subjects if one.chance is not None]:
        shown.append(Chances([one.name for one in subjects if one.chance is not None], chances))
    if plain := [one for one in subjects if one.chance is None]:
        shown.append(totals_of(plain, view))
    return shown


def totals_of(subjects: Sequence[Subject], view: str) -> Totals:
    endless = any(one.odds.ceiling is not None for one in subjects)
    # Exploding dice are listed past every other total, so that one last row holds all the tails.
    top = max(_last_row(one.odds, endless) for one in subjects)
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
    open_ended = endless and view != "at_most"
    if open_ended:
        spans.append((top, top))
        labels.append(f"{number(top)} or more")
    return Totals(
        view,
        [subject.name for subject in subjects],
        [low for low, _ in spans],
        labels,
        [_chances(distribution, spans, view) for distribution in distributions],
        width,
        open_ended,
    )


def _last_row(odds: Odds, beside_endless: bool) -> int:
    if odds.ceiling is not None:
        return odds.ceiling
    return max(odds.up_to(0).counts) + (1 if beside_endless else 0)


def _cell(chance: Fraction, with_fraction: bool) -> Cell:
    return Cell(percent(chance, 2), str(chance) if with_fraction else "")


def _chances(distribution: Distribution, spans: list[tuple[int, int]], view: str) -> list[Fraction]:
    totals = list(distribution.counts)
    below = [0, *accumulate(distribution.counts.values())]
    chances = []
    for low, high in spans:
        first = 0 if view == "at_most" else bisect_left(totals, low)
        last = len(totals) if view == "at_least" else bisect_left(totals, high + 1)
        chances.append(Fraction(below[last] - below[first], distribution.denominator))
    return chances
