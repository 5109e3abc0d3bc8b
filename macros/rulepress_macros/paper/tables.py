"""An HTML table as a node, with the width that each column needs."""

import re
from collections.abc import Callable
from dataclasses import replace

from bs4 import Tag

from rulepress_macros.paper.nodes import Cell, Extent, Node, Span, Table, solid, text_of
from rulepress_macros.paper.widths import extent_of

_MOST_SPANNED = 200
_ALIGNMENT = re.compile(r"text-align: *(left|center|right)")

Reduce = Callable[[Tag], list[Node]]


def table_node(table: Tag, label: str, reduce: Reduce, is_printed: Callable[[Tag], bool]) -> Table:
    def within(parent: Tag, *names: str) -> list[Tag]:
        tags = (child for child in parent.children if isinstance(child, Tag))
        return [tag for tag in tags if tag.name in names and is_printed(tag)]

    head = [row for part in within(table, "thead") for row in within(part, "tr")]
    body = [
        row
        for part in within(table, "tr", "tbody", "tfoot")
        for row in ([part] if part.name == "tr" else within(part, "tr"))
    ]
    tags = [within(row, "th", "td") for row in head + body]
    rows = _placed(tags, len(head), reduce, is_ours="rp-table" in table.get_attribute_list("class"))
    header_rows = len(head)
    if head and not any(solid(cell.children) for row in rows[:header_rows] for cell in row):
        # Markdown demands a header, so a table that has none is written with an empty one.
        rows = [
            [replace(cell, y=cell.y - header_rows) for cell in row] for row in rows[header_rows:]
        ]
        header_rows = 0
    if header_rows == 0 and len(rows) > 1:
        all_headers = not head and all(tag.name == "th" for tag in tags[0])
        header_rows = int(all_headers or (_is_bold(rows[0]) and not _is_bold(rows[1])))
    if any(cell.y + cell.down > header_rows for row in rows[:header_rows] for cell in row):
        header_rows = 0
    caption = [node for tag in within(table, "caption") for node in reduce(tag)]
    return Table(label, rows, header_rows, _columns(rows, header_rows), children=caption)


def _placed(rows: list[list[Tag]], head: int, reduce: Reduce, *, is_ours: bool) -> list[list[Cell]]:
    placed: list[list[Cell]] = []
    taken: set[tuple[int, int]] = set()
    for y, row in enumerate(rows):
        placed.append([])
        x = 0
        for tag in row:
            while (x, y) in taken:
                x += 1
            is_section = is_ours and tag.get("scope") == "rowgroup"
            across = 1 if is_section else _span(tag, "colspan")
            across = next((n for n in range(across) if (x + n, y) in taken), across)
            down = min(_span(tag, "rowspan"), (head if y < head else len(rows)) - y)
            taken |= {(x + right, y + below) for right in range(across) for below in range(down)}
            align = _alignment(tag, is_figure=is_ours and not is_section)
            placed[-1].append(Cell(x, y, across, down, align, is_section, children=reduce(tag)))
            x += across
    count = max((x + 1 for x, _ in taken), default=1)
    for y, cells in enumerate(placed):
        if cells and cells[0].is_section:
            cells[0].across = count
        else:
            cells += [Cell(x, y, 1, 1, "left") for x in range(count) if (x, y) not in taken]
            cells.sort(key=lambda cell: cell.x)
    return placed


def _span(tag: Tag, name: str) -> int:
    value = str(tag.get(name, "1"))
    return min(max(int(value), 1), _MOST_SPANNED) if value.isdecimal() else 1


def _alignment(tag: Tag, *, is_figure: bool) -> str:
    if stated := _ALIGNMENT.search(f"{tag.get('style')} text-align: {tag.get('align')}"):
        return stated[1]
    return "center" if is_figure and "rp-prose" not in tag.get_attribute_list("class") else "left"


def _is_bold(row: list[Cell]) -> bool:
    content = [node for cell in row for node in solid(cell.children)]
    return (
        len(content) > 1
        and all(isinstance(node, Span) and node.style == "bold" for node in content)
        and not text_of(row[0].children).isdecimal()
    )


def _columns(rows: list[list[Cell]], header_rows: int) -> list[Extent]:
    count = max((cell.x + cell.across for row in rows for cell in row), default=0)
    columns = [Extent(1, 1)] * count
    for cell in sorted((cell for row in rows for cell in row), key=lambda cell: cell.across):
        extent = extent_of(cell.children)
        spanned = range(cell.x, cell.x + cell.across)
        if cell.across > 1:
            lacking = max(0, extent.least - sum(columns[x].least for x in spanned)) / cell.across
            for x in spanned:
                least = columns[x].least + lacking
                columns[x] = Extent(least, max(least, columns[x].most), columns[x].total)
            continue
        column = columns[cell.x]
        # A heading may wrap, so that it does not widen a column of figures.
        most = extent.least if cell.y < header_rows < len(rows) else extent.most
        columns[cell.x] = Extent(
            max(column.least, extent.least), max(column.most, most), column.total + extent.total
        )
    return columns
