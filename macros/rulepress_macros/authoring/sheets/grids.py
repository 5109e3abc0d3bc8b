"""A spreadsheet file as rows of text, the way that its author saw them."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit
from openpyxl import load_workbook
from openpyxl.utils import get_column_letter

from rulepress.errors import RulepressError
from rulepress.text.numbers import round_half_up

MOST_BYTES = 2 * 1024 * 1024
MOST_UNPACKED_BYTES = 8 * 1024 * 1024
MOST_ROWS = 1_000
MOST_COLUMNS = 100
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_TOO_LARGE = (
    f"The table is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns. "
    "Save the level table alone."
)


@dataclass(frozen=True)
class Grid:
    """One way to read the file: a sheet of a workbook, or text split at one separator."""

    description: str
    rows: list[list[str]]
    sheet: str | None = None


def read_grids(path: Path) -> list[Grid]:
    if path.stat().st_size > MOST_BYTES:
        raise RulepressError(
            f"The file is over the limit of {MOST_BYTES // 2**20} MB. Save the level table alone."
        )
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers", ".pdf", ".docx"):
        raise RulepressError(f"{suffix} files cannot be read. Save the table as .xlsx or .csv.")
    return _workbook(path) if suffix in (".xlsx", ".xlsm") else _delimited(path.read_bytes())


def place(row: int, column: int) -> str:
    return f"Cell {get_column_letter(column + 1)}{row + 1}"


def _tidy(cells: list[str]) -> list[str]:
    cells = [" ".join(re.sub("[\u200b\ufeff\x1a]", "", cell).split()) for cell in cells]
    # Some exports write 13.0 or 25.00%. Three places are left alone: 1.000 may be a thousand.
    cells = [re.sub(r"^(\d+)[.,]00?( ?%)?$", r"\1\2", cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _delimited(content: bytes) -> list[Grid]:
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise RulepressError(
            "This is not a text file. Save the table as .xlsx, or as CSV in UTF-8."
        )
    encoding = (decoded.original_encoding or "utf-8").upper().replace("WINDOWS", "Windows")
    grids = []
    for separator, name in _SEPARATORS.items():
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True
        )
        try:
            rows = [_tidy(row) for row in reader]
        except csv.Error:
            raise RulepressError(
                f"A cell near line {reader.line_num} never ends. Close its quotation mark."
            ) from None
        if any(islice(rows, MOST_ROWS, None)):
            raise RulepressError(_TOO_LARGE)
        grids.append(Grid(f"{encoding} text, separated by {name}", rows[:MOST_ROWS]))
    return grids


def _workbook(path: Path) -> list[Grid]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise RulepressError(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not needed
            shown, typed = (load_workbook(path, data_only=values) for values in (True, False))
    except RulepressError:
        raise
    except Exception:  # openpyxl raises many kinds for a damaged file
        raise RulepressError(
            "This workbook cannot be opened. Remove any password and save it again as .xlsx."
        ) from None
    sheets = [sheet for sheet in shown.worksheets if sheet.sheet_state == "visible"]
    return [
        Grid(f"sheet “{sheet.title}”", _sheet_rows(sheet, typed[sheet.title]), sheet.title)
        for sheet in sheets
    ]


def _sheet_rows(shown: Any, typed: Any) -> list[list[str]]:
    # One past the limits, so that a table which runs over them is noticed.
    extent = {
        "max_row": min(shown.max_row, MOST_ROWS + 1),
        "max_col": min(shown.max_column, MOST_COLUMNS + 1),
    }
    rows = [
        [_cell_text(cell, typed[cell.coordinate]) for cell in row]
        for row in shown.iter_rows(**extent)
    ]
    for merged in shown.merged_cells.ranges:
        for row in rows[merged.min_row - 1 : merged.max_row]:
            for column in range(merged.min_col - 1, min(merged.max_col, len(row))):
                row[column] = rows[merged.min_row - 1][merged.min_col - 1]
    if any(any(row) for row in rows[MOST_ROWS:]):
        raise RulepressError(_TOO_LARGE)
    return [_tidy(row) for row in rows]


def _cell_text(cell: Any, typed: Any) -> str:
    value = cell.value
    if value is None:
        return "#FORMULA" if typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, datetime.date | datetime.time):
        return "#DATE"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    pattern = cell.number_format
    is_percent = "%" in re.sub(r'"[^"]*"|\\.', "", pattern)
    sign = "+" if pattern.lstrip('\\"').startswith("+") else ""
    if is_percent:
        places = len(re.sub(r"^[^.]*\.?|[^0#]", "", pattern.partition(";")[0]))
        value = float(round_half_up(Fraction(str(value)) * 100, places))
    return f"{value:{sign}.15g}{'%' if '%' in pattern else ''}"
