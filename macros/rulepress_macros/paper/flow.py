"""A chapter's text in columns: what stays together, what spans the page, and where to break."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import NamedTuple

from rulepress_macros.paper.formats import Format
from rulepress_macros.paper.nodes import Block, ColumnBreak, Headline, Node, Table, solid, walk
from rulepress_macros.paper.source import Piece, Setting, call, content, joined
from rulepress_macros.paper.table_writer import is_too_wide
from rulepress_macros.paper.writer import Writer

_LEAST_TABLE_SIZE_IN_A_COLUMN = 8
_MOST_STACKED_HEADINGS = 3
# Shares of a column's height.
_TOPIC_KEPT_WHOLE = 0.2
_TOO_SHORT_FOR_A_PAGE = 0.33
_TALLEST_FLOAT = 0.7
_TALLEST_BALANCED = 0.8


class Passage(NamedTuple):
    """Text before which a column may end."""

    piece: Piece
    is_wide: bool = False
    """Set across the page, for the sake of its tables."""
    is_placed: bool = False
    """It has a column break or a float, so it is not to be balanced."""


@dataclass
class Flow:
    writer: Writer
    format: Format

    def passages(self, nodes: list[Node]) -> list[Passage]:
        topics = [topic for topic in _topics(nodes) if topic]
        if (found := self._in_columns(topics)) is not None:
            return found
        return [Passage(self._topic(topic, self.format.across), is_wide=True) for topic in topics]

    def length(self, passages: Sequence[Passage]) -> float:
        """In full-size pages."""
        form = self.format
        height = 2 * form.setting.line + sum(
            one.piece.depth(form.setting) * (form.columns if one.is_wide else 1) for one in passages
        )
        return height / form.setting.height / form.columns * form.share_of_full_page

    def whole_if_under(self, share: float, piece: Piece) -> Piece:
        setting = self.format.setting
        if piece.depth(setting) > share * setting.height:
            return piece
        return piece._replace(source=call("whole", content(piece.source)))

    def source(self, passages: Sequence[Passage]) -> str:
        """What stands under a title that spans the page."""
        found: list[str] = []
        for is_wide, group in groupby(passages, lambda passage: passage.is_wide):
            run = list(group)
            sources = [passage.piece.source for passage in run]
            if is_wide or self.format.columns == 1:
                found += sources
                continue
            if not found and (at := self._balancing_break(run)):
                sources.insert(at, call("colbreak"))
            found.append(call("in-columns", content("\n\n".join(sources))))
        return "\n\n".join(found)

    def _balancing_break(self, run: list[Passage]) -> int | None:
        """typst fills one column before it begins the next, which leaves a short text lopsided."""
        setting = self.format.setting
        depths = list(accumulate(passage.piece.depth(setting) for passage in run))
        breaks = [
            at
            for at, depth in enumerate(depths[:-1], 1)
            if 0.4 * depths[-1] <= depth <= _TALLEST_BALANCED * setting.height
        ]
        if any(passage.is_placed for passage in run):
            return None
        return min(breaks, key=lambda at: abs(depths[at - 1] - 0.55 * depths[-1]), default=None)

    def _in_columns(self, topics: list[list[Node]]) -> list[Passage] | None:
        """A few wide tables float to the foot of the page. None if they are most of the chapter."""
        form = self.format
        found, floating = [], 0.0
        runs = [run for topic in topics for run in self._parted(topic)]
        for run in runs:
            if not self._is_wide(run):
                piece = self._closing(run) if run is runs[-1] else self._topic(run, form.setting)
                found.append(Passage(piece, is_placed=_breaks_column(run)))
                continue
            wide = self.writer.write(run, form.across)
            if wide.height > _TALLEST_FLOAT * form.setting.height:
                return None
            floating += wide.height * form.columns
            piece = Piece(call("across", content(wide.source)), wide.height * form.columns)
            found.append(Passage(piece, is_placed=True))
        text = joined(passage.piece for passage in found).height - floating
        return found if not floating or text > max(floating, form.setting.height) else None

    def _closing(self, topic: list[Node]) -> Piece:
        """A chapter's last few lines may begin a column, but are not worth a page of their own."""
        setting = self.format.setting
        if setting.column_breaks and topic and isinstance(topic[0], ColumnBreak):
            piece = self._topic(topic[1:], setting)
            if piece.depth(setting) < _TOO_SHORT_FOR_A_PAGE * setting.height:
                return piece._replace(source=call("leave-first-column") + piece.source)
        return self._topic(topic, setting)

    def _parted(self, topic: list[Node]) -> list[list[Node]]:
        """Wide tables apart from text. A topic that is little else moves with its heading."""
        runs = [list(run) for _, run in groupby(topic, lambda node: self._is_wide([node]))]
        narrow = [node for run in runs if not self._is_wide(run) for node in solid(run)]
        return [topic] if len(narrow) <= 2 and not _breaks_column(topic) else runs

    def _is_wide(self, nodes: list[Node]) -> bool:
        room = self.format.setting.room
        return self.format.columns > 1 and is_too_wide(nodes, room, _LEAST_TABLE_SIZE_IN_A_COLUMN)

    def _topic(self, nodes: list[Node], setting: Setting) -> Piece:
        """A short topic, such as a stat block, is not split."""
        piece = self.writer.write(_with_lead(_unstuck(nodes)), setting)
        blocks = solid(nodes)
        is_titled = len(blocks) > 1 and isinstance(blocks[0], Headline)
        if is_titled and not isinstance(blocks[-1], Headline) and not _breaks_column(nodes):
            return self.whole_if_under(_TOPIC_KEPT_WHOLE, piece)
        return piece


def _breaks_column(nodes: list[Node]) -> bool:
    return any(isinstance(node, ColumnBreak) for node in walk(nodes))


def _topics(nodes: list[Node]) -> Iterator[list[Node]]:
    """Each heading, with what follows it."""
    topic: list[Node] = []
    for node in nodes:
        if isinstance(node, Headline | ColumnBreak) and not all(
            isinstance(earlier, Headline | ColumnBreak) for earlier in solid(topic)
        ):
            yield topic
            topic = []
        topic.append(node)
    yield topic


def _unstuck(topic: list[Node]) -> list[Node]:
    """A long run of headings is a list, which must be free to break."""
    if sum(isinstance(node, Headline) for node in topic) <= _MOST_STACKED_HEADINGS:
        return topic
    return [
        replace(node, is_sticky=False) if isinstance(node, Headline) else node for node in topic
    ]


def _with_lead(topic: list[Node]) -> list[Node]:
    """A heading and its one paragraph stay with the table that they introduce."""
    match [node for node in solid(topic) if not isinstance(node, ColumnBreak)]:
        case [
            Headline(),
            Block(style="paragraph") as lead,
            Table() | Block(style="division" | "boxed"),
            *_,
        ]:
            return [replace(lead, style="lead") if node is lead else node for node in topic]
    return topic
