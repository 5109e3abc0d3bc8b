"""Tables in plain text: CSV and its relatives, and columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Iterator

from rulepress.errors import RulepressError
from rulepress_macros.authoring.sheets.numbered_lines import numbered_lines
from rulepress_macros.level_tables.worksheet import (
    MOST_COLUMNS,
    ROWS_READ,
    TOO_LONG,
    Worksheet,
    within_limits,
)

MOST_LINE_CHARACTERS = 20_000
_MOST_LINES_A_ROW = 20
_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")


def read_text_grids(text: str, encoding: str) -> list[Worksheet]:
    lines = io.StringIO(text.rstrip(" \t\r\n,;") + "\n", newline=None).readlines()
    if len(lines) > ROWS_READ * _MOST_LINES_A_ROW:
        raise RulepressError(TOO_LONG)
    for number, line in enumerate(lines, 1):
        if len(line.rstrip("\t\n,;")) > MOST_LINE_CHARACTERS:
            raise RulepressError(
                f"Line {number} is over the limit of {MOST_LINE_CHARACTERS:,} characters. "
                "Save the table alone."
            )
    grids = []
    for separator, name in _SEPARATORS.items():
        faults: list[str] = []
        rows, excess = within_limits(_records(lines, separator, faults))
        description = f"{encoding} text, separated by {name}"
        grids.append(Worksheet(description, rows, fault=faults[0] if faults else excess))
    # One line past the limit is enough to be refused.
    lines = [line.replace("\t", "    ") for line in lines[: ROWS_READ + 1]]
    layouts = {
        "lined up with spaces": _lined_up,
        "in numbered lines": numbered_lines,
        "separated by spaces": _words,
    }
    for layout, read in layouts.items():
        faults = []
        rows, excess = within_limits(read(lines, faults))
        fault = faults[0] if faults else excess
        description = f"{encoding} text, {layout}"
        grids.append(Worksheet(description, rows, fault=fault, is_last_resort=True))
    return grids


def _records(lines: list[str], separator: str, faults: list[str]) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for record in reader:
            has_line_break = any("\n" in cell for cell in record)
            if has_line_break and _swallows_rows(lines[start : reader.line_num], separator):
                faults.append(_open_quote(start))
            yield record
            start = reader.line_num
    except csv.Error:  # the cell has grown past what the reader will hold
        raise RulepressError(_open_quote(start)) from None


def _swallows_rows(record: list[str], separator: str) -> bool:
    """A quoted cell may run over several lines, but so does one whose quote is never closed."""
    try:
        list(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    between = re.escape(separator)
    starts_a_row = rf"\d[\d–+-]*{between}(?!\d{{3}}\b[^,])"
    ends_a_row = rf".*{between} *[+−-]?\d{{1,2}}\s*$"
    return any(re.match(starts_a_row, line) for line in record[1:]) or any(
        re.match(ends_a_row, line) for line in record[:-1]
    )


def _open_quote(index: int) -> str:
    return (
        f"Line {index + 1} opens a quotation mark and does not close it, so the rows after it "
        "would be lost. Close it or remove it."
    )


def _lined_up(lines: list[str], faults: list[str]) -> Iterator[list[str]]:
    """Two spaces part cells. Where some are missing, the rest go by the place that they hold."""
    found = [list(_SPACED_CELL.finditer(line))[: MOST_COLUMNS + 1] for line in lines]
    fullest = max(found, key=len)
    for number, cells in enumerate(found, 1):
        if len(cells) in (0, len(fullest)):
            yield [cell[0] for cell in cells]
            continue
        row = [""] * len(fullest)
        for cell in cells:
            under = [
                at
                for at, column in enumerate(fullest)
                if cell.start() < column.end() and column.start() < cell.end()
            ]
            is_clear = len(under) == 1 and not row[under[0]]
            if not is_clear and len(cells) > 1 and cells[0][0][0].isdigit():
                faults.append(_uneven(number))
            at = under[0] if under else 0
            row[at] = f"{row[at]} {cell[0]}"
        yield row


def _words(lines: list[str], faults: list[str]) -> Iterator[list[str]]:
    """Text copied from a PDF has single spaces, which is clear only if each cell is one word."""
    rows = [line.split() for line in lines]
    body = [at for at, row in enumerate(rows) if row and row[0][0].isdigit()]
    header = next((row for row in reversed(rows[: body[0]]) if row), []) if body else []
    faults += [_uneven(at + 1) for at in body if len(rows[at]) != len(header)]
    for row in rows:
        yield row if len(row) == len(header) else [" ".join(row)]


def _uneven(line: int) -> str:
    return (
        f"The cells of line {line} do not line up with the headings. Put two or more spaces "
        "between cells, and a dash in each empty one."
    )
