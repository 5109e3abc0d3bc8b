"""A short book, whose chapters all run on."""

from collections.abc import Sequence
from dataclasses import replace

from rulepress_macros.paper.flow import Flow, Passage
from rulepress_macros.paper.formats import Format
from rulepress_macros.paper.nodes import ColumnBreak
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.pagination import Text
from rulepress_macros.paper.source import Piece, joined
from rulepress_macros.paper.writer import writer_for

MOST_PAGES = 4
"""Of text at full size: what two sheets of paper hold."""
_OPENING_KEPT_WHOLE = 0.55  # of a column


def text(chapters: Sequence[Chapter], form: Format) -> Text:
    """An author's column breaks were placed for other pages than these, and are passed over."""
    writer = replace(writer_for(chapters), marks_absent_rulings=False)
    flow = Flow(writer, replace(form, setting=replace(form.setting, column_breaks=False)))
    passages: list[Passage] = []
    titles: list[Piece] = []
    for depth, chapter in every(chapters):
        writer.depth = depth
        style = "entry" if depth else "subsection"
        titles.append(writer.title_of(chapter, style, depth + 1, form.setting))
        body = [node for node in chapter.body if not isinstance(node, ColumnBreak)]
        for passage in flow.passages(body):
            piece = joined([*titles, passage.piece])
            if titles and not passage.is_placed:
                piece = flow.whole_if_under(_OPENING_KEPT_WHOLE, piece)
            passages.append(passage._replace(piece=piece))
            titles.clear()
    passages += map(Passage, titles)
    return Text("", 0, flow.source(passages), writer.pictures)
