"""An entry, and where its page has it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulepress.entries.declaration import Shape
from rulepress.entries.entry import Entry, Field
from rulepress_macros.pages.tree import Element


@dataclass(frozen=True, eq=False)
class FoundEntry:
    entry: Entry
    page: str
    """Within docs."""
    shape: Shape
    element: Element
    """The page's tree, the section's heading, the block or the row."""
    anchor: str | None
    """None for a whole page. A block or row that has no id is given this one when it is drawn."""
    figures: tuple[Element, ...] = ()
    """The blocks that print its fields, in order: an italic line, labelled lines, a table."""
    printed_in: Mapping[str, Element] = field(default_factory=dict)
    """Which of those has each label."""
    outer: "FoundEntry | None" = None
    """The section or the page that it is in, which may have no fields."""
    unprinted: Mapping[str, Field] = field(default_factory=dict)
    """The front matter that its page does not print, which is published only if a list names it."""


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
    translated: Mapping[str, str] = field(default_factory=dict)
    """The labels that we supply, by their English, which a declaration may use too."""
    left_off: int = 0
    """How many entries are past the limit."""
