"""How wide words will be in Libertinus Serif. Widths are in ems, and err on the wide side."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rulepress_macros.paper import nodes
from rulepress_macros.paper.nodes import Extent, Node

_LETTERS = {
    letter: width
    for width, letters in {
        0: "\u200b",
        0.26: "',.:;| ",
        0.32: "ijlI!(){}’",
        0.38: 'ftJ"-/[]',
        0.43: "rs*“”",
        0.5: "acez0123456789#$?~",
        0.56: "bdghkopquvxyFLS_",
        0.62: "nBEPRTY+<=>–−×",
        0.74: "ACDGKNOQUVXZ%&",
        0.86: "wmHM—",
        1: "W@",
    }.items()
    for letter in letters
}
AVERAGE_LETTER = 0.42
MONOSPACED_LETTER = 0.52
_WIDEST_WORD = 10
_LONG_WORD = re.compile(r"\S{12,}")
_SHORT_CELL = 8  # letters: a cell such as 19 [0] is kept on one line
_SMALLEST_PICTURE = 6
_POINTS_IN_AN_EM = 9
_PADDING = 0.7


@lru_cache(maxsize=2**14)
def width_of(word: str) -> float:
    return sum(_LETTERS[letter] if letter in _LETTERS else _rare(letter) for letter in word)


def _rare(letter: str) -> float:
    return 1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.68


def breakable(text: str) -> str:
    """A word too long for a narrow column is given places where it may break."""

    def opened(match: re.Match[str]) -> str:
        word = match[0]
        return re.sub(r"(.{6})", "\\1\u200b", word) if width_of(word) > _WIDEST_WORD else word

    return _LONG_WORD.sub(opened, text)


def extent_of(content: Iterable[Node]) -> Extent:
    """The room that a cell's content needs, with its padding."""
    ruler = _Ruler()
    ruler.add(content)
    lines = [line.strip() for line in ruler.lines]
    words = [
        word
        for line in lines
        for word in ([line] if len(line) <= _SHORT_CELL else re.split("[ \u200b]", line))
    ]
    lengths = [sum(map(width_of, line.split(" "))) + line.count(" ") * 0.26 for line in lines]
    least = max(ruler.unbroken, *map(width_of, words))
    return Extent(least + _PADDING, max(least, ruler.widest, *lengths) + _PADDING, sum(lengths))


class _Ruler:
    def __init__(self) -> None:
        self.lines = [""]
        self.unbroken = 0.0
        self.widest = 0.0

    def add(self, content: Iterable[Node]) -> None:
        for node in content:
            match node:
                case str():
                    self.lines[-1] += node
                case nodes.Code():
                    self.lines[-1] += re.sub("[^ \u200b]", "o", node.text)
                case nodes.Tick() | nodes.Footnote():
                    self.lines[-1] += "M"
                case nodes.Link(labels=[_, _]):
                    self.add([*node.children, " (p.\xa0000)"])
                case nodes.Picture():
                    width = node.width / _POINTS_IN_AN_EM
                    self.unbroken = max(self.unbroken, min(width, _SMALLEST_PICTURE))
                    self.widest = max(self.widest, width)
                case nodes.Table():
                    self.unbroken = max(self.unbroken, sum(one.least for one in node.columns))
                    self.widest = max(self.widest, sum(one.most for one in node.columns))
                case nodes.Listing():
                    for item in node.children:
                        self.lines.append("MM")
                        self.add([item])
                case nodes.Block() | nodes.LineBreak() | nodes.Span(style="small"):
                    self.lines.append("")
                    self.add(node.children)
                case _:
                    self.add(node.children)
