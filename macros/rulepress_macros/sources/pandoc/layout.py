"""Gives its structure to what was only made to look so: a table's title, a card, a typed list."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulepress_macros.sources.pandoc.tree import PARAGRAPHS, Node, is_bold, node, text, words

_MARK = re.compile(r"(\d{1,4})[.)]|[•·▪●■◦–-]")
_FEWEST_IN_DOUBT = 3


def restructured(blocks: list[Node]) -> list[Node]:
    parted = [one for block in blocks for one in _parted(block)]
    return [one for kind, run in groupby(parted, _list_of) for one in _listed([*run], kind)]


def without_number(line: str) -> str:
    """A list draws its own, which is no part of the page's text."""
    return re.sub(r"^\d{1,4}[.)]\s+", "", line)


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


def _typed(block: Node) -> tuple[str, list[Node]]:
    """The mark that begins it, if any does, and the rest."""
    line = block["c"] if block["t"] in PARAGRAPHS else []
    first = line[0]["c"] if line and line[0]["t"] == "Str" else ""
    if len(line) > 2 and line[1]["t"] == "Space" and _MARK.fullmatch(first):
        return first, line[2:]
    # Before STR or d4, a hyphen is a minus.
    if first[:1] in "-•" and first[1:2].isupper() and not any(map(str.isupper, first[2:])):
        return first[0], [text(first[1:]), *line[1:]]
    return "", line


def _list_of(block: Node) -> str:
    mark, _ = _typed(block)
    return mark and ("OrderedList" if mark[:-1] else "BulletList")


def _listed(blocks: list[Node], kind: str) -> list[Node]:
    """Numbers that skip or repeat stay as they were typed."""
    marks, lines = zip(*map(_typed, blocks), strict=True)
    items = [[node("Plain", line)] for line in lines]
    if kind == "BulletList":
        # A dash may also be a minus, or stand before the name of whoever is quoted.
        is_in_doubt = any(
            mark == "–" or (mark == "-" and not words(line)[:1].isalpha())
            for mark, line in zip(marks, lines, strict=True)
        ) or (len(blocks) == 1 and blocks[0]["c"][0]["c"] != marks[0])
        return blocks if is_in_doubt and len(blocks) < _FEWEST_IN_DOUBT else [node(kind, items)]
    numbers = [int(mark[:-1]) for mark in marks if kind]
    if len(numbers) < 2 or numbers != [*range(numbers[0], numbers[0] + len(numbers))]:
        return blocks
    return [node(kind, [[numbers[0], {"t": "Decimal"}, {"t": "Period"}], items])]
