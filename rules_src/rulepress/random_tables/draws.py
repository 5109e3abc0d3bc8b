"""Rolling on a random table, and following whatever its result asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rulepress.dice.notation import parse
from rulepress.dice.roll import Roll, Term, added, summed
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.random_tables.limits import MOST_DEPTH, MOST_DRAWS, MOST_REPEATS
from rulepress.random_tables.table import Blank, Cell, Mention, RandomTable

Shelf = Callable[[str], RandomTable | None]
"""Finds the table that a link's key stands for."""

Columns = int | Literal["row", "each"]
"""One result column by its index, the whole row, or a roll for each column."""


@dataclass(frozen=True)
class Result:
    """A cell that came up, with all that it asked for."""

    column: int
    cell: Cell
    amounts: tuple[tuple[Mention, Roll], ...]
    further: tuple["Draw", ...]
    cut_short: bool = False
    """It asked for more than the limits allow."""
    missing: bool = False
    """It links to a table that was not to hand."""
    filled: tuple[tuple[Blank, tuple["Draw", ...]], ...] = ()
    """What came up for each of its blanks. These draws are among the `further` too."""


@dataclass(frozen=True)
class Draw:
    """One roll on one table."""

    table: RandomTable
    columns: tuple[int, ...]
    roll: Roll
    row: int | None
    """None where the book has no row for the total."""
    chance: Fraction
    """Of that row, before the dice fell."""
    results: tuple[Result, ...]
    repeats: int = 0
    """Throws that were set aside, since their rows had come up."""


def draw(
    table: RandomTable,
    source: DiceSource,
    shelf: Shelf = lambda key: None,
    *,
    terms: tuple[Term, ...] = (),
    columns: Columns | None = None,
    count: int = 1,
) -> list[list[Draw]]:
    """`count` results without repeats, or as many as there are. Each is a draw for every roll.

    `terms` are added on this table, and are not carried to those that it links to.
    """
    drawer = _Drawer(source, shelf)
    taken: dict[tuple[int, ...], set[int | None]] = {
        group: set() for group in _groups(table, columns)
    }
    results = []
    for _ in range(count):
        draws = []
        for group, rows in taken.items():
            if one := drawer.draw(table, group, terms, frozenset(rows), depth=0):
                rows.add(one.row)
                draws.append(one)
        if len(draws) < len(taken):
            break
        results.append(draws)
    return results


def roll_written(written: str, notation: str, source: DiceSource) -> Roll:
    """Roll what a book's words mean, with working that keeps to those words."""
    roll = roll_expression(parse(notation), source)
    return roll if roll.goal else replace(roll, rolled=roll.total, notation=written)


def _groups(table: RandomTable, columns: Columns | None) -> list[tuple[int, ...]]:
    """The columns that each roll is read in."""
    every = tuple(range(len(table.columns)))
    if columns == "each" or (columns is None and table.by_column):
        return [(column,) for column in every]
    return [(columns,)] if isinstance(columns, int) else [every]


@dataclass(frozen=True)
class _Ask:
    table: RandomTable
    columns: tuple[int, ...]
    terms: tuple[Term, ...] = ()
    barred: frozenset[int | None] = frozenset()


@dataclass
class _Drawer:
    source: DiceSource
    shelf: Shelf
    further_draws: int = 0
    _chances: dict[tuple[int, int], dict[int | None, Fraction]] = field(default_factory=dict)

    def draw(
        self,
        table: RandomTable,
        columns: tuple[int, ...],
        terms: tuple[Term, ...],
        barred: frozenset[int | None],
        depth: int,
    ) -> Draw | None:
        """None if no row is left to come up."""
        modifier = added(terms)
        if (id(table), modifier) not in self._chances:
            self._chances[id(table), modifier] = table.chances(modifier)
        chances = self._chances[id(table), modifier]
        left = 1 - sum((chances[row] for row in barred), Fraction(0))
        for repeats in range(MOST_REPEATS if left else 0):
            thrown = roll_expression(table.expression, self.source)
            roll = summed(table.dice, thrown.dice, thrown.total, terms)
            row = table.row_for(roll.total)
            if row not in barred:
                results = () if row is None else self._results(table, row, columns, terms, depth)
                chance = chances[row] / left
                return Draw(table, columns, roll, row, chance, results, repeats)
        return None

    def _results(
        self,
        table: RandomTable,
        row: int,
        columns: tuple[int, ...],
        terms: tuple[Term, ...],
        depth: int,
    ) -> tuple[Result, ...]:
        cells = {column: table.rows[row].cells[column] for column in columns}
        # One "Roll again" speaks for its whole row; several speak each for their own column.
        apart = sum(cell.again for cell in cells.values()) > 1
        results = []
        for column, cell in cells.items():
            amounts = tuple(
                (one, roll_written(cell.text[one.start : one.end], one.notation, self.source))
                for one in cell.dice
            )
            linked = [self.shelf(key) for key in cell.links]
            asked = [_Ask(one, group) for one in linked if one for group in _groups(one, None)]
            if cell.again:
                barred = frozenset([row] if cell.once else [])
                asked.append(_Ask(table, (column,) if apart else columns, terms, barred))
            times = cell.times if cell.times_rolled is None else amounts[cell.times_rolled][1].total
            filled = [self._fill(blank, depth + 1) for blank in cell.blanks]
            followed = [*filled, self._follow(asked * min(times, MOST_DRAWS + 1), depth + 1)]
            results.append(
                Result(
                    column,
                    cell,
                    amounts,
                    further=tuple(one for draws, _ in followed for one in draws),
                    cut_short=any(is_cut for _, is_cut in followed),
                    missing=None in map(self.shelf, cell.leads_to),
                    filled=tuple(zip(cell.blanks, (draws for draws, _ in filled), strict=True)),
                )
            )
        return tuple(results)

    def _fill(self, blank: Blank, depth: int) -> tuple[tuple[Draw, ...], bool]:
        table = self.shelf(blank.key)
        asked = [_Ask(table, group) for group in _groups(table, blank.column)] if table else []
        return self._follow(asked, depth)

    def _follow(self, asked: Sequence[_Ask], depth: int) -> tuple[tuple[Draw, ...], bool]:
        draws: list[Draw] = []
        for ask in asked:
            if depth > MOST_DEPTH or self.further_draws >= MOST_DRAWS:
                return tuple(draws), True
            self.further_draws += 1
            if one := self.draw(ask.table, ask.columns, ask.terms, ask.barred, depth):
                draws.append(one)
        return tuple(draws), False
