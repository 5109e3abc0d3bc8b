"""Gives an id to each table that has none, so that a pin can refer to it."""

from collections import Counter
from collections.abc import Iterable

from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tree import HEADINGS, Element

_LONGEST = 60  # characters of each part of an id


def add_table_anchors(elements: Iterable[Element], edits: Edits) -> None:
    """From its section and its words, which a pin finds again by board/bearings.js if they repeat.

    One that has been wrapped already is a random table or part of a stat block, and needs none.
    """
    section, taken, names = "", set[str](), dict[Element, str]()
    for one in elements:
        taken.add(one.get("id"))
        if one.tag in HEADINGS:
            section = one.get("id")
        elif one.tag == "table" and not one.get("id") and not edits.is_replaced(one):
            names[one] = _joined("table", section, _words_of(one, 0))
    uses = Counter(names.values())
    for table, name in names.items():
        anchor = stem = _joined(name, _words_of(table, 1)) if uses[name] > 1 else name
        for number in range(2, len(taken) + 3):
            if anchor not in taken:
                break
            anchor = f"{stem}-{number}"
        taken.add(anchor)
        edits.set(table, "id", anchor)


def _words_of(table: Element, line: int) -> str:
    """The start of its caption, or of a row."""
    rows = (row for part in table.elements() for row in part.elements("tr") or [part])
    lines = [*rows][line : line + 1]
    return heading_id(" ".join(one.words() for one in lines))[:_LONGEST]


def _joined(*parts: str) -> str:
    return "-".join(filter(None, parts))
