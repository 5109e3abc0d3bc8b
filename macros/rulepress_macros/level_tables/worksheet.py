"""A table as rows of text, the way that its author saw them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from string import ascii_uppercase

from rulepress.errors import RulepressError
from rulepress.random_tables.table import Place

MOST_ROWS = 1_000
MOST_COLUMNS = 100
ROWS_READ = MOST_ROWS + 20  # with room for a title, a header and footnotes
TOO_LONG = f"The table is over the limit of {MOST_ROWS:,} rows. Save the table alone."
TOO_WIDE = f"The table is over the limit of {MOST_COLUMNS} columns. Save the table alone."

DATE, FORMULA, FORMAT = "#DATE", "#FORMULA", "#FORMAT"
DATE_ADVICE = "the spreadsheet turned it into a date. Format the column as text and type it again."
_UNREADABLE = {
    DATE: DATE_ADVICE,
    FORMULA: "its formula has no saved result. Open the file in a spreadsheet and save it.",
    FORMAT: "its number format is not understood. Give it a simpler one.",
    **dict.fromkeys(
        ("#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#N/A", "#NULL!", "#ERROR!", "#SPILL!"),
        "its formula gives an error. Correct it.",
    ),
}


@dataclass(frozen=True)
class Worksheet:
    """One way to read a file: a sheet, a page's table, or text split at one separator."""

    description: str
    rows: list[list[str]]
    sheet: str | None = None
    fault: str | None = None
    """Why the rows cannot be trusted. It matters only if this proves to be the grid to read."""
    hidden: tuple[str, ...] = ()
    """The rows and columns that are blank here because the author hid them."""
    is_last_resort: bool = False
    is_turned: bool = False
    number: int | None = None
    """Among a page's tables. It chooses one as its name does."""
    likely_cause: str | None = None
    """What to blame if the rows make no table."""
    origins: Mapping[Place, Place] = field(default_factory=dict)
    """From each further place of a merged cell, which repeats its words, to its first."""

    def place(self, row: int, column: int) -> str:
        if self.is_turned:
            row, column = column, row
        first, second = divmod(column, len(ascii_uppercase))  # openpyxl would slow every build
        letters = ["", *ascii_uppercase][first] + ascii_uppercase[second]
        return f"Cell {letters}{row + 1}"

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        text = cells[column] if column < len(cells) else ""
        if text in _UNREADABLE:
            raise RulepressError(f"{self.place(row, column)} cannot be read: {_UNREADABLE[text]}")
        return text

    def lines(self, start: int, stop: int | None = None) -> list[str]:
        """Titles and notes, of which a merged one counts once."""
        lines = (" ".join(distinct(row)) for row in self.rows[start:stop])
        return [line for line in lines if re.search(r"\w", line)]

    def turned(self) -> "Worksheet":
        columns = [tidy(column) for column in zip_longest(*self.rows, fillvalue="")]
        description = f"{self.description}, lying on its side"
        return replace(self, description=description, rows=columns, is_turned=True, origins={})


def distinct(row: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, row)))


def tidy(cells: Iterable[str]) -> list[str]:
    row = [_tidy_cell(cell) if cell else "" for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row


def _tidy_cell(cell: str) -> str:
    visible = re.sub("[\u00ad\u200b\u200e\u200f\u2060\ufeff\x01-\x08\x0e-\x1b]", "", cell)
    text = " ".join(unicodedata.normalize("NFC", visible).split())
    # Some exports write 13.0 or 25.00%. Three places are left alone: 1.000 may be a thousand.
    return re.sub(r"^([+-]?\d+)[.,]00?( ?%)?$", r"\1\2", text)


def within_limits(cells: Iterable[Iterable[str]]) -> tuple[list[list[str]], str | None]:
    """Tidy rows, up to the first that passes a limit, and what to say about that one."""
    rows: list[list[str]] = []
    for row in map(tidy, cells):
        if len(rows) < ROWS_READ:
            rows.append(row[:MOST_COLUMNS])
        elif row:
            return rows, TOO_LONG
        if len(row) > MOST_COLUMNS:
            return rows, TOO_WIDE
    return rows, None
