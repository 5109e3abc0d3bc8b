"""A book's contents."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from rulepress_macros.paper.nodes import Headline, text_of, walk
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.source import call, label, string
from rulepress_macros.paper.widths import breakable

_MOST_TOPICS_LISTED = 28
_MOST_CHAPTERS_LISTED = 110
_LONGEST_RUNS_LISTED = (_MOST_CHAPTERS_LISTED, 40, 8, 0)


class Line(NamedTuple):
    depth: int
    name: str
    label: str


def lines_of(chapters: Sequence[Chapter], run_on: Set[str]) -> list[Line]:
    """A short book lists its topics too, and a long one leaves its bestiary to the index."""
    placed = list(every(chapters))
    lines = [line for depth, chapter in placed for line in _lines(chapter, depth)]
    if max(len(lines) - len(placed), len(placed)) <= _MOST_TOPICS_LISTED:
        return lines
    runs = [
        {one.label for one in siblings if not one.chapters} & run_on
        for siblings in (chapters, *(section.chapters for _, section in placed))
    ]
    for longest in _LONGEST_RUNS_LISTED:
        unlisted = {label for run in runs if len(run) > longest for label in run}
        if len(placed) - len(unlisted) <= _MOST_CHAPTERS_LISTED:
            break
    return [Line(depth, one.name, one.label) for depth, one in placed if one.label not in unlisted]


def labels(chapters: Sequence[Chapter]) -> list[str]:
    """Whatever the contents could lead to."""
    return [line.label for depth, one in every(chapters) for line in _lines(one, depth)]


def _lines(chapter: Chapter, depth: int) -> Iterator[Line]:
    yield Line(depth, chapter.name, chapter.label)
    for node in walk(chapter.body):
        if isinstance(node, Headline) and node.level <= 2 and not node.is_copy:
            yield Line(depth + 1, text_of(node.children), node.label)


def source(lines: Sequence[Line]) -> str:
    return "".join(
        call("contents-line", str(depth), label(target), string(breakable(name)))
        for depth, name, target in lines
    )
