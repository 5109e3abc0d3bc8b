"""Pieces of typst source, and the room in which they are set.

An author's words enter the source through `string` alone, so none is ever read as markup.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

MILLIMETRE = 72 / 25.4
_LINE = 1.19
"""From baseline to baseline, in ems."""
_ESCAPES = {**dict.fromkeys(range(32), " "), 9: "\\t", 10: "\\n", 34: '\\"', 92: "\\\\"}


@dataclass(frozen=True)
class Setting:
    """Lengths are in points."""

    room: float
    height: float
    """Of a whole column."""
    size: float
    table_size: float
    smallest: float
    padding: float
    """Above and below a table's cell, in ems."""
    column_breaks: bool = False

    @property
    def line(self) -> float:
        return self.size * _LINE

    def less(self, points: float) -> "Setting":
        """Within something else, where a column cannot be broken."""
        return replace(self, room=max(self.room - points, self.size), column_breaks=False)


class Piece(NamedTuple):
    """Source, with an estimate of its size in points."""

    source: str = ""
    height: float = 0
    run: float = 0
    """The length of the words that are not yet broken into lines."""

    def depth(self, setting: Setting) -> float:
        return self.height + ceil(self.run / setting.room) * setting.line


def joined(pieces: Iterable[Piece]) -> Piece:
    sources, heights, runs = zip(Piece(), *pieces, strict=True)
    return Piece("".join(sources), sum(heights), sum(runs))


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def words(text: str) -> str:
    """Spaces at the ends stay markup, which typst drops at the end of a line or between blocks."""
    inner = text.strip(" ")
    if not inner:
        return text[:1]
    before = " " if text[0] == " " else ""
    after = " " if text[-1] == " " else ""
    return f"{before}#{string(inner)};{after}"


def call(function: str, *arguments: str) -> str:
    return f"#{function}({','.join(arguments)});"


def content(source: str) -> str:
    return f"[{source}]"


def array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item},' for item in items)})"


def points(length: float) -> str:
    return f"{length:.2f}pt"


def label(name: str) -> str:
    return f"label({string(name)})"
