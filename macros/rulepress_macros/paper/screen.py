"""The GM screen: the ways to set it, best first, until one fits the page."""

from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.paper.nodes import ColumnBreak, walk
from rulepress_macros.paper.outline import Chapter
from rulepress_macros.paper.source import MILLIMETRE, Setting
from rulepress_macros.paper.table_writer import is_too_wide
from rulepress_macros.paper.writer import writer_for

SIZES = (9.0, 8.0)
_MARGIN = 10 * MILLIMETRE
_GUTTER = 6 * MILLIMETRE
_PAPERS = {"a4": (297 * MILLIMETRE, 210 * MILLIMETRE), "letter": (792, 612)}


class Layout(NamedTuple):
    columns: int
    size: float
    body: str
    pictures: dict[str, float]


def layouts(chapter: Chapter, paper: str) -> Iterator[Layout]:
    """The author's column breaks are kept if they can be, but never at the cost of a page."""
    width, height = (side - 2 * _MARGIN for side in _PAPERS[paper])
    breaks = sum(isinstance(node, ColumnBreak) for node in walk(chapter.body))
    for columns in (3, 2, 1):
        room = (width + _GUTTER) / columns - _GUTTER
        if columns > 1 and is_too_wide(chapter.body, room, SIZES[-1]):
            continue
        for keeps_breaks in (True, False) if 0 < breaks < columns else (False,):
            for size in SIZES:
                setting = Setting(room, height, size, size, SIZES[-1], 0.27, keeps_breaks)
                writer = writer_for([chapter])
                body = writer.title_of(chapter, "chapter", 1, setting).source
                body += writer.write(chapter.body, setting).source
                yield Layout(columns, size, body, writer.pictures)
