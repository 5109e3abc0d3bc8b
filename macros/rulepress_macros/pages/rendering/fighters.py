"""Writes each creature's hit points on its element, for the board's fight."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.entries.fighters import Fighter
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.finders.dice_in_text import DiceInText, Piece
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.entry_anchors import add_entry_anchors
from rulepress_macros.pages.tree import HEADINGS, Element


def mark_fighters(fighters: Sequence[Fighter], edits: Edits) -> None:
    add_entry_anchors((one.found for one in fighters), edits)
    sharing = Counter(one.found.element for one in fighters)
    for one in fighters:
        if holder := _holder(one.found, sharing[one.found.element] > 1):
            edits.set(holder, "data-fighter", one.as_json)
            if figures := one.leading_figures:
                edits.set(holder, "data-figures", figures)


def health_dice(fighters: Sequence[Fighter], dice: Iterable[DiceInText]) -> set[Piece]:
    """Those in a field of hit points, by their first piece. A fighter is offered all others."""
    by_text: dict[tuple[Element, int], list[Piece]] = defaultdict(list)
    for piece in (one.pieces[0] for one in dice if fighters):
        by_text[piece.run.parent, piece.run.position].append(piece)
    health: set[Piece] = set()
    for block, span in (place for one in fighters for place in _health_fields(one)):
        reached = 0
        for run in block.runs():
            pieces = by_text.get((run.parent, run.position), ())
            health.update(one for one in pieces if reached + one.start in span)
            reached += len(run.spoken)
    return health


def _health_fields(fighter: Fighter) -> Iterator[tuple[Element, range]]:
    """Fields share a line or a row, and may read alike, so each is looked for after the last."""
    found, fields = fighter.found, fighter.found.entry.fields
    blocks = found.printed_in
    if found.shape == "row":
        blocks = {**dict.fromkeys(fields, found.element), **blocks}
    for block in {blocks[label] for label in fighter.labels if label in blocks}:
        text, reached = "".join(run.spoken for run in block.runs()), 0
        for label in (label for label in blocks if blocks[label] is block and label in fields):
            words = re.compile(r"\s*".join(map(re.escape, fields[label].text.split())))
            if match := words.search(text, reached):
                reached = match.end()
                if label in fighter.labels:
                    yield block, range(*match.span())


def _holder(found: FoundEntry, is_shared: bool) -> Element | None:
    """A whole page has no element of its own, nor has one of several creatures in a table."""
    if found.shape != "page" and not is_shared:
        return found.element
    parts = (one for one in found.element.descendants() if is_shared or one.tag in HEADINGS)
    named = (one for one in parts if loose(one.words()) == loose(found.entry.name))
    return next(named, None) or next(iter(found.figures or found.element.elements()), None)
