"""A table as typst source: never clipped, folded if long and narrow, and split if too wide."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from math import ceil

from rulepress_macros.paper import column_widths
from rulepress_macros.paper.nodes import Cell, Node, Picture, Table, walk
from rulepress_macros.paper.source import (
    MILLIMETRE,
    Piece,
    Setting,
    array,
    call,
    content,
    joined,
    points,
    words,
)

KEPT_WHOLE = 0.4
"""Whatever is estimated at less than this share of a column is not broken across two."""
_TABLE_KEPT_WHOLE = 0.55
_ROW_KEPT_WHOLE = 0.2
_RUN_KEPT_WHOLE = 0.33
_FEWEST_BESIDE_A_BREAK = 4  # rows
_LONG_TABLE = 20  # rows
_FEWEST_IN_A_FOLD = 10
_MOST_ABREAST = 6
_GUTTER = 3 * MILLIMETRE
_MANY_COLUMNS = 12
_NARROWEST_CHART = 70 * MILLIMETRE

Write = Callable[[Iterable[Node], Setting], Piece]


def is_too_wide(nodes: Iterable[Node], room: float, size: float) -> bool:
    """Whether any table or chart among these nodes needs more than `room`."""
    return any(
        (isinstance(node, Table) and column_widths.needed(node.columns) * size > room)
        or (isinstance(node, Picture) and node.is_chart and room < _NARROWEST_CHART)
        for node in walk(nodes)
    )


def write_table(table: Table, write: Write, setting: Setting) -> Piece:
    caption = write(table.children, setting).source
    pieces = []
    for index, chosen in enumerate(
        column_widths.split(table.columns, setting.room / setting.smallest)
    ):
        part = _Part(_with_columns(table, chosen), write)
        grid = part.folded(setting) or part.rows(0, len(part.body), setting)
        title = caption and call("caption", content(caption + words(" (continued)" * bool(index))))
        height = grid.height + setting.line * (2 if caption else 1)
        breakable = str(height > _TABLE_KEPT_WHOLE * setting.height).lower()
        source = call("tabular", f"breakable:{breakable}", content(title + grid.source))
        pieces.append(Piece(source, height))
    return joined(pieces)


def abreast(
    count: int,
    width: float,
    line: float,
    write: Callable[[int, int, Setting], Piece],
    setting: Setting,
) -> Piece:
    """`count` short lines, read down and then across, in bands that each fit a column."""
    across = min(_fitting_abreast(width, setting), count // _FEWEST_IN_A_FOLD)
    if across < 2:
        return write(0, count, setting)
    bands = ceil(count / across * line / (0.7 * setting.height))
    down = ceil(count / bands / across)
    narrow = setting.less(setting.room - (setting.room + _GUTTER) / across + _GUTTER)
    folds = [write(first, min(first + down, count), narrow) for first in range(0, count, down)]
    options = (f"columns:{array(['1fr'] * across)}", f"gutter:{points(_GUTTER)}")
    return joined(
        Piece(
            call("folds", *options, *(content(fold.source) for fold in folds[at : at + across])),
            folds[at].height,
        )
        for at in range(0, len(folds), across)
    )


def _fitting_abreast(width: float, setting: Setting) -> int:
    return min(int((setting.room + _GUTTER) / (width + _GUTTER)), _MOST_ABREAST)


def _with_columns(table: Table, chosen: Sequence[int]) -> Table:
    if len(chosen) == len(table.columns):
        return table
    rows: list[list[Cell]] = []
    for row in table.rows:
        rows.append([])
        for cell in row:
            covered = [at for at, x in enumerate(chosen) if cell.x <= x < cell.x + cell.across]
            if covered:
                rows[-1].append(replace(cell, x=covered[0], across=len(covered)))
    return replace(table, rows=rows, columns=[table.columns[x] for x in chosen])


def _is_section(row: list[Cell]) -> bool:
    return bool(row) and row[0].is_section


@dataclass
class _Part:
    table: Table
    write: Write

    @property
    def head(self) -> list[list[Cell]]:
        return self.table.rows[: self.table.header_rows]

    @property
    def body(self) -> list[list[Cell]]:
        return self.table.rows[self.table.header_rows :]

    def folded(self, setting: Setting) -> Piece | None:
        body = self.body
        if len(body) < _LONG_TABLE or any(
            cell.is_section or cell.down > 1 for row in body for cell in row
        ):
            return None
        width = sum(column.most for column in self.table.columns) * setting.table_size
        line = setting.table_size * (0.7 + 2 * setting.padding)
        return abreast(len(body), width, line, self.rows, setting)

    def rows(self, first: int, last: int, setting: Setting) -> Piece:
        """The header and some of the body, in type as large as will fit."""
        columns = self.table.columns
        size = min(setting.table_size, setting.room / column_widths.needed(columns))
        size = max(size, min(setting.smallest, setting.room / sum(one.least for one in columns)))
        widths = [width * size for width in column_widths.share(columns, setting.room / size)]
        padding = 0.22 if len(columns) > _MANY_COLUMNS else setting.padding
        aligns = [
            next((cell.align for cell in self.table.rows[-1] if cell.x == x), "left")
            for x in range(len(columns))
        ]
        grid = _Cells(self.write, replace(setting, size=size, padding=padding), widths, aligns)
        head = [grid.row(row, is_head=True) for row in self.head]
        body = self.body[first:last]
        rows = [grid.row(row) for row in body]
        height = joined(head + rows).height
        sizes = [f"{width:.2f}fr" for width in widths]
        ties = [""] * len(body)
        if height > KEPT_WHOLE * setting.height:
            # typst keeps rows together only for a cell that spans them: these have no width.
            sizes.append("0pt")
            ties = list(grid.ties(body, rows))
            head = [row._replace(source=f"{row.source}[],") for row in head]
        cells = [
            f"table.header(level:2,{piece.source}{tie}),"
            if _is_section(row)
            else piece.source + tie
            for row, piece, tie in zip(body, rows, ties, strict=True)
        ]
        if head:
            header = joined(head)
            is_short = header.height < _ROW_KEPT_WHOLE * setting.height
            cells.insert(0, f"headings({header.source})," if is_short else header.source)
        options = (
            points(size),
            f"{padding}em",
            f"columns:{array(sizes)}",
            f"align:{array(f'{align}+{grid.vertical(rows)}' for align in aligns)}",
        )
        return Piece(call("ruled", *options, "".join(cells)), height)


@dataclass
class _Cells:
    write: Write
    setting: Setting
    widths: list[float]
    aligns: list[str]

    def __post_init__(self) -> None:
        self._settings = [self._within(width) for width in self.widths]

    def _within(self, width: float) -> Setting:
        return self.setting.less(self.setting.room - width + 0.6 * self.setting.size)

    def vertical(self, rows: list[Piece]) -> str:
        """Figures are centred on a row of two lines, but a paragraph's number is at its top."""
        is_deep = any(row.height > 3 * self.setting.line for row in rows)
        return "top" if is_deep else "horizon"

    def ties(self, rows: list[list[Cell]], pieces: list[Piece]) -> Iterator[str]:
        """A last cell for each row, which ties it to those that it must not be parted from."""
        for is_section, run in groupby(
            zip(rows, pieces, strict=True), lambda one: _is_section(one[0])
        ):
            heights = [piece.height for _, piece in run]
            for count in [1] * len(heights) if is_section else self._unbroken(heights):
                yield f"table.cell(rowspan:{count},breakable:false,[])," if count > 1 else "[],"
                yield from [""] * (count - 1)

    def _unbroken(self, heights: list[float]) -> list[int]:
        """A short run of rows stays whole, and a long one leaves no stub at either end."""
        most = _RUN_KEPT_WHOLE * self.setting.height
        if sum(heights) < most:
            return [len(heights)]

        def at_start(rows: list[float]) -> int:
            return sum(depth < most for depth in accumulate(rows[:_FEWEST_BESIDE_A_BREAK]))

        last = at_start(heights[::-1])
        first = at_start(heights[: len(heights) - last])
        return [count for count in (first, *[1] * (len(heights) - first - last), last) if count]

    def row(self, cells: list[Cell], *, is_head: bool = False) -> Piece:
        pieces = [self._cell(cell, is_head=is_head) for cell in cells]
        depth = max((piece.height for piece in pieces), default=0)
        is_short = 1.5 * self.setting.line < depth < _ROW_KEPT_WHOLE * self.setting.height
        if is_short and all(cell.down == 1 for cell in cells):
            # One unbreakable cell holds its row together. A taller row must be free to break.
            pieces[0] = self._cell(cells[0], "breakable:false", is_head=is_head)
        source = "".join(f"{piece.source}," for piece in pieces)
        return Piece(source, 0.86 * depth + (2 * self.setting.padding - 0.36) * self.setting.size)

    def _cell(self, cell: Cell, *given: str, is_head: bool) -> Piece:
        options = list(given)
        within = self._settings[cell.x]
        if cell.across > 1:
            within = self._within(sum(self.widths[cell.x : cell.x + cell.across]))
            options.append(f"colspan:{cell.across}")
        if cell.down > 1:
            options += [f"rowspan:{cell.down}"]
        if is_head:
            options.append(f"align:{cell.align}+bottom")
        elif cell.align != self.aligns[cell.x]:
            options.append(f"align:{cell.align}+horizon")
        piece = self.write(cell.children, within)
        body = content(piece.source)
        if is_head or cell.is_section:
            body = f"bold({body})"
        source = f"table.cell({','.join(options)},{body})" if options else body
        return Piece(source, max(piece.depth(within) / cell.down, within.line))
