"""A table as a value, for HTML, paper and the page's scripts alike."""

from dataclasses import dataclass, field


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
