"""Takes out a document's own list of contents, whose place the menu takes."""

import re
from itertools import groupby

from rulepress.text.words import ANY_LANGUAGE
from rulepress_macros.pages.anchors import loose
from rulepress_macros.sources.marks import CONTENTS
from rulepress_macros.sources.pandoc.headings import without_size_marks
from rulepress_macros.sources.pandoc.tree import PARAGRAPHS, Node, holds, walk, words

_FEWEST_ENTRIES = 3
_LABELS = {loose(label) for label in ANY_LANGUAGE["contents"]}
_MORE = ("Image", "Note", "Table")
_NUMBERS = re.compile(r"^\d+|\d+$")


def take_contents(blocks: list[Node]) -> list[Node]:
    """Gives what it took. A list of some headings, such as a class's spells, stays."""
    headings = [(one["c"][0], _key(words(one))) for one in blocks if one["t"] == "Header"]
    titles = {title for _, title in headings}
    levels = [level for level, _ in headings]
    top = min((level for level in set(levels) if levels.count(level) > 1), default=0)
    chapters = {title for level, title in headings if level == top}
    taken: list[int] = []
    for is_listed, run in groupby(range(len(blocks)), lambda at: _is_listed(blocks[at], titles)):
        places = [*run]
        entries = [line for at in places for line in _lines(blocks[at])] if is_listed else []
        named = chapters & set(map(_key, entries))
        is_most = len(entries) >= _FEWEST_ENTRIES and len(named) > len(chapters) / 2
        is_whole = len(named) > 1 and (
            _is_labelled(blocks, places)
            or (is_most and _is_set_as_contents(blocks, places, entries))
        )
        if is_whole or CONTENTS in entries:
            taken += [places[0] - 1] * _has_own_label(blocks, places, top)
            taken += [at for at in places if is_whole or words(blocks[at]) == CONTENTS]
    return [blocks.pop(at) for at in reversed(taken)][::-1]


def _key(line: str) -> str:
    """Without the number of its chapter or its page."""
    return _NUMBERS.sub("", loose(line))


def _lines(block: Node) -> list[str]:
    return [words(one) for one in walk(block) if one["t"] in PARAGRAPHS]


def _is_listed(block: Node, titles: set[str]) -> bool:
    if block["t"] not in (*PARAGRAPHS, "BulletList", "OrderedList", "BlockQuote", "Div"):
        return False
    if block["t"] in PARAGRAPHS and len(block["c"]) > 40:
        return False
    lines = _lines(block)
    if lines == [CONTENTS]:
        return True
    known = sum(bool(key := _key(line)) and key in titles for line in lines)
    return known > 0.8 * len(lines) and not holds(block, "Header", *_MORE)


def _is_set_as_contents(blocks: list[Node], places: list[int], entries: list[str]) -> bool:
    """A list that names the chapters may as well be some scores, or the phases of a turn."""
    if places[0] and words(blocks[places[0] - 1]).endswith(":"):
        return False
    links = sum(one["t"] == "Link" for at in places for one in walk(blocks[at]))
    pages = [int(page[0]) for entry in entries if (page := re.search(r"\d{1,4}$", entry))]
    is_last = all(one["t"] == "Header" for one in blocks[places[-1] + 1 : places[-1] + 2])
    return 2 * max(links, len(pages) if is_last and pages == sorted(pages) else 0) > len(entries)


def _is_labelled(blocks: list[Node], places: list[int]) -> bool:
    """Only its words tell such a line from the last of a cover, which may name the author."""
    return bool(places[0]) and loose(without_size_marks(words(blocks[places[0] - 1]))) in _LABELS


def _has_own_label(blocks: list[Node], places: list[int], top: int) -> bool:
    """A heading counts if it has nothing else under it, and is not the document's title."""
    before, after = blocks[places[0] - 1], blocks[places[-1] + 1 : places[-1] + 2]
    if before["t"] != "Header" or not places[0] or (places[0] == 1 and before["c"][0] <= top):
        return _is_labelled(blocks, places) and not holds(before, *_MORE)
    return all(one["t"] == "Header" and one["c"][0] <= before["c"][0] for one in after)
