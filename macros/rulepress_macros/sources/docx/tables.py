"""A table with every row of one width, and with its header marked."""

from collections.abc import Callable
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from rulepress_macros.pages.grid import MOST_COLUMNS
from rulepress_macros.sources.docx.names import CELL, ROW, W, child, is_on, value, within
from rulepress_macros.sources.numerals import number


@dataclass
class _Cell:
    contents: str
    across: int = 1
    merge: str | None = None


def boxed(contents: str) -> str:
    return _table([[_Cell(contents)]], 0)


def plain_table(table: Element, write: Callable[[Element, bool], str]) -> str:
    """`write` takes a cell, and whether it is one of several rows'."""
    rows = [row for row in within(table, ROW) if within(row, CELL)]
    cells = [_cells(row, lambda cell: write(cell, len(rows) > 1)) for row in rows]
    if len({len(row) for row in cells}) == 1 and all(
        one.merge is None for row in cells for one in row
    ):
        # Borders that are a little out of line are stored as merges.
        cells = [[_Cell(cell.contents) for cell in row] for row in cells]
    marked = [is_on(value(row, "trPr", "tblHeader")) for row in rows]
    head = [*marked, False].index(False) % max(len(rows), 1)
    return _table(cells, head or _sets_first_row_apart(table, rows)) if rows else ""


def _cells(row: Element, write: Callable[[Element], str]) -> list[_Cell]:
    skipped = min(number(value(row, "trPr", "gridBefore")), MOST_COLUMNS)
    cells = [_Cell("", skipped)] if skipped else []
    for cell in within(row, CELL):
        across = min(number(value(cell, "tcPr", "gridSpan")) or 1, MOST_COLUMNS)
        if cells and value(cell, "tcPr", "hMerge") in ("", "continue"):
            cells[-1].across += across
            cells[-1].contents += write(cell)
        else:
            cells.append(_Cell(write(cell), across, value(cell, "tcPr", "vMerge")))
    return cells


def _sets_first_row_apart(table: Element, rows: list[Element]) -> bool:
    if len(rows) < 2:
        return False
    look = child(table, "tblPr", "tblLook")
    if look is not None:
        # Older files say it with a bit of a number in hexadecimal.
        bit = look.get(f"{W}val", "").zfill(2)[-2].lower() in "2367abef"
        if is_on(look.get(f"{W}firstRow", "1" if bit else "0")):
            return True
    first, *others = ({one.get(f"{W}fill") for one in row.iter(f"{W}shd")} for row in rows[:3])
    return bool(first.difference({None, "auto"}, *others))


def _table(rows: list[list[_Cell]], head: int) -> str:
    width = max(sum(cell.across for cell in row) for row in rows)
    written, merging = [], set[tuple[int, int]]()
    for position, row in enumerate(rows):
        padding = [_Cell("")] * (width - sum(cell.across for cell in row))
        cells, column, above, merging = "", 0, merging, set()
        for cell in (*row, *padding):
            settings = f'<w:gridSpan w:val="{cell.across}"/>' * (cell.across > 1)
            if cell.merge is not None:
                goes_on = cell.merge != "restart" and (column, cell.across) in above
                settings += f'<w:vMerge w:val="{"continue" if goes_on else "restart"}"/>'
                merging.add((column, cell.across))
            cells += f"<w:tc><w:tcPr>{settings}</w:tcPr>{cell.contents}</w:tc>"
            column += cell.across
        written.append(
            f"<w:tr>{'<w:trPr><w:tblHeader/></w:trPr>' * (position < head)}{cells}</w:tr>"
        )
    columns = '<w:gridCol w:w="1"/>' * width
    return f"<w:tbl><w:tblGrid>{columns}</w:tblGrid>{''.join(written)}</w:tbl>"
