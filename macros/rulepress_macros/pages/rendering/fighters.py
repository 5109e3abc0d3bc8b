"""Writes each creature's hit points on its element, for the board's fight."""

from collections import Counter
from collections.abc import Sequence

from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.entries.fighters import Fighter
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.entry_anchors import add_entry_anchors
from rulepress_macros.pages.tree import HEADINGS, Element


def mark_fighters(fighters: Sequence[Fighter], edits: Edits) -> None:
    add_entry_anchors((one.found for one in fighters), edits)
    sharing = Counter(one.found.element for one in fighters)
    for one in fighters:
        if holder := _holder(one.found, sharing[one.found.element] > 1):
            edits.set(holder, "data-fighter", one.as_json)


def _holder(found: FoundEntry, is_shared: bool) -> Element | None:
    """A whole page has no element of its own, nor has one of several creatures in a table."""
    if found.shape != "page" and not is_shared:
        return found.element
    parts = (one for one in found.element.descendants() if is_shared or one.tag in HEADINGS)
    named = (one for one in parts if loose(one.words()) == loose(found.entry.name))
    return next(named, None) or next(iter(found.figures or found.element.elements()), None)
