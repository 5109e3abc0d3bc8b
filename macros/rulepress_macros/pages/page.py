"""One public page of a book, as it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from rulepress.prose.moves import Moves
from rulepress_macros.pages.parsing import without_lines
from rulepress_macros.pages.tree import Element


@dataclass(frozen=True)
class PageOptions:
    tables: bool = False
    """Look for random tables. One that is declared rolls regardless."""
    dice: bool = False
    forms: Mapping[str, str] = field(default_factory=dict)
    moves: Moves = field(default_factory=Moves)
    careful: bool = False
    """Nothing rolls unless it is wholly understood, and more forms are."""
    reference: bool = False
    """Entries, embeds and previews, and the further marks of Obsidian and kramdown."""
    board: bool = False
    """Its creatures can be sent to a fight."""
    hides_comments: bool = False
    """Those of HTML, which anyone could read in the page's source."""
    is_github_markdown: bool = False
    """Its links are ours to follow, and it may run no scripts."""


@dataclass(frozen=True, eq=False)
class Page:
    path: str
    """Within docs."""
    url: str
    title: str
    tree: Element
    file: Path = Path()
    """For messages."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    options: PageOptions = field(default_factory=PageOptions)
    authored: str = ""
    """Before other plugins added to it: our HTML, or the Markdown that MkDocs read."""

    @cached_property
    def elements(self) -> list[Element]:
        return [*self.tree.descendants()]

    @cached_property
    def text(self) -> str:
        return " ".join(self.tree.text().split())

    @cached_property
    def html(self) -> str:
        return without_lines(self.tree.html())
