"""The line of each row of a table, in the author's file."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.tree import Element

_NOT_SHOWN = re.compile(r"^\s*[0-9]+\.\s|\]\([^)]*\)|<[^<>]*>")


class RowLines:
    """Python-Markdown keeps no lines, so its rows are found by their words, in the page's order."""

    def __init__(self, markdown: str) -> None:
        self._markdown = markdown
        self._reached = 0

    def of(self, grid: Grid) -> list[int | None]:
        lines = [row.line or self._find(row) for row in grid.rows]
        first = next(filter(None, lines), None)
        return [line or first for line in lines]

    def _find(self, row: Element) -> int | None:
        lines = self._lines_by_words.get(loose(row.words()), [])
        if (index := bisect_right(lines, self._reached)) == len(lines):
            return None
        self._reached = lines[index]
        return self._reached

    @cached_property
    def _lines_by_words(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for number, line in enumerate(self._markdown.split("\n"), 1):
            if words := loose(_NOT_SHOWN.sub("", line)):
                lines[words].append(number)
        return lines
