"""A book's pages: which chapters begin a page, and which run on."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from rulepress_macros.paper import contents, index
from rulepress_macros.paper.flow import Flow, Passage
from rulepress_macros.paper.formats import Format
from rulepress_macros.paper.nodes import solid
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.source import Piece, call, content, joined, string
from rulepress_macros.paper.table_writer import KEPT_WHOLE
from rulepress_macros.paper.writer import writer_for

_FEW_CHAPTERS = 12
# Lengths in full-size pages.
_INDEXED_FROM = 20
_SHORT = 0.5
_RUNS_ON_AMONG_SHORT = 2
_RUNS_ON_AMONG_LONG = 0.3
_SECTION_RUNS_ON = 1
_BARE_OPENING = 0.3


class Text(NamedTuple):
    contents: str
    contents_lines: int
    body: str
    pictures: dict[str, float]


class Pagination:
    def __init__(self, chapters: Sequence[Chapter], form: Format) -> None:
        self._chapters, self._format = chapters, form
        self._entries = index.entries_of(chapters)
        indexed = (entry.label for entry in self._entries)
        self._writer = writer_for(chapters, *contents.labels(chapters), *indexed)
        self._flow = Flow(self._writer, form)
        self._bodies: dict[str, list[Passage]] = {}
        for depth, chapter in every(chapters):
            self._writer.depth = depth
            self._bodies[chapter.label] = self._flow.passages(chapter.body)
        self._source: list[str] = []
        self._waiting: list[Passage] = []
        self._ran_on: set[str] = set()
        self._opening = math.inf
        """How much of a page a section has filled since its title, if no chapter has begun."""

    @property
    def length(self) -> float:
        """Of the text alone, in full-size pages."""
        return sum(map(self._length, self._chapters))

    def text(self) -> Text:
        loose = [self._length(one) for one in self._chapters if not one.chapters]
        # A book with no sections and a page for each monster is one long section.
        is_flat = len(loose) > _FEW_CHAPTERS and median(loose) <= _SHORT
        last = None
        for chapter in self._chapters:
            follows_page = last is not None and not (last.chapters or chapter.chapters)
            if is_flat and follows_page and self._length(chapter) <= _SHORT and not chapter.spread:
                self._run_on(chapter, 0)
            else:
                self._begin(chapter, 0)
            last = chapter
        self._flush()
        lines = contents.lines_of(self._chapters, self._ran_on)
        if self.length >= _INDEXED_FROM:
            lines = [*lines, contents.Line(0, "Index", index.LABEL)]
            self._source.append(call("index", content(index.source(self._entries))))
        return Text(
            contents.source(lines), len(lines), "".join(self._source), self._writer.pictures
        )

    def _length(self, chapter: Chapter) -> float:
        return sum(self._flow.length(self._bodies[one.label]) for _, one in every([chapter]))

    def _begin(self, chapter: Chapter, depth: int) -> None:
        """A title across the page. It begins one, unless its section has only just done so."""
        self._flush()
        style = "part" if chapter.chapters and depth == 0 else "chapter"
        if depth == 0 or self._opening > _BARE_OPENING or chapter.spread:
            self._opening = 0
            is_first = chapter is self._chapters[0]
            is_half_size = self._format.columns == 1
            if is_half_size and style == "chapter" and not (is_first or chapter.spread):
                style = "chapter-where-room"
            else:
                # At half size a chapter outgrows its spread, so a blank page would buy nothing.
                side = ['to:"even"'] if chapter.spread and not is_half_size else []
                self._source.append(call("pagebreak", "weak:true", *side))
            if is_first:
                self._source.append("#set page(header:chapter-head);")
        self._source.append(self._title(style, chapter, depth).source)
        self._source.append(call("name-pages", string(chapter.name)))
        body = self._bodies[chapter.label]
        self._waiting += body
        self._opening += self._flow.length(body) if chapter.chapters else math.inf
        self._add_chapters_of(chapter, depth)

    def _add_chapters_of(self, section: Chapter, depth: int) -> None:
        lengths = [self._length(chapter) for chapter in section.chapters]
        longest = _RUNS_ON_AMONG_SHORT if median(lengths or [0]) <= _SHORT else _RUNS_ON_AMONG_LONG
        for chapter, length in zip(section.chapters, lengths, strict=True):
            if length <= (_SECTION_RUNS_ON if chapter.chapters else longest) and not chapter.spread:
                for inner_depth, one in every([chapter], depth + 1):
                    self._run_on(one, inner_depth)
            else:
                self._begin(chapter, depth + 1)

    def _run_on(self, chapter: Chapter, depth: int) -> None:
        title = self._title("subsection" if chapter.chapters else "entry", chapter, depth)
        body = self._bodies[chapter.label]
        piece = joined([title, *(passage.piece for passage in body)])
        is_placed = any(passage.is_placed for passage in body)
        if solid(chapter.body) and not is_placed:
            piece = self._flow.whole_if_under(KEPT_WHOLE, piece)
        self._waiting.append(Passage(piece, any(passage.is_wide for passage in body), is_placed))
        self._ran_on.add(chapter.label)
        self._opening += self._flow.length(body)

    def _flush(self) -> None:
        self._source.append(self._flow.source(self._waiting))
        self._waiting.clear()

    def _title(self, style: str, chapter: Chapter, depth: int) -> Piece:
        return self._writer.title_of(chapter, style, depth + 1, self._format.setting)
