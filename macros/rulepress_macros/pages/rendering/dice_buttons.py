"""Makes a button of each piece of dice in a page's text."""

from itertools import groupby

from rulepress_macros.markup import element
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tree import Markup, Node

_OPENING, _CLOSING = "([“‘", ")]”’.,;:!?"


def add_dice_buttons(found: Findings, edits: Edits) -> None:
    for run, group in groupby(found.of(DiceInText), lambda dice: dice.run):
        text, position = str(run.node), 0
        nodes: list[Node] = []
        for dice in group:
            # A browser would break the line between a button and its brackets.
            start = position + len(text[position : dice.start].rstrip(_OPENING))
            end = len(text) - len(text[dice.end :].lstrip(_CLOSING))
            parts = text[start : dice.start], _button(dice), text[dice.end : end]
            unbroken = element("span", *parts, class_="rp-unbroken")
            nodes += [text[position:start], Markup(unbroken, text[start:end])]
            position = end
        edits.replace_text(run.parent, run.position, [*nodes, text[position:]])


def _button(dice: DiceInText) -> str:
    request = {"action": "roll_in_text", "dice": dice.notation, "title": dice.title}
    if dice.written != dice.notation:
        request["written"] = dice.written
    return element(
        "button",
        element("span", dice.written),
        **({"data_roll_table": dice.table} if dice.table else {"data_roll": request}),
        type="button",
        class_="rp-die rp-found",
        aria_label=f"Roll {dice.written}",
    )
