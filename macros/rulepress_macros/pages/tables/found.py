"""The random tables that are found in a page."""

from dataclasses import dataclass
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress.random_tables.table import Place, RandomTable
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.tree import Element


class TableReference(NamedTuple):
    """What may send the reader from a result to another table, which only the index can tell."""

    place: Place
    links: tuple[Link, ...]
    names: tuple[str, ...]
    blanks: tuple[tuple[int, int, Link], ...]
    """The rollers among those links, each after the start and the end of its words."""


class LikelyTable(NamedTuple):
    """A table or a list that is in doubt, and so does not roll."""

    table: RandomTable
    page: str
    line: int | None
    doubt: str

    @property
    def declaration(self) -> str:
        """The line that settles it."""
        return f"<!-- roll: {self.table.dice} -->"


@dataclass(frozen=True)
class FoundTable:
    table: RandomTable
    page: str
    line: int | None
    element: Element
    anchor: str
    """The id of the printed table, which it may share with others."""
    printed_name: str
    references: tuple[TableReference, ...]
    slips: tuple[Diagnostic, ...]
    errata: tuple[str, ...]
    inferred: bool
    """Its dice are named nowhere, and were told from its rows."""

    @property
    def full_name(self) -> str:
        """What tells it from a namesake on another page."""
        return f"{self.page}#{self.table.name}"


class PrintedTable(NamedTuple):
    """One table or list of the page, which may hold several that roll."""

    element: Element
    tables: list[FoundTable]
    headers: list[Element]
    lead_in: Element | None
    letters: str
    """The k of its k6, which shows how its page spells dice."""


class TableTarget(NamedTuple):
    """The key of the table that a link to a fragment of the page means."""

    fragment: str
    key: str
