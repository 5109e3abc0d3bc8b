"""Makes a button of each phrase that rolls in a page's text."""

import re
from collections.abc import Sequence
from itertools import groupby

from rulepress.prose.attacks import is_attack
from rulepress.text.words import ANY_LANGUAGE
from rulepress_macros.markup import element
from rulepress_macros.pages.entries.fighters import Fighter
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.fighters import health_dice
from rulepress_macros.pages.tree import Markup, Node

_OPENING, _CLOSING = "([“‘", ")]”’.,;:!?"
_KIND_OF_DAMAGE = re.compile(rf"(?i)\)?( [^\W\d]{{3,}}) {ANY_LANGUAGE.pattern('damage')}\b")


def add_dice_buttons(found: Findings, fighters: Sequence[Fighter], edits: Edits) -> None:
    health = health_dice(fighters, found.of(DiceInText))
    pieces = (
        (piece, dice)
        for dice in found.of(DiceInText)
        if not dice.phrase.doubt or dice.phrase.doubt.apart
        for piece in dice.pieces
    )
    for run, group in groupby(pieces, lambda pair: pair[0].run):
        text, position = str(run.node), 0
        nodes: list[Node] = []
        for piece, dice in group:
            start, end, shown = piece.start, piece.end, ""
            if piece is dice.pieces[0]:  # its button holds the words of the others
                # A browser would break the line between a button and its brackets.
                start = position + len(text[position:start].rstrip(_OPENING))
                end = len(text) - len(text[end:].lstrip(_CLOSING))
                button = _button(dice, is_health=piece in health)
                parts = text[start : piece.start], button, text[piece.end : end]
                shown = element("span", *parts, class_="rp-unbroken")
            nodes += [text[position:start], Markup(shown, text[start:end])]
            position = end
        edits.replace_text(run.parent, run.position, [*nodes, text[position:]])


def _button(dice: DiceInText, *, is_health: bool) -> str:
    return element(
        "button",
        element("span", dice.written),
        **({"data_roll_table": dice.table} if dice.table else {"data_roll": _request(dice)}),
        data_is_health=is_health,
        type="button",
        class_="rp-die rp-found",
        aria_label="Roll " + re.sub(r"(?i)^roll\b\s*", "", dice.written),
    )


def _request(dice: DiceInText) -> dict[str, object]:
    phrase = dice.phrase
    if phrase.doubt:
        return {"action": "roll_apart", **_what_rolls(dice), "dice": phrase.doubt.apart}
    if is_attack(phrase):
        damage = [_what_rolls(_with_its_kind(one)) for one in dice.damage]
        return {"action": "roll_attack", **_what_rolls(dice), "damage": damage}
    if phrase.request:
        return {**phrase.request, "title": dice.title}
    return {"action": "roll_in_text", **_what_rolls(dice)}


def _with_its_kind(damage: DiceInText) -> DiceInText:
    """So that a bite's “2d10 piercing” is told from its “2d6 fire”."""
    kind = _KIND_OF_DAMAGE.match(damage.after)
    return damage._replace(written=damage.written + kind[1]) if kind else damage


def _what_rolls(dice: DiceInText) -> dict[str, str]:
    notation, written = dice.phrase.notation, dice.written
    is_as_written = written == notation and not dice.phrase.doubt
    return {"dice": notation, "title": dice.title} | ({} if is_as_written else {"written": written})
