"""A table as a value, for HTML, paper and the page's scripts alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

Item = TypeVar("Item")

MOST_ROWS = 24


@dataclass(frozen=True)
class Heading:
    text: str
    group: str | None = None
    prose: bool = False
    """Words, set flush left, rather than figures."""
    screen_only: bool = False


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """A quieter second line."""
    roll: dict[str, object] | None = None
    """The request that a tap on the cell sends to the page's roller."""
    roll_name: str = ""
    live: str = ""
    """Which of a check's figures the page keeps up to date here."""


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell | str, ...]
    """The first names the row. A row of one cell is a heading across the table."""
    data: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    caption: str
    headings: tuple[Heading, ...]
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()


def plain_table(
    caption: str, headings: Iterable[Heading | str], rows: Iterable[Iterable[str]]
) -> Table:
    named = (Heading(one) if isinstance(one, str) else one for one in headings)
    return Table(caption, tuple(named), tuple(Row(tuple(row)) for row in rows))


def thinned(items: Sequence[Item], most: int = MOST_ROWS) -> Sequence[Item]:
    """Evenly spaced items, few enough for a table."""
    return items[:: -(-len(items) // most) or 1]
