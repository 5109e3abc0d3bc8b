"""The visible sheets of a workbook, with each cell as the spreadsheet shows it."""

import datetime
import re
import warnings
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, iterparse

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple, get_column_letter, range_boundaries

from rulepress.errors import RulepressError
from rulepress.random_tables.table import Place
from rulepress_macros.authoring.sheets.number_formats import formatted
from rulepress_macros.level_tables import worksheet
from rulepress_macros.level_tables.worksheet import MOST_COLUMNS, ROWS_READ, Worksheet, tidy
from rulepress_macros.sources.archive import DamagedError, opened

MOST_UNPACKED_BYTES = 8 * 1024 * 1024


@dataclass
class _Layout:
    """What openpyxl's quick reader leaves out. Rows and columns count from 1."""

    height: int = 0
    width: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[str] = field(default_factory=list)
    unworked_formulas: set[tuple[int, int]] = field(default_factory=set)
    fault: str | None = None


def read_workbook(path: Path) -> list[Worksheet]:
    try:
        with (
            opened(path, "Copy the table into a new workbook.", MOST_UNPACKED_BYTES),
            warnings.catch_warnings(action="ignore"),  # of styles that are not needed
            path.open("rb") as file,
        ):
            # The full reader makes an object for each cell of a merge, even a million of them.
            book = load_workbook(file, read_only=True, data_only=True)
            return [_grid(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Exception as error:  # openpyxl raises many kinds for a damaged file
        if isinstance(error, RulepressError) and not isinstance(error, DamagedError):
            raise
        raise RulepressError(
            "This workbook cannot be opened. Remove any password and save it again as .xlsx."
        ) from None


def _grid(sheet: Any) -> Worksheet:
    layout = _layout(sheet)
    cells = sheet.iter_rows(max_row=layout.height, max_col=layout.width) if layout.height else ()
    rows = [[_shown(cell.value, cell.number_format) for cell in row] for row in cells]
    for row, column in layout.unworked_formulas:
        rows[row - 1][column - 1] = worksheet.FORMULA
    origins: dict[Place, Place] = {}
    for merge in layout.merges:
        origins |= _spread(rows, merge)
    hidden = []
    for row in sorted(layout.hidden_rows):
        if row <= len(rows) and any(rows[row - 1]):
            rows[row - 1] = [""] * layout.width
            hidden.append(f"row {row}")
    for column in sorted(layout.hidden_columns):
        if column <= layout.width and any(texts[column - 1] for texts in rows):
            for texts in rows:
                texts[column - 1] = ""
            hidden.append(f"column {get_column_letter(column)}")
    description = f"sheet “{sheet.title}”"
    return Worksheet(
        description,
        list(map(tidy, rows)),
        sheet.title,
        layout.fault,
        tuple(hidden),
        origins=origins,
    )


def _layout(sheet: Any) -> _Layout:
    layout, row = _Layout(), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            match element.tag.rpartition("}")[2]:
                case "row":
                    row = int(element.get("r", row + 1))
                    _measure_row(element, row, layout)
                    element.clear()
                case "col" if _is_hidden(element, "width"):
                    last = min(int(element.attrib["max"]), MOST_COLUMNS)
                    layout.hidden_columns.update(range(int(element.attrib["min"]), last + 1))
                case "mergeCell":
                    layout.merges.append(element.attrib["ref"])
            if layout.fault:
                break
    return layout


def _measure_row(element: Element, row: int, layout: _Layout) -> None:
    if _is_hidden(element, "ht"):
        layout.hidden_rows.add(row)
    column = 0
    for cell in element:
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        if not any(cell.itertext()):
            continue  # it has only a style
        if row > ROWS_READ or column > MOST_COLUMNS:
            layout.fault = worksheet.TOO_LONG if row > ROWS_READ else worksheet.TOO_WIDE
            return
        layout.height, layout.width = max(layout.height, row), max(layout.width, column)
        if cell.find("{*}f") is not None and cell.get("t") != "str" and not cell.findtext("{*}v"):
            layout.unworked_formulas.add((row, column))


def _is_hidden(element: Element, size: str) -> bool:
    return element.get("hidden") in ("1", "true") or float(element.get(size, 1)) == 0


def _spread(rows: list[list[str]], merge: str) -> dict[Place, Place]:
    """Repeats a merged cell's words, and leads from each of its places to the first."""
    left, top, right, bottom = range_boundaries(merge)
    columns = slice((left or 1) - 1, right)
    covered = rows[(top or 1) - 1 : bottom]
    first = covered[0][columns] if covered else []
    for row in covered:
        row[columns] = first[:1] * len(first)
    down, across = (top or 1) - 1, columns.start
    places = product(range(down, down + len(covered)), range(across, across + len(first)))
    return dict.fromkeys(places, (down, across))


@lru_cache(maxsize=4096, typed=True)
def _shown(value: object, pattern: str) -> str:
    if value is None:
        return ""
    text = formatted(value, pattern)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        # Some spreadsheets make a date of 1-2 or 1/2, and go on showing it as typed.
        return text if text and re.fullmatch(r"[1-9]\d?[-/][1-9]\d?", text) else worksheet.DATE
    return worksheet.FORMAT if text is None else text
