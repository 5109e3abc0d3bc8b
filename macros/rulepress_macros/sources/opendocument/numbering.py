"""Counts the items of lists, and headings, as LibreOffice does."""

from rulepress_macros.sources.numerals import number, numeral
from rulepress_macros.sources.opendocument.styles import Styles

_KINDS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


class Count:
    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._last: dict[int, int] = {}
        """The number at each depth."""

    def next(self, style: str, depth: int, stated: str | None) -> int:
        first = number(self._styles.list_level(style, depth).get("start-value"), 1)
        count = number(stated, self._last.get(depth, first - 1) + 1)
        self._last = {at: one for at, one in self._last.items() if at < depth} | {depth: count}
        return count

    def label(self, style: str, depth: int) -> str:
        """Of the last that was counted, such as “Part II” or “3.1”."""
        own = self._styles.list_level(style, depth)
        if not own.get("num-format"):
            return ""
        figures = []
        for at in range(max(1, depth + 1 - number(own.get("display-levels"), 1)), depth + 1):
            level = self._styles.list_level(style, at)
            count = self._last.setdefault(at, number(level.get("start-value"), 1))
            if kind := level.get("num-format"):
                figures.append(numeral(count, _KINDS.get(kind, "decimal")))
        return own.get("num-prefix", "") + ".".join(figures) + own.get("num-suffix", "")
