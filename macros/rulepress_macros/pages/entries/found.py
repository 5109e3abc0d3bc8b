"""An entry, and where its page has it."""

from dataclasses import dataclass
from typing import Literal

from rulepress.entries.entry import Entry
from rulepress_macros.pages.tree import Element


@dataclass(frozen=True, eq=False)
class FoundEntry:
    entry: Entry
    page: str
    """Within docs."""
    shape: Literal["page", "section", "block", "row"]
    element: Element
    """The page's tree, the section's heading, the block or the row."""
    anchor: str | None
    """None for a whole page. A block or row that has no id is given this one when it is drawn."""
    figures: tuple[Element, ...] = ()
    """The blocks that print its fields, in order: an italic line, labelled lines, a table."""


@dataclass(frozen=True, eq=False)
class EntryList:
    key: str
    name: str
    entries: tuple[FoundEntry, ...]
    """In reading order."""
    columns: tuple[str, ...]
    """The labels that are shown beside each name."""
    filters: tuple[str, ...]
    """The labels that a reader can filter by."""
