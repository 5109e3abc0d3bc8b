"""The level table within a spreadsheet: one cell for each level, in each column."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.text.numbers import DASHES, listed
from rulepress_macros.authoring.sheets.grids import MOST_COLUMNS, Grid, place, read_grids
from rulepress_macros.authoring.sheets.headings import Header, Heading, find_header, folded

_NUMBER = r"([0-9]{1,4})(?:\.0+|\.|st|nd|rd|th|e|er|º|°)?"
_LEVELS = re.compile(
    rf"(?:level|lvl|lv)?\.? ?{_NUMBER}(?: ?(?:-|to) ?{_NUMBER}| ?(\+))?(?: level)?\**"
)
_DATE_ADVICE = "the spreadsheet turned it into a date. Format the column as text and type it again."
_UNREADABLE = {
    "#DATE": _DATE_ADVICE,
    "#FORMULA": "its formula has no saved result. Open the file in a spreadsheet and save it.",
    **dict.fromkeys(
        ("#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#N/A"),
        "its formula gives an error. Correct it.",
    ),
}


@dataclass
class SourceColumn:
    heading: Heading
    index: int
    cells: list[str] = field(default_factory=list)


@dataclass
class LevelTable:
    description: str
    columns: list[SourceColumn]
    rows: list[int] = field(default_factory=list)
    """The spreadsheet row that each level came from."""
    notes: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def place(self, column: SourceColumn, level: int) -> str:
        return (
            f"{place(self.rows[level - 1], column.index)} ({column.heading.title}, level {level})"
        )


def read_level_table(path: Path, sheet: str | None = None, highest_level: int = 0) -> LevelTable:
    """A last row such as 19+ runs on to `highest_level`."""
    grid, header = _choose(read_grids(path), sheet)
    if len(header.headings) > MOST_COLUMNS:
        raise RulepressError(f"The table is over the limit of {MOST_COLUMNS} columns. Remove some.")
    named = [
        (at, one)
        for at, one in enumerate(header.headings)
        if one.name and at != header.level_column
    ]
    table = LevelTable(grid.description, [SourceColumn(heading, at) for at, heading in named])
    table.skipped = [
        " ".join(dict.fromkeys(filter(None, row)))
        for row in grid.rows[: header.first_row]
        if any(row)
    ]
    by_level = _rows_by_level(grid, header, table, highest_level)
    if not by_level:
        raise RulepressError("There are no levels under the header. Add a row for each level.")
    if missing := [level for level in range(1, max(by_level)) if level not in by_level]:
        raise RulepressError(
            f"There is no row for level {listed(missing[:10], 'or')}. Give every level from 1."
        )
    for level in sorted(by_level):
        row = grid.rows[by_level[level]]
        table.rows.append(by_level[level])
        for column in table.columns:
            cell = row[column.index] if column.index < len(row) else ""
            if cell in _UNREADABLE:
                raise RulepressError(
                    f"{table.place(column, level)} cannot be read: {_UNREADABLE[cell]}"
                )
            column.cells.append(cell)
    return table


def _choose(grids: list[Grid], sheet: str | None) -> tuple[Grid, Header]:
    if sheet is not None:
        grids = [find("sheet", sheet, {grid.sheet: grid for grid in grids if grid.sheet})]
    found = [(grid, header) for grid in grids if (header := find_header(grid.rows))]
    if not found:
        raise RulepressError(
            "No row has a heading called Level beside other headings. "
            "Add one above the column of levels."
        )
    if len(found) > 1 and found[0][0].sheet:
        names = listed((f"“{grid.sheet}”" for grid, _ in found))
        raise RulepressError(
            f"The sheets {names} each hold a level table. Choose one with --sheet."
        )
    return max(found, key=lambda pair: len(pair[1].headings))


def _rows_by_level(
    grid: Grid, header: Header, table: LevelTable, highest_level: int
) -> dict[int, int]:
    by_level: dict[int, int] = {}
    known = {header.level_column, *(column.index for column in table.columns)}
    header_rows = grid.rows[header.first_row : header.last_row + 1]
    for index, row in enumerate(grid.rows[header.last_row + 1 :], header.last_row + 1):
        if row in header_rows or not any(map(folded, row)):
            continue
        typed = [*row[header.level_column :], ""][0]
        match = _LEVELS.fullmatch(typed.lower().translate(DASHES))
        filled = list(dict.fromkeys(filter(None, row)))
        if not match and (len(filled) == 1 or typed.startswith(("*", "†", "‡"))):
            table.notes.append(", ".join(filled))
            continue
        where = place(index, header.level_column)
        if not match:
            raise RulepressError(f"{where} {_not_a_level(typed)}")
        if stray := [at for at, cell in enumerate(row) if cell and at not in known]:
            raise RulepressError(
                f"{place(index, stray[0])} reads {excerpt(row[stray[0]])} but has no heading. "
                "Give its "
                'column one or, if a number such as 1,750 has split in two, put it in "quotes".'
            )
        if match[3] and any(re.match(r"\+.*(level|lvl)", cell.lower()) for cell in row):
            pairs = (
                f"{one.heading.title} {row[one.index]}"
                for one in table.columns
                if any(row[one.index : one.index + 1])
            )
            table.notes.append(f"Level {typed}: {'; '.join(pairs)}.")
            continue
        first = int(match[1])
        last = max(first, highest_level) if match[3] else int(match[2] or first)
        if not 1 <= first <= last <= MOST_LEVELS:
            raise RulepressError(
                f"{where} reads {excerpt(typed)}. "
                f"Levels run upwards from 1 to {MOST_LEVELS} at most."
            )
        for level in range(first, last + 1):
            if level in by_level:
                raise RulepressError(
                    f"{where} gives level {level} again, after row {by_level[level] + 1}. "
                    "Keep one table to a file and one row to a level."
                )
            by_level[level] = index
    return by_level


def _not_a_level(typed: str) -> str:
    if typed in _UNREADABLE:
        return f"cannot be read: {_UNREADABLE[typed]}"
    if re.search(r"\d[-/. ][^\W\d]{3}|\d[/.]\d", typed):
        return f"reads {excerpt(typed)}: perhaps {_DATE_ADVICE}"
    return (
        f"reads {excerpt(typed)}, which is not a level such as 3, 3rd or 2-3. Keep one table to "
        "a file, with its levels running down the first column."
    )
