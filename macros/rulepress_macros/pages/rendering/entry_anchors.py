"""Gives an id to each row and block that a list links to."""

from collections.abc import Iterable

from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.rendering.edits import Edits


def add_entry_anchors(entries: Iterable[FoundEntry], edits: Edits) -> None:
    for one in entries:
        if one.anchor and not one.element.get("id"):
            edits.set(one.element, "id", one.anchor)
