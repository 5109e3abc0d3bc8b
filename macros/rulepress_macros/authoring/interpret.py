"""Deciding what each column of a level table is. What is ambiguous stays text."""

import re

from rulepress.classes.columns import Column, Kind, bare, read_chance
from rulepress.errors import RulepressError, excerpt
from rulepress.figures import number, whole_number
from rulepress_macros.authoring.headings import folded
from rulepress_macros.authoring.level_table import LevelTable, SourceColumn

_XP = re.compile(
    r"(total |min |minimum )?(xp|x p|px|exp|experience)( ?(points|pts|needed|required|total))*"
)
_HIT_DICE = re.compile(r"hd|h d|hit ?(dice|die)")
_SAVE = re.compile(r"\b(saves?|saving)\b(?! (bonus|mod))")


def is_xp(column: SourceColumn) -> bool:
    return bool(
        _XP.fullmatch(folded(column.heading.name)) or _XP.fullmatch(folded(column.heading.title))
    )


def is_hit_dice(column: SourceColumn) -> bool:
    return bool(
        _HIT_DICE.fullmatch(folded(column.heading.name))
        or _HIT_DICE.fullmatch(folded(column.heading.title))
    )


def read_xp(table: LevelTable, column: SourceColumn) -> list[int]:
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


def evident_kind(column: SourceColumn) -> Kind:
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
    if odd and any(map(read_chance, column.cells)):
        return f"level {odd[0][0]} reads {excerpt(odd[0][1])}, unlike the chances around it"
    is_numbered = column.heading.group and column.heading.name[0].isdigit()
    return (
        "bare numbers, which might be saves or percentages"
        if is_bare_numbers(column) and not is_numbered
        else None
    )


def stored_cells(cells: list[str]) -> list[int | str]:
    """Plain numbers lose their quotes, to be easier to edit; all else stays as typed."""
    return [int(cell) if re.fullmatch(r"0|[1-9][0-9]{0,2}", cell) else cell for cell in cells]


def require_readable(table: LevelTable, column: SourceColumn, kind: Kind) -> None:
    trial = Column(column.heading.name, tuple(column.cells), kind)
    for level in range(1, len(column.cells) + 1):
        try:
            trial.check(level)
        except RulepressError as error:
            raise RulepressError(
                f"{table.place(column, level)} is declared as {kind}. {error}"
            ) from None
