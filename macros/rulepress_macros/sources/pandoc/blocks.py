"""Pandoc's blocks as our Markdown."""

import re
import textwrap
from collections.abc import Iterator

from rulepress_macros.sources.editing.escaping import as_paragraph, fence_for
from rulepress_macros.sources.editing.writing import callout
from rulepress_macros.sources.pandoc.inlines import BREAK, RAW, Inlines, anchor
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.pandoc.tables import Table
from rulepress_macros.sources.pandoc.tree import (
    CALLOUT,
    PARAGRAPHS,
    Node,
    node,
    without_bold,
    words,
)

_LISTS = ("BulletList", "OrderedList")
_LETTERED = ("LowerAlpha", "UpperAlpha", "LowerRoman", "UpperRoman")


class Writer:
    def __init__(self, pictures: Pictures | None) -> None:
        self._notes: list[list[Node]] = []
        self._markdown = Inlines(pictures, self._note, is_html=False)
        self._html = Inlines(pictures, self._note, is_html=True)
        self.has_lettered_lists = False

    @property
    def raw_formats(self) -> set[str]:
        """Those that were left out."""
        return self._markdown.raw_formats | self._html.raw_formats

    def page(self, blocks: list[Node]) -> str:
        parts = [self._blocks(blocks)]
        for number, note in enumerate(self._notes, 1):
            parts.append(_hanging(f"[^{number}]: ", self._blocks(note), 4))
        return "\n\n".join(parts) + "\n"

    def _note(self, blocks: list[Node]) -> str:
        self._notes.append(blocks)
        return f"[^{len(self._notes)}]"

    def _blocks(self, blocks: list[Node], between: str = "\n\n") -> str:
        parts: list[str] = []
        last, is_other = "", False
        for block in _unwrapped(blocks):
            kind = block["t"]
            # Two lists in a row would be read as one, unless their marks differ.
            other = kind == last == "OrderedList" and not is_other
            if written := self._list(block, other) if kind in _LISTS else self._block(block):
                parts.append(written)
                last, is_other = kind, other
        return between.join(parts)

    def _block(self, block: Node) -> str:
        contents = block.get("c", [])
        match block["t"]:
            case "Para" | "Plain":
                return as_paragraph(self._markdown.lines(contents)).replace(BREAK, "  \n")
            case "LineBlock":
                lines = [one for line in contents for one in (*line, {"t": "LineBreak"})]
                return self._block(node("Para", lines))
            case "Header":
                return self._heading(contents[0], contents[1][0], contents[2])
            case "CodeBlock":
                (_, classes, _), code = contents
                language = next((one for one in classes if re.fullmatch(r"[\w+-]+", one)), "")
                return f"{fence_for(code, 3)}{language}\n{code}\n{fence_for(code, 3)}"
            case "RawBlock" if contents[0] in RAW:
                return str(contents[1]).strip("\n")
            case "RawBlock":
                self._markdown.raw_formats.add(contents[0])
            case "BlockQuote":
                return _quoted(self._blocks(contents))
            case "HorizontalRule":
                return "***"
            case "DefinitionList":
                return "\n\n".join(self._definition(*one) for one in contents)
            case "Table":
                return self._table(Table(block))
            case "Div":
                settings, (title, *inside) = dict(contents[0][2]), contents[1]
                named = self._markdown.line(title["c"])
                return callout(settings["kind"], named, self._blocks(inside), settings["fold"])
        return ""

    def _heading(self, level: int, name: str, inlines: list[Node]) -> str:
        without_bold(inlines)
        if [one["t"] for one in inlines if words(one)] == ["Emph"]:
            inlines = [part for one in inlines for part in (one["c"] if words(one) else [one])]
        # A picture that floats beside a heading is stored within it.
        pictures = [one for one in inlines if one["t"] == "Image"] if words(inlines) else []
        if pictures:
            heading = self._heading(level, name, [one for one in inlines if one not in pictures])
            return f"{heading}\n\n{self._markdown.line(pictures)}"
        title = re.sub(r"(?<= )#+$", r"\\\g<0>", self._markdown.lines(inlines).replace(BREAK, " "))
        if not title:
            return anchor(name)
        return f"{'#' * min(level, 6)} {title}{f' {{ #{name} }}' * bool(name)}"

    def _list(self, block: Node, is_other: bool) -> str:
        if block["t"] == "BulletList":
            items = block["c"]
            marks = ["- "] * len(items)
        else:
            (start, style, _), items = block["c"]
            self.has_lettered_lists |= style["t"] in _LETTERED
            marks = [f"{start + step}{')' if is_other else '.'} " for step in range(len(items))]
        is_tight = all(map(_is_tight, items))
        between = "\n" if is_tight else "\n\n"
        return between.join(
            _hanging(mark, self._blocks(item, between), len(mark))
            for mark, item in zip(marks, items, strict=True)
        )

    def _definition(self, term: list[Node], meanings: list[list[Node]]) -> str:
        written = (_hanging(":   ", self._blocks(meaning), 4) for meaning in meanings)
        return "\n".join([as_paragraph(self._markdown.line(term)), *written])

    def _table(self, table: Table) -> str:
        caption, layout = self._blocks(table.caption), table.as_layout()
        if layout is None:
            return f"{caption}\n\n{table.written(self._markdown, self._html, self._blocks)}".strip()
        return f"{caption}\n\n{self._blocks(layout)}".strip()


def _unwrapped(blocks: list[Node]) -> Iterator[Node]:
    for block in blocks:
        kind, contents = block["t"], block.get("c", [])
        if kind in ("Div", "Figure", "Table", "CodeBlock") and contents[0][0]:
            yield node("RawBlock", ["html", anchor(contents[0][0])])
        if kind == "Figure":
            yield from _unwrapped(contents[2] + contents[1][1])
        elif kind == "Div" and CALLOUT not in contents[0][1]:
            yield from _unwrapped(contents[1])
        else:
            yield block


def _is_tight(item: list[Node]) -> bool:
    """Only a list that starts at 1 can follow a line of text directly."""
    return not item or (
        item[0]["t"] in PARAGRAPHS
        and len(item) <= 2
        and all(
            one["t"] == "BulletList" or (one["t"] == "OrderedList" and one["c"][0][0] == 1)
            for one in item[1:]
        )
    )


def _hanging(mark: str, markdown: str, indent: int) -> str:
    return (mark + textwrap.indent(markdown, " " * indent)[indent:]).rstrip()


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n") if markdown)
