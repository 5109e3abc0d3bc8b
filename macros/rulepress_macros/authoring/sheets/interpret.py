"""Deciding what each column of a level table is. What is ambiguous stays text."""

import re
from typing import Literal

from rulepress.errors import RulepressError, excerpt
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.classes.columns import Column, Kind, bare, read_chance
from rulepress.text.numbers import number, whole_number
from rulepress_macros.authoring.sheets.headings import folded
from rulepress_macros.authoring.sheets.level_table import LevelTable, SourceColumn

_XP = re.compile(
    r"(total |min |minimum )?(xp|x p|px|exp|experience)( ?(points|pts|needed|required|total))*"
)
_HIT_DICE = re.compile(r"(hd|h d|hit ?(dice|die))( d\d+)?")
_SAVE = re.compile(r"\b(saves?|saving)\b")
_DATE = re.compile(r"\d\d?[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_NOT_ROLLED = re.compile(r"\b(bonus|mod|modifier|dc|xp|exp)\b")


def special_role(column: SourceColumn) -> Literal["xp", "hit_dice"] | None:
    for name in map(folded, (column.heading.name, column.heading.title)):
        if _XP.fullmatch(name):
            return "xp"
        if _HIT_DICE.fullmatch(name):
            return "hit_dice"
    return None


def read_xp(table: LevelTable, column: SourceColumn) -> list[int]:
    _require_unsplit(table, column)
    values: list[int] = []
    for level, cell in enumerate(column.cells, 1):
        # A range gives the level's first and last XP. A spreadsheet may add .00 to a whole number.
        start = re.sub(r" ?(-.*|\+|xp)$|[.,]00?$", "", bare(cell))
        value = 0 if level == 1 and not bare(cell) else whole_number(start)
        where = f"{table.place(column, level)} reads {excerpt(cell)}"
        if value is None:
            raise RulepressError(f"{where}. Write a whole number, such as 1750 or 1,750.")
        if level == 1 and value:
            raise RulepressError(
                f"{where}. Give the XP at which each level begins, so 0 for level 1."
            )
        if values and value <= values[-1]:
            raise RulepressError(
                f"{where}, but XP must rise, and level {level - 1} has {number(values[-1])}. "
                "Correct one of them."
            )
        values.append(value)
    return values


def _require_unsplit(table: LevelTable, column: SourceColumn) -> None:
    """An unquoted 1,750 becomes 1, and pushes 750 into the next column."""
    following = next((one.cells for one in table.columns if one.index == column.index + 1), [])
    for level, (cell, after) in enumerate(zip(column.cells, following, strict=False), 1):
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", f"{cell},{after}") and not re.fullmatch(
            r"\d{3}", following[0]
        ):
            raise RulepressError(
                f"{table.place(column, level)} seems to be {cell},{after} split in two. "
                'Put it in "quotes", or leave out the comma.'
            )


def evident_kind(column: SourceColumn) -> Kind:
    if _NOT_ROLLED.search(folded(column.heading.title)):
        return "text"
    cells = [cell for cell in column.cells if bare(cell)]
    if cells and all(map(read_chance, cells)):
        return "chance"
    if is_bare_numbers(column):
        if "%" in column.heading.title:
            return "chance"
        if _SAVE.search(folded(column.heading.title)):
            return "save"
    return "text"


def is_bare_numbers(column: SourceColumn) -> bool:
    cells = [bare(cell) for cell in column.cells if bare(cell)]
    return bool(cells) and all(re.fullmatch(r"[0-9]{1,3}\+?", cell) for cell in cells)


def doubt(column: SourceColumn) -> str | None:
    """Why a column that might be rolled was left as text."""
    odd = [
        (level, cell)
        for level, cell in enumerate(column.cells, 1)
        if bare(cell) and not read_chance(cell)
    ]
    if dates := [(level, cell) for level, cell in odd if _DATE.fullmatch(bare(cell))]:
        return f"level {dates[0][0]} reads {excerpt(dates[0][1])}, which looks like a date"
    if odd and any(read_chance(cell) or cell.endswith("%") for cell in column.cells):
        return (
            f"level {odd[0][0]} reads {excerpt(odd[0][1])}, and a chance is a whole "
            "percentage or like 2-in-6"
        )
    if all(
        re.fullmatch(r"[01][.,]\d+|[01]", cell) for cell in column.cells
    ) and not is_bare_numbers(column):
        return "if these are chances, write 0.25 as 25%"
    if re.match(r"(xp|exp)\w* to\b", folded(column.heading.title)):
        return "to track experience, head it XP and give the amount at which each level begins"
    if all(re.fullmatch(r"1-[2-9]|1", bare(cell)) for cell in column.cells) and not is_bare_numbers(
        column
    ):
        return "to roll it, write 1-2 as 2-in-6"
    is_numbered = column.heading.group and column.heading.name[0].isdigit()
    return (
        "bare numbers, which might be saves or percentages"
        if is_bare_numbers(column) and not is_numbered
        else None
    )


def caution(column: SourceColumn, saves: list[Threshold | None]) -> str:
    """A save that the die cannot reach may be meant, but is more often a slip, 31 for 13."""
    for level, (cell, save) in enumerate(zip(column.cells, saves, strict=True), 1):
        if save and not save.odds():
            return f"; level {level} reads {excerpt(cell)}, which a {save.dice} cannot reach"
    return ""


def stored_cells(cells: list[str]) -> list[int | str]:
    """Plain numbers lose their quotes, to be easier to edit; all else stays as typed."""
    return [int(cell) if re.fullmatch(r"0|[1-9][0-9]{0,2}", cell) else cell for cell in cells]


def read_checks(table: LevelTable, column: SourceColumn, kind: Kind) -> list[Threshold | None]:
    trial = Column(column.heading.name, tuple(column.cells), kind)
    checks = []
    for level in range(1, len(column.cells) + 1):
        try:
            checks.append(trial.check(level))
        except RulepressError as error:
            raise RulepressError(
                f"{table.place(column, level)} is declared as {kind}. {error}"
            ) from None
    return checks
