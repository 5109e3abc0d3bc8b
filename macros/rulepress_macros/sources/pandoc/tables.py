"""A table as pipes, or as HTML where it has merged cells."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rulepress_macros.sources.editing.writing import html_cell, html_table, pipe_table
from rulepress_macros.sources.pandoc.inlines import Inlines
from rulepress_macros.sources.pandoc.tree import (
    PARAGRAPHS,
    Node,
    callout,
    holds,
    is_bold,
    node,
    text,
    walk,
    without_bold,
    words,
)

_RULES = {"AlignCenter": ":-:", "AlignRight": "--:"}
_DICE = re.compile(r"\d*[^\W\d]{1,2}(?:\d+|%)")  # in any language, as d6, 2W6 or k100
_FIGURES = re.compile(r"[\W\d]*\d[\W\d]*")
_LONGEST_TITLE = 80


class Cell(NamedTuple):
    blocks: list[Node]
    down: int
    across: int


class Table:
    def __init__(self, table: Node) -> None:
        _, (_, self.caption), columns, (_, head), bodies, (_, foot) = table["c"]
        self._rules = [_RULES.get(alignment["t"], "--") for alignment, _ in columns]
        body = [row for _, _, heads, rows in bodies for row in (*heads, *rows)]
        self.rows = [_cells(row) for row in (*head, *body, *foot)]
        self._stated_head = len(head)
        self._cells = [cell for row in self.rows for cell in row]

    def as_layout(self) -> list[Node] | None:
        """What it holds, if it is only there to box that in or to set it side by side."""
        blocks = [block for cell in self._cells for block in cell.blocks]
        if len(self._cells) == 1:
            return _boxed(blocks) if blocks else []
        if not blocks or (len(self.rows) == 1 and holds(blocks, "Table", "Header")):
            return blocks
        return None

    def written(self, markdown: Inlines, html: Inlines, write: Callable[[list[Node]], str]) -> str:
        head = self._head()
        without_bold([cell.blocks for row in self.rows[:head] for cell in row])
        if any(cell.down * cell.across > 1 or holds(cell.blocks, "Table") for cell in self._cells):
            return "\n".join(self._html(head, html, write))
        rows = [
            [markdown.line(_inlines(cell.blocks)).replace("|", "\\|") for cell in row]
            for row in self.rows
        ]
        width = max(map(len, rows))
        header = rows.pop(0) if head else []
        filled = [row + [""] * (width - len(row)) for row in (header, *rows)]
        return "\n".join(pipe_table(filled, [*self._rules, *["--"] * width][:width]))

    def _head(self) -> int:
        """How many rows name the columns. Word marks nearly every first row as a header."""
        if len(self.rows) < 2 or not self.rows[0]:
            return 0
        first, second = ([words(cell.blocks) for cell in row] or [""] for row in self.rows[:2])
        if _is_bold(self.rows[0]) and not all(map(_is_bold, self.rows[1:])):
            count = max(self._stated_head, 1)
        elif _FIGURES.fullmatch(first[0]) and _FIGURES.fullmatch(second[0]):
            count = 0
        elif all(_is_bold(row[:1]) and not _is_bold(row) for row in self.rows[:2]):
            count = 0  # its labels run down the side
        else:
            tops_figures = not any(map(_FIGURES.fullmatch, first)) and any(
                2 * sum(bool(_FIGURES.fullmatch(words(one.blocks))) for one in column) > len(column)
                for column in zip(*self.rows[1:], strict=False)
            )
            count = self._stated_head or int(tops_figures or bool(_DICE.fullmatch(first[0])))
        if count == 1 and len(first) < len(second) and _is_bold(self.rows[1]):
            count = 2
        # No cell can reach from the header into the body.
        for number, row in enumerate(self.rows):
            if number < count:
                count = max([count, *(number + cell.down for cell in row)])
        return count if count < len(self.rows) else 0

    def _html(self, head: int, html: Inlines, write: Callable[[list[Node]], str]) -> Iterator[str]:
        def written(cell: Cell, tag: str) -> str:
            if holds(cell.blocks, "Note", "Table"):  # Markdown works between empty lines
                return html_cell(tag, f"\n\n{write(cell.blocks)}\n\n", cell.down, cell.across)
            return html_cell(tag, html.line(_inlines(cell.blocks)), cell.down, cell.across)

        return html_table(self.rows, head, written)


def _cells(row: list[Any]) -> list[Cell]:
    return [Cell(blocks, down, across) for _, _, down, across, blocks in row[1]]


def _is_bold(row: list[Cell]) -> bool:
    filled = [_inlines(cell.blocks) for cell in row if any(map(str.isalnum, words(cell.blocks)))]
    return bool(filled) and all(map(is_bold, filled))


def _boxed(blocks: list[Node]) -> list[Node]:
    first, *rest = blocks
    headings = sum(block["t"] == "Header" for block in blocks)
    if headings > 1 or (not rest and first["t"] in ("Header", "Table")):
        return blocks
    title = _inlines([first]) if first["t"] in ("Header", *PARAGRAPHS) else []
    is_plain = not holds(title, "Note", "Image", "Link", "LineBreak")
    is_linked_to = any(one["t"] == "Span" and one["c"][0][0] for one in walk(title))
    is_title = is_bold(title) and len(words(title)) <= _LONGEST_TITLE
    if rest and is_title and is_plain and not is_linked_to:
        return [callout("note", [text(words(title))], rest)]
    return [node("BlockQuote", blocks)]


def _inlines(blocks: list[Node]) -> list[Node]:
    """A cell's paragraphs and items, each on a line."""
    return [one for line in _lines(blocks) for one in ({"t": "LineBreak"}, *line)][1:]


def _lines(blocks: list[Node]) -> Iterator[list[Node]]:
    for block in blocks:
        contents = block.get("c", [])
        match block["t"]:
            case "Para" | "Plain":
                yield contents
            case "Header":
                yield [node("Span", [contents[1], [node("Strong", contents[2])]])]
            case "LineBlock":
                yield from contents
            case "CodeBlock":
                yield from ([node("Code", [contents[0], one])] for one in contents[1].split("\n"))
            case "RawBlock":
                yield [node("RawInline", contents)]
            case "BulletList":
                yield from ([text("• "), *_inlines(item)] for item in contents)
            case "OrderedList":
                for number, item in enumerate(contents[1], contents[0][0]):
                    yield [text(f"{number}. "), *_inlines(item)]
            case "DefinitionList":
                for term, meanings in contents:
                    yield from ([node("Strong", term)], *map(_inlines, meanings))
            case "BlockQuote":
                yield from _lines(contents)
            case "Div":
                yield [node("Span", [contents[0], _inlines(contents[1])])]
            case "Figure":
                yield from _lines(contents[2] + contents[1][1])
