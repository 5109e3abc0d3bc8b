"""Gives its structure to what was only made to look so: a table's title, a card, a typed list."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulepress_macros.sources.pandoc.tree import PARAGRAPHS, Node, is_bold, node, words

_MARK = re.compile(r"(\d{1,4})[.)]|[•·▪●■◦–-]")
_FEWEST_ITEMS = 3


def restructured(blocks: list[Node]) -> list[Node]:
    parted = [one for block in blocks for one in _parted(block)]
    return [one for is_item, run in groupby(parted, _is_item) for one in _listed([*run], is_item)]


def _parted(block: Node) -> Iterator[Node]:
    """Rows at the top that are as wide as the table name it, or the creature that it describes."""
    if block["t"] != "Table":
        yield block
        return
    _, _, columns, (_, head), bodies, (_, foot) = block["c"]
    parts = [head, *(part for body in bodies for part in body[2:]), foot]
    rows = [cells for part in parts for _, cells in part]
    is_wide = [len(cells) == 1 and cells[0][2:4] == [1, len(columns)] for cells in rows]
    if all(is_wide):
        titles = len(rows) if len(rows) > 2 and _is_a_card([row[0][4] for row in rows]) else 0
    else:
        titles = is_wide.index(False)
    for _ in range(titles):
        yield from next(filter(None, parts)).pop(0)[1][0][4]
    if titles < len(rows) or not titles:
        yield block


def _is_a_card(cells: list[list[Node]]) -> bool:
    """A name, over lines that mostly begin with a bold label and a colon."""

    def is_labelled(cell: list[Node]) -> bool:
        line = cell[0]["c"] if cell and cell[0]["t"] in PARAGRAPHS else []
        return is_bold(line[:1]) and words(line[:2]).endswith(":")

    return not re.search(r"\d", words(cells[0])) and 2 * sum(map(is_labelled, cells)) > len(cells)


def _is_item(block: Node) -> bool:
    line = block["c"] if block["t"] in PARAGRAPHS else []
    return (
        len(line) > 2
        and (line[0]["t"], line[1]["t"]) == ("Str", "Space")
        and bool(_MARK.fullmatch(line[0]["c"]))
    )


def _listed(blocks: list[Node], are_items: bool) -> list[Node]:
    """Numbers that skip or repeat stay as they were typed."""
    if not are_items or len(blocks) < _FEWEST_ITEMS:
        return blocks
    marks = [block["c"][0]["c"][:-1] for block in blocks]
    items = [[node("Plain", block["c"][2:])] for block in blocks]
    if not any(marks):
        return [node("BulletList", items)]
    start = int(marks[0] or 0)
    if marks != [str(start + step) for step in range(len(marks))]:
        return blocks
    return [node("OrderedList", [[start, {"t": "Decimal"}, {"t": "Period"}], items])]
