"""The level table within a grid: one cell for each level, in each column."""

import re
from dataclasses import dataclass, field

from rulepress.errors import RulepressError, excerpt
from rulepress.random_tables.spans import read_spans
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.text.numbers import listed
from rulepress.text.ranges import tidied
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.headings import Header, SourceHeading, find_header
from rulepress_macros.level_tables.vocabulary import folded
from rulepress_macros.level_tables.worksheet import DATE_ADVICE, Worksheet, distinct

_WORD = r"(?:level|lvl|lv|stufe|niveau|nivel|nível|livello|poziom)"
_ORDINAL = r"(?<=[0-9])(?:\.0+|\.?[ºª°]|\.|st|nd|rd|th|e|er|ème)(?!\w)"
_AROUND_LEVELS = re.compile(rf"^{_WORD}\.? ?|{_ORDINAL}|[ -]{_WORD}(?!\w)")


@dataclass
class SourceColumn:
    heading: SourceHeading
    index: int
    cells: list[str] = field(default_factory=list)
    """From level 1."""
    zero: str = ""
    """The cell of a row before level 1."""


@dataclass
class LevelTable:
    grid: Worksheet
    columns: list[SourceColumn]
    skipped: list[str]
    rows: dict[int, int] = field(default_factory=dict)
    """The grid's row for each level, and for 0 if there is a row before level 1."""
    zero_label: str | None = None
    is_open_ended: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def highest_level(self) -> int:
        return max(self.rows)

    def place(self, column: SourceColumn, level: int) -> str:
        cell = self.grid.place(self.rows[level], column.index)
        return f"{cell} ({column.heading.title}, level {level})"

    def run_on_to(self, highest_level: int) -> None:
        """A last row such as 19+ stands for every level after it."""
        last = self.highest_level
        for level in range(last + 1, highest_level + 1) if self.is_open_ended else ():
            self.rows[level] = self.rows[last]
            for column in self.columns:
                column.cells.append(column.cells[-1])


def read_level_table(grid: Worksheet, header: Header) -> LevelTable:
    columns = [
        SourceColumn(heading, at)
        for at, heading in enumerate(header.headings)
        if heading.name and at != header.level_column
    ]
    table = LevelTable(grid, columns, grid.lines(0, header.first_row))
    header_rows = grid.rows[header.first_row : header.last_row + 1]
    for index in range(header.first_row, len(grid.rows)):
        row = grid.rows[index]
        if index <= header.last_row:
            for at in range(len(row)):
                grid.cell(index, at)  # a heading such as 1-2 may have become a date
        elif row not in header_rows and any(folded(cell) for cell in row):
            _read_row(table, index, header.level_column)
    if not any(table.rows):
        raise RulepressError("There are no levels under the header. Add a row for each level.")
    levels = range(1, table.highest_level + 1)
    if missing := [level for level in levels if level not in table.rows]:
        hidden = f" Hidden, and so left out: {listed(grid.hidden[:10])}." if grid.hidden else ""
        raise RulepressError(
            f"There is no row for level {listed(missing[:10], 'or')}. "
            f"Give every level from 1.{hidden}"
        )
    for column in columns:
        column.cells = [grid.cell(table.rows[level], column.index) for level in levels]
        column.zero = grid.cell(table.rows[0], column.index) if 0 in table.rows else ""
    return table


def upright(grid: Worksheet, header: Header) -> tuple[Worksheet, Header]:
    if _has_levels_across(grid, header) and (turned := find_header(grid.turned().rows)):
        return grid.turned(), turned
    return grid, header


def _has_levels_across(grid: Worksheet, header: Header) -> bool:
    """Whether the table lies on its side, with a row for each skill or monster."""
    across = [one.name for one in header.headings[header.level_column + 1 :]]
    down = [
        row[header.level_column]
        for row in grid.rows[header.last_row + 1 :]
        if len(row) > header.level_column + 1
    ]
    return bool(across) and all(map(_levels, across)) and not any(map(_levels, down))


def _levels(typed: str) -> tuple[int, int | None] | None:
    """The first and the last, which 19+ lacks."""
    if vocabulary.LEVEL_ZERO.fullmatch(folded(typed).strip("0 ")):
        return 0, 0
    plain = _AROUND_LEVELS.sub("", tidied(typed))
    # 1,2 is a row that was not split, and (1) begins a note.
    match read_spans(plain) if re.fullmatch("[0-9][^,;%]*", plain) else ():
        case [(int(first), last)]:
            return first, last
    return None


def _read_row(table: LevelTable, index: int, level_column: int) -> None:
    row, where = table.grid.rows[index], table.grid.place(index, level_column)
    typed = table.grid.cell(index, level_column)
    levels = _levels(typed)
    if not typed and _continues_a_level(table, index, level_column):
        above = table.grid.rows[max(table.rows.values())]
        above += [""] * (len(row) - len(above))
        for at, cell in enumerate(row):
            above[at] = ", ".join(filter(None, [above[at], cell]))
        return
    if not levels:
        is_note = len(distinct(row)) == 1 or typed.startswith(("*", "†", "‡"))
        if not is_note or re.match(r"\d+([,;|]|\s+\S*\d)", typed):
            raise RulepressError(f"{where} {_not_a_level(typed)}")
        table.notes.append(", ".join(distinct(row)))
        return
    known = {level_column, *(column.index for column in table.columns)}
    if stray := [at for at, cell in enumerate(row) if cell and at not in known]:
        raise RulepressError(
            f"{table.grid.place(index, stray[0])} reads {excerpt(row[stray[0]])} but has no "
            "heading. Give its column one or, if a number such as 1,750 has split in two, "
            'put it in "quotes".'
        )
    first, end = levels
    if end is None and any(re.match(r"\+.*(level|lvl)", cell.lower()) for cell in row):
        cells = {one.heading.title: table.grid.cell(index, one.index) for one in table.columns}
        steps = "; ".join(f"{title} {cell}" for title, cell in cells.items() if cell)
        table.notes.append(f"Level {typed}: {steps}.")
        return
    last = first if end is None else end
    if not first <= last <= MOST_LEVELS:
        raise RulepressError(
            f"{where} reads {excerpt(typed)}. Levels run upwards from 1 to {MOST_LEVELS} at most."
        )
    for level in range(first, last + 1):
        if level in table.rows:
            raise RulepressError(
                f"{where} gives level {level} again, after row {table.rows[level] + 1}. "
                "Give each level one row, and keep other tables apart."
            )
        table.rows[level] = index
    if first == 0:
        table.zero_label = typed if vocabulary.LEVEL_ZERO.search(folded(typed)) else "0"
    if last == table.highest_level:
        table.is_open_ended = end is None


def _continues_a_level(table: LevelTable, index: int, level_column: int) -> bool:
    """A second line of words for the level above, as when one level brings two features."""
    rows = table.grid.rows
    later = (table.grid.cell(at, level_column) for at in range(index + 1, len(rows)))
    is_words = len(cells := [cell for cell in rows[index] if cell]) == 1 and cells[0][0].isalpha()
    return bool(table.rows) and is_words and any(map(_levels, later))


def _not_a_level(typed: str) -> str:
    if re.fullmatch(r"\d\d?[-/. ]+[^\W\d]{3,4}\.?|[^\W\d]{3}[- ]\d+|\d+[/.-]\d+[\d/.: -]*", typed):
        return f"reads {excerpt(typed)}: perhaps {DATE_ADVICE}"
    return (
        f"reads {excerpt(typed)}, which is not a level such as 3, 3rd, 2-3 or NM. Correct it, "
        "keep other tables apart, and use the same separator in every row."
    )
