"""An HTML table as a node, with the width that each column needs."""

import re
from collections.abc import Callable
from dataclasses import replace

from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.tree import Element
from rulepress_macros.paper.nodes import Cell, Extent, Node, Span, Table, solid, text_of
from rulepress_macros.paper.widths import extent_of

_ALIGNMENT = re.compile(r"text-align: *(left|center|right)")

Reduce = Callable[[Element], list[Node]]


def table_node(
    table: Element, label: str, reduce: Reduce, is_printed: Callable[[Element], bool]
) -> Table:
    grid = Grid(table, is_printed)
    rows, header_rows = _rows(grid, reduce), grid.head
    if grid.head and not any(solid(cell.children) for row in rows[:header_rows] for cell in row):
        # Markdown demands a header, so a table that has none is written with an empty one.
        rows = [
            [replace(cell, y=cell.y - header_rows) for cell in row] for row in rows[header_rows:]
        ]
        header_rows = 0
    if header_rows == 0 and len(rows) > 1:
        all_headers = not grid.head and all(cell.element.tag == "th" for cell in grid.cells[0])
        header_rows = int(all_headers or (_is_bold(rows[0]) and not _is_bold(rows[1])))
    if any(cell.y + cell.down > header_rows for row in rows[:header_rows] for cell in row):
        header_rows = 0
    caption = [
        node
        for element in filter(is_printed, table.elements("caption"))
        for node in reduce(element)
    ]
    return Table(label, rows, header_rows, _columns(rows, header_rows), children=caption)


def _rows(grid: Grid, reduce: Reduce) -> list[list[Cell]]:
    """Each is filled out to the table's width."""
    is_ours = "rp-table" in grid.element.classes
    rows: list[list[Cell]] = []
    for y, cells in enumerate(grid.cells):
        if is_ours and len(cells) == 1 and cells[0].element.get("scope") == "rowgroup":
            title = reduce(cells[0].element)
            rows.append([Cell(0, y, grid.width, 1, "left", is_section=True, children=title)])
            continue
        row = [Cell(x, y, 1, 1, "left") for x in range(grid.width) if (y, x) not in grid.covering]
        for cell in cells:
            align = _alignment(cell.element, is_figure=is_ours)
            row.append(
                Cell(cell.column, y, cell.across, cell.down, align, children=reduce(cell.element))
            )
        rows.append(sorted(row, key=lambda cell: cell.x))
    return rows


def _alignment(element: Element, *, is_figure: bool) -> str:
    if stated := _ALIGNMENT.search(f"{element.get('style')} text-align: {element.get('align')}"):
        return stated[1]
    return "center" if is_figure and "rp-prose" not in element.classes else "left"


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
