"""Where a table stands in the author's file, if the Markdown reader does not say."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.tables.grids import Grid

_NOT_SHOWN = re.compile(r"^\s*[0-9]+\.\s|\]\([^)]*\)|<[^<>]*>")


class SourceLines:
    """Finds each row by its words. Tables must be given in order, since rows may be alike."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._reached = 0

    def note(self, grid: Grid) -> None:
        if grid.element.line:
            return
        for row in grid.rows:
            lines = self._lines_by_words.get(loose(row.words()), [])
            if (index := bisect_right(lines, self._reached)) < len(lines):
                self._reached = lines[index]
                row.attributes["data-line"] = str(self._reached)
                grid.element.attributes.setdefault("data-line", str(self._reached))

    @cached_property
    def _lines_by_words(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for number, line in enumerate(self._source.split("\n"), 1):
            if words := loose(_NOT_SHOWN.sub("", line)):
                lines[words].append(number)
        return lines
