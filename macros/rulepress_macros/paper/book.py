"""A book's pages: which chapters begin a page, which run on, and what stays together."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from statistics import median
from typing import NamedTuple

from rulepress_macros.paper import furniture
from rulepress_macros.paper.nodes import Block, ColumnBreak, Heading, Node, Table, solid, walk
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.source import MILLIMETRE, Piece, Setting, call, content, joined, string
from rulepress_macros.paper.table_writer import KEPT_WHOLE, is_too_wide
from rulepress_macros.paper.writer import Writer, labels_in

INDEXED_FROM = 20
"""Full-size pages of matter."""
_LEAST_TABLE_SIZE_IN_A_COLUMN = 8
_TOPIC_KEPT_WHOLE = 0.2  # of a column
_TALLEST_FLOAT = 0.7  # of a column
# Lengths in full-size pages, up to which a page of the site runs on from the one before.
_SHORT = 0.5
_SHORT_AMONG_SHORT = 2
_SHORT_AMONG_LONG = 0.3


@dataclass(frozen=True)
class Format:
    """A4 and US Letter share a text block, so that one source serves both."""

    measure: float
    columns: int
    setting: Setting
    """Of one column."""
    full_pages_to_a_page: float = 1

    @property
    def across(self) -> Setting:
        return replace(self.setting, room=self.measure, column_breaks=False)


FULL_SIZE = Format(
    176 * MILLIMETRE, 2, Setting(84.5 * MILLIMETRE, 241 * MILLIMETRE, 10.5, 9, 7, 0.35, True)
)
HALF_SIZE = Format(
    114 * MILLIMETRE, 1, Setting(114 * MILLIMETRE, 178 * MILLIMETRE, 9.5, 8.5, 7, 0.3), 0.57
)


class Text(NamedTuple):
    contents: str
    contents_lines: int
    body: str
    pictures: set[str]


class _Body(NamedTuple):
    piece: Piece
    is_wide: bool
    """Set across the page, for the sake of its tables."""
    length: float
    """In full-size pages."""


def writer_for(chapters: Sequence[Chapter], *others: str) -> Writer:
    """`others` are the labels that the contents and index lead to."""
    placed = [chapter for _, chapter in every(chapters)]
    labels, links = labels_in(node for one in placed for node in (*one.title, *one.body))
    labels |= {chapter.label for chapter in placed}
    linked = {name for link in links for name in link.labels} & labels
    return Writer(labels, linked | set(others))


class Book:
    def __init__(self, chapters: Sequence[Chapter], form: Format) -> None:
        self._chapters, self._format = chapters, form
        self._entries = furniture.index(chapters)
        indexed = (entry.label for entry in self._entries)
        self._writer = writer_for(chapters, *furniture.labels(chapters), *indexed)
        self._bodies = {one.label: self._body(one, depth) for depth, one in every(chapters)}
        self._source: list[str] = []
        self._waiting: list[tuple[bool, str]] = []
        self._ran_on: set[str] = set()
        self._head_at = 0
        self._opening = math.inf
        """How much of a page a section has filled since its title, if no chapter has begun."""

    def text(self) -> Text:
        for chapter in self._chapters:
            self._begin(chapter, 0)
        self._flush()
        lines = furniture.contents(self._chapters, self._ran_on)
        if sum(map(self._length, self._chapters)) >= INDEXED_FROM:
            lines = [*lines, furniture.Line(0, "Index", furniture.INDEX)]
            self._source.append(call("index", content(furniture.index_source(self._entries))))
        contents = furniture.contents_source(lines)
        return Text(contents, len(lines), "".join(self._source), self._writer.pictures)

    def _length(self, chapter: Chapter) -> float:
        return sum(self._bodies[one.label].length for _, one in every([chapter]))

    def _begin(self, chapter: Chapter, depth: int) -> None:
        """A title across the page. It begins one, unless its section has only just done so."""
        self._flush()
        if depth == 0 or self._opening > _SHORT_AMONG_LONG or chapter.spread:
            is_spread = chapter.spread and self._format.columns > 1  # or it fills more than two
            self._source.append(call("pagebreak", "weak:true", *['to:"even"'] * is_spread))
            self._head_at, self._opening = len(self._source), 0
            self._source.append("")
        self._source[self._head_at] = f"#set page(header:running-head({string(chapter.name)}));"
        style = "part" if chapter.chapters and depth == 0 else "chapter"
        self._source.append(self._title(style, chapter, depth).source)
        body = self._bodies[chapter.label]
        self._waiting += [(body.is_wide, body.piece.source)] if solid(chapter.body) else []
        self._opening += body.length if chapter.chapters else math.inf
        self._add_chapters_of(chapter, depth)

    def _add_chapters_of(self, section: Chapter, depth: int) -> None:
        lengths = [self._length(chapter) for chapter in section.chapters]
        mostly_short = median(lengths or [0]) <= _SHORT
        for chapter, length in zip(section.chapters, lengths, strict=True):
            longest = _SHORT_AMONG_SHORT if mostly_short else _SHORT_AMONG_LONG
            if length <= (1 if chapter.chapters else longest) and not chapter.spread:
                for inner_depth, one in every([chapter], depth + 1):
                    self._run_on(one, inner_depth)
            else:
                self._begin(chapter, depth + 1)

    def _run_on(self, chapter: Chapter, depth: int) -> None:
        title = self._title("subsection" if chapter.chapters else "entry", chapter, depth)
        body = self._bodies[chapter.label]
        piece = joined([title, body.piece])
        if solid(chapter.body) and not _breaks_column(chapter.body):
            piece = self._whole_if_under(KEPT_WHOLE, piece)
        self._waiting.append((body.is_wide, piece.source))
        self._ran_on.add(chapter.label)
        self._opening += body.length

    def _flush(self) -> None:
        for is_wide, run in groupby(self._waiting, lambda waiting: waiting[0]):
            source = "\n\n".join(source for _, source in run)
            in_columns = self._format.columns > 1 and not is_wide
            self._source.append(call("in-columns", content(source)) if in_columns else source)
        self._waiting.clear()

    def _title(self, style: str, chapter: Chapter, depth: int) -> Piece:
        writer, setting = self._writer, self._format.setting
        title = writer.anchor(chapter.label) + writer.write(chapter.title, setting).source
        return writer.title(style, depth + 1, title, setting)

    def _whole_if_under(self, share: float, piece: Piece) -> Piece:
        setting = self._format.setting
        if piece.depth(setting) > share * setting.height:
            return piece
        return piece._replace(source=call("whole", content(piece.source)))

    def _body(self, chapter: Chapter, depth: int) -> _Body:
        self._writer.depth = depth
        form = self._format
        piece = self._in_columns(chapter.body)
        is_wide = piece is None
        if piece is None:
            piece = joined(self._topic(topic, form.across) for topic in _topics(chapter.body))
        columns = 1 if is_wide else form.columns
        pages = (piece.depth(form.setting) + 2 * form.setting.line) / form.setting.height / columns
        return _Body(piece, is_wide, pages * form.full_pages_to_a_page)

    def _in_columns(self, nodes: list[Node]) -> Piece | None:
        """A few wide tables float to the foot of the page. None if there are more than a few."""
        form = self._format
        pieces, floating = [], 0.0
        for topic in _topics(nodes):
            if form.columns == 1 or not self._is_wide(topic):
                pieces.append(self._topic(topic, form.setting))
                continue
            for run in _wide_runs(topic, [self._is_wide([node]) for node in topic]):
                if not self._is_wide(run):
                    pieces.append(self._writer.write(run, form.setting))
                    continue
                wide = self._writer.write(run, form.across)
                if wide.height > _TALLEST_FLOAT * form.setting.height:
                    return None
                floating += wide.height * form.columns
                pieces.append(Piece(call("across", content(wide.source)), 2 * wide.height))
        piece = joined(pieces)
        is_mostly_text = piece.height - floating > max(floating, form.setting.height)
        return piece if is_mostly_text or not floating else None

    def _is_wide(self, nodes: list[Node]) -> bool:
        return is_too_wide(nodes, self._format.setting.room, _LEAST_TABLE_SIZE_IN_A_COLUMN)

    def _topic(self, nodes: list[Node], setting: Setting) -> Piece:
        """A short topic, such as a stat block, is not split."""
        piece = self._writer.write(_with_lead(nodes), setting)
        blocks = solid(nodes)
        is_titled = len(blocks) > 1 and isinstance(blocks[0], Heading)
        if is_titled and not isinstance(blocks[-1], Heading) and not _breaks_column(nodes):
            return self._whole_if_under(_TOPIC_KEPT_WHOLE, piece)
        return piece


def _breaks_column(nodes: list[Node]) -> bool:
    return any(isinstance(node, ColumnBreak) for node in walk(nodes))


def _topics(nodes: list[Node]) -> Iterator[list[Node]]:
    """Each heading, with what follows it."""
    topic: list[Node] = []
    for node in nodes:
        if isinstance(node, Heading | ColumnBreak) and not all(
            isinstance(earlier, Heading) for earlier in solid(topic)
        ):
            yield topic
            topic = []
        topic.append(node)
    yield topic


def _wide_runs(topic: list[Node], are_wide: list[bool]) -> list[list[Node]]:
    """A topic that is little but a wide table moves whole, with its heading."""
    if len(solid(topic)) - sum(are_wide) <= 2 and not _breaks_column(topic):
        return [topic]
    runs = groupby(zip(topic, are_wide, strict=True), lambda pair: pair[1])
    return [[node for node, _ in run] for _, run in runs]


def _with_lead(topic: list[Node]) -> list[Node]:
    """A heading and its one paragraph stay with the table that they introduce."""
    match solid(topic):
        case [Heading(), Block(style="paragraph") as lead, Table() | Block(style="division"), *_]:
            return [replace(lead, style="lead") if node is lead else node for node in topic]
    return topic
