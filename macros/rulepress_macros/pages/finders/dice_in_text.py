"""Turns the dice in a block of text into buttons."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

from rulepress.dice.notation import parse
from rulepress.random_tables.forms import Forms
from rulepress.random_tables.mentions import mentions
from rulepress.random_tables.table import Mention, RandomTable
from rulepress_macros.markup import Html, element, joined
from rulepress_macros.pages.labels import Subject, dice_title
from rulepress_macros.pages.outline import is_left_alone
from rulepress_macros.pages.tables.document import Document, Element, Text, spoken

_NO_BUTTON_IN = {"a", "button", "kbd", "label", "del", "s"}
_OPENING, _CLOSING = "([“‘", ")]”’.,;:!?"
_ROLL = re.compile(r"(?i)\b(?:roll|throw)s?(?: an?)? $")
_NEIGHBOURHOOD = 80  # characters on each side that a title is made from


def add_buttons(
    document: Document,
    block: Element,
    forms: Forms,
    subject: Callable[[Text], Subject],
    table: RandomTable | None,
) -> int:
    """Returns how many. If the block leads in to a `table`, “roll 2d6” there rolls the table."""
    nodes = list(block.descendants(inline=True))
    line = "".join(map(spoken, nodes))
    found = mentions(line, forms)
    starts, ends = [one.start for one in found], [one.end for one in found]
    count = offset = 0
    for node in nodes if found else ():
        start, offset = offset, offset + len(spoken(node))
        within = found[bisect_left(starts, start) : bisect_right(ends, offset)]
        if not (within and isinstance(node, Text) and _may_hold_buttons(node)):
            continue
        parts: list[str] = []
        whose = subject(node)
        for mention in within:
            # A browser would break the line between a button and its brackets.
            words = line[start : mention.start].rstrip(_OPENING)
            opening = line[start + len(words) : mention.start]
            start = offset - len(line[mention.end : offset].lstrip(_CLOSING))
            button = _button(line, mention, whose, table)
            closing = line[mention.end : start]
            parts += [words, element("span", opening, button, closing, class_="rp-unbroken")]
        document.replace(node.start, node.end, joined([*parts, line[start:offset]]))
        count += len(within)
    return count


def _may_hold_buttons(text: Text) -> bool:
    for around in text.parent.lineage():
        if around.tag in _NO_BUTTON_IN or is_left_alone(around):
            return False
    return True


def _button(line: str, mention: Mention, subject: Subject, table: RandomTable | None) -> Html:
    written = line[mention.start : mention.end]
    shared = {"type": "button", "class_": "rp-die rp-found", "aria_label": f"Roll {written}"}
    before = line[max(0, mention.start - _NEIGHBOURHOOD) : mention.start]
    if table and _ROLL.search(before) and parse(mention.notation).root == table.expression.root:
        return element("button", element("span", written), data_roll_table=table.key, **shared)
    after = line[mention.end : mention.end + _NEIGHBOURHOOD]
    request = {
        "action": "roll_in_text",
        "dice": mention.notation,
        "title": dice_title(subject, before, written, after),
    }
    if written != mention.notation:
        request["written"] = written
    return element("button", element("span", written), data_roll=request, **shared)
