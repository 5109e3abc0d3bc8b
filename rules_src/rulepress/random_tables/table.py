"""A random table as a value, and the exact chance of each of its rows."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Expression, bounds
from rulepress.dice.notation import parse

Place = tuple[int, int]
"""The row and the column of a cell in the table as it is printed, counted from 0."""


class Span(NamedTuple):
    """Totals from `low` to `high` inclusive, where None is an open end."""

    low: int | None
    high: int | None

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)

    @property
    def ends(self) -> list[int]:
        return [end for end in self if end is not None]


class Mention(NamedTuple):
    """Dice in a piece of text: where they are written, and what they mean."""

    start: int
    end: int
    notation: str


class Blank(NamedTuple):
    """Words of a result that a roll on another table takes the place of."""

    start: int
    end: int
    key: str
    column: int | None = None


class Lead(NamedTuple):
    """Words of a result that are a link, such as a monster's name."""

    start: int
    end: int
    address: str
    """From the site's root."""
    how_many: int | None = None
    """The 3 of “3 wolves”."""
    counted_by: int | None = None
    """The index of those among the cell's `dice` that say how many, in place of `how_many`."""
    fighter: str = ""
    """For a creature in a book that has a board, its name and hit points as JSON."""


@dataclass(frozen=True)
class Cell:
    """A result, and the further rolls that it asks for."""

    text: str
    place: Place
    dice: tuple[Mention, ...] = ()
    links: tuple[str, ...] = ()
    """The keys of the tables that it sends the reader to."""
    again: bool = False
    times: int = 1
    """How often it sends the reader to those tables, or back to its own."""
    once: bool = False
    """It says to ignore itself in the rolls that it asks for."""
    times_rolled: int | None = None
    """The index of those among its `dice` that say how often, in place of `times`."""
    blanks: tuple[Blank, ...] = ()
    leads: tuple[Lead, ...] = ()

    @property
    def leads_to(self) -> tuple[str, ...]:
        return *self.links, *(blank.key for blank in self.blanks)


@dataclass(frozen=True)
class Row:
    spans: tuple[Span, ...]
    place: Place
    """Where its numbers are printed."""
    cells: tuple[Cell, ...]

    @property
    def text(self) -> str:
        return " · ".join(cell.text for cell in self.cells if cell.text)


@dataclass(frozen=True)
class RandomTable:
    name: str
    dice: str
    columns: tuple[str, ...]
    """The headings of the result columns, which may be blank."""
    rows: tuple[Row, ...]
    """In rising order."""
    key: str = ""
    """What the book's other tables know it by."""
    by_column: bool = False
    """The book says to roll once for each column."""
    needs_modifier: bool = False
    """The book adds something to the dice, without which they may fall short of every row."""

    @cached_property
    def expression(self) -> Expression:
        return parse(self.dice)

    @cached_property
    def extent(self) -> tuple[int, int]:
        """The lowest and the highest number that is printed."""
        ends = [end for row in self.rows for span in row.spans for end in span.ends]
        return min(ends), max(ends)

    def totals(self, modifier: int = 0) -> dict[int, Fraction]:
        """The chance of each total. Dice that explode past the last row count as reaching it."""
        chances = self._odds.up_to(self.extent[1] - modifier).probabilities()
        return {total + modifier: chance for total, chance in chances.items()}

    def rows_holding(self, total: int) -> list[int]:
        ranges = (index for index, span in self._ranges if span.holds(total))
        return sorted({*self._single_totals.get(total, ()), *ranges})

    def row_for(self, total: int) -> int | None:
        """The row that a total takes; None where the book has left a gap.

        Of two rows that overlap, the first is taken. A modified total that the dice alone cannot
        give, such as 0 on a d6 or 17 on a d66, takes the nearest row in its direction.
        """
        if holding := self.rows_holding(total):
            return holding[0]
        lowest, highest = self.extent
        least, most = bounds(self.expression.root)
        if total > max(highest, most):
            return self.rows_holding(highest)[0]
        if total < (lowest if self.needs_modifier else min(lowest, least)):
            return self.rows_holding(lowest)[0]
        if least < total < most and total not in self._natural_totals:
            return self.row_for(min(one for one in self._natural_totals if one > total))
        return None

    def chances(self, modifier: int = 0) -> dict[int | None, Fraction]:
        """The chance of each row by its index, and under None that of finding no row."""
        chances: dict[int | None, Fraction] = dict.fromkeys(range(len(self.rows)), Fraction(0))
        for total, chance in self.totals(modifier).items():
            index = self.row_for(total)
            chances[index] = chances.get(index, Fraction(0)) + chance
        return chances

    def ranges(self) -> list[tuple[Span, Row, Fraction]]:
        """Each unbroken run of totals in rising order, with its row and its chance."""
        totals: dict[int | None, dict[int, Fraction]] = {}
        for total, chance in self.totals().items():
            totals.setdefault(self.row_for(total), {})[total] = chance
        ranges = []
        for index, row in enumerate(self.rows):
            for span in row.spans:
                own = (
                    chance for total, chance in totals.get(index, {}).items() if span.holds(total)
                )
                ranges.append((span, row, sum(own, Fraction(0))))
        return sorted(ranges, key=lambda one: one[0].ends[0])

    @cached_property
    def _odds(self) -> Odds:
        return Odds(self.expression)

    @cached_property
    def _natural_totals(self) -> set[int]:
        return set(self._odds.up_to(bounds(self.expression.root)[1]).counts)

    @cached_property
    def _ranges(self) -> list[tuple[int, Span]]:
        spans = ((index, span) for index, row in enumerate(self.rows) for span in row.spans)
        return [(index, span) for index, span in spans if span.low != span.high]

    @cached_property
    def _single_totals(self) -> dict[int | None, list[int]]:
        """Kept apart from the ranges, so that a long table is not searched for every total."""
        rows: dict[int | None, list[int]] = {}
        for index, row in enumerate(self.rows):
            for span in row.spans:
                if span.low == span.high:
                    rows.setdefault(span.low, []).append(index)
        return rows
