"""Finding the one table that a file holds, of whichever kind it is."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from pathlib import Path

from rulepress.errors import RulepressError, find
from rulepress.text.numbers import listed
from rulepress_macros.authoring.sheets.files import read_grids
from rulepress_macros.authoring.sheets.random_rows import (
    RandomRows,
    checked,
    find_random_rows,
    names_dice_first,
)
from rulepress_macros.authoring.sheets.task_table import (
    TaskTable,
    find_task_header,
    read_task_table,
)
from rulepress_macros.level_tables.headings import find_header
from rulepress_macros.level_tables.level_table import (
    LevelTable,
    read_level_table,
    upright,
)
from rulepress_macros.level_tables.worksheet import Worksheet

SourceTable = LevelTable | TaskTable | RandomRows


class _Rank(IntEnum):
    """How surely a grid holds the table that its author means."""

    FAULTY = 0
    """Like a random table, but it would be refused."""
    BARE_LIST = 1
    """Which is also how any table looks when split at the wrong separator."""
    TABLE = 2
    LEVEL_TABLE = 3


@dataclass(frozen=True)
class _Candidate:
    grid: Worksheet
    width: int
    read: Callable[[], SourceTable]
    rank: _Rank


def read_table(
    path: Path, title: str, sheet: str | None, dice: str | None
) -> tuple[SourceTable, list[str]]:
    """The table, and the names of any other sheets that hold one."""
    grids = read_grids(path)
    if sheet is not None:
        numbered = [grid for grid in grids if grid.number and str(grid.number) == sheet]
        named = {grid.sheet: grid for grid in grids if grid.sheet}
        grids = numbered or [find("sheet", sheet, named)]
    try:
        return _best_of(grids, title, dice)
    except RulepressError as error:
        causes = (grid.likely_cause for grid in grids if grid.likely_cause)
        raise RulepressError(next(causes, str(error))) from None


def _best_of(grids: list[Worksheet], title: str, dice: str | None) -> tuple[SourceTable, list[str]]:
    usual = [grid for grid in grids if not grid.is_last_resort]
    found = [one for grid in usual if (one := _candidate(grid, title, dice))]
    for grid in (grid for grid in grids if grid.is_last_resort):
        is_settled = any(one.rank >= _Rank.TABLE for one in found)
        if not is_settled and (candidate := _candidate(grid, title, dice)):
            found.append(candidate)
    if not found:
        raise RulepressError(
            next((grid.fault for grid in usual if grid.fault), None)
            or "No row has a heading called Level beside other headings. Put one above the levels, "
            "or to their left if they run across. A table of tasks needs the headings Task and "
            "Modifier, and a random table needs its dice, such as d6, above its numbers."
        )
    best = [one for one in found if one.rank == max(other.rank for other in found)]
    if len(best) > 1 and best[0].grid.sheet:
        names = listed(f"“{one.grid.sheet}”" for one in best)
        raise RulepressError(f"There are several tables: {names}. Choose one with --sheet.")
    chosen = max(best, key=lambda one: one.width)
    if chosen.grid.fault:
        raise RulepressError(chosen.grid.fault)
    return chosen.read(), [
        one.grid.sheet for one in found if one.grid.sheet and one.rank and one is not chosen
    ]


def _candidate(grid: Worksheet, title: str, dice: str | None) -> _Candidate | None:
    header, tasks = find_header(grid.rows), find_task_header(grid.rows)
    # A table of monsters may have a column of their levels, and one of mishaps a modifier.
    headings = grid.rows[header.last_row] if header else grid.rows[tasks.row] if tasks else []
    if not headings or names_dice_first(headings):
        random = find_random_rows(grid, title, dice)
        if random:
            return _Candidate(grid, len(random.rows[0]), partial(checked, random), _rank(random))
    if header:
        grid, header = upright(grid, header)
        return _Candidate(
            grid, len(header.headings), partial(read_level_table, grid, header), _Rank.LEVEL_TABLE
        )
    if tasks:
        return _Candidate(
            grid, len(tasks.columns), partial(read_task_table, grid, tasks), _Rank.TABLE
        )
    return None


def _rank(random: RandomRows) -> _Rank:
    if all(reading.likely for reading in random.readings):
        return _Rank.FAULTY
    return _Rank.TABLE if len(random.rows[0]) > 1 else _Rank.BARE_LIST
