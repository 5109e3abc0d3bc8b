"""The two columns that make a table a class's main one: experience and hit dice."""

import re
from typing import Literal

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.classes.columns import bare
from rulepress.rules.classes.hit_dice import HitDice, read_line
from rulepress.text.numbers import number, whole_number
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.level_table import LevelTable, SourceColumn
from rulepress_macros.level_tables.names import plain
from rulepress_macros.level_tables.vocabulary import folded


def role_of(column: SourceColumn) -> Literal["xp", "hit_dice"] | None:
    for name in map(folded, (column.heading.name, column.heading.title)):
        if vocabulary.XP.fullmatch(name):
            return "xp"
        if vocabulary.HIT_DICE.fullmatch(name):
            return "hit_dice"
    return None


def is_main_table(table: LevelTable) -> bool:
    return any(map(role_of, table.columns))


def require_distinct(table: LevelTable) -> None:
    seen = set()
    for column in table.columns:
        role = role_of(column) or plain(column.heading.title)
        if role in seen:
            raise RulepressError(
                f"The heading {excerpt(column.heading.title)} repeats an earlier one. "
                "Rename one of them."
            )
        seen.add(role)


def die_in_heading(column: SourceColumn) -> str | None:
    named = re.search(r"(?<![a-z])d\d+\b", in_english(column.heading.title).lower())
    return named[0] if named else None


def read_hit_dice(column: SourceColumn, die: str | None) -> HitDice:
    """The same dice in every row are what each level adds."""
    first, *rest = cells = [in_english(cell) for cell in column.cells]
    if set(rest) == {first} and read_line(first):
        return HitDice(each_level=first)
    return HitDice(values=tuple(cells), die=die or die_in_heading(column))


def read_xp(table: LevelTable, column: SourceColumn) -> dict[int, int]:
    """By level, from 0 if a row before level 1 gives any."""
    _require_unsplit(table, column)
    cells = dict(enumerate([column.zero, *column.cells]))
    values: dict[int, int] = {}
    for level, cell in cells.items():
        if level == 0 and not bare(cell):
            continue
        # A range gives the level's first and last XP. A spreadsheet may add .00 to a whole number.
        start = re.sub(r"(?<=\d) ?(-.*|to .*|\+|xp|ep|px|pe|pd)$|[.,]00?$", "", bare(cell))
        value = 0 if level == 1 and not bare(cell) else whole_number(start)
        where = f"{table.place(column, level)} reads {excerpt(cell)}"
        if value is None:
            raise RulepressError(f"{where}. Write a whole number, such as 1750 or 1,750.")
        if level == 1 and value and 0 not in table.rows:
            raise RulepressError(
                f"{where}. Give the XP at which each level begins, so 0 for level 1."
            )
        before = values.get(level - 1)
        if before is not None and (value < before or (value == before and level > 1)):
            raise RulepressError(
                f"{where}, but XP must rise, and level {level - 1} has {number(before)}. "
                "Correct one of them."
            )
        values[level] = value
    return values


def _require_unsplit(table: LevelTable, column: SourceColumn) -> None:
    """An unquoted 1,750 becomes 1, and pushes 750 into the next column."""
    following = next((one.cells for one in table.columns if one.index == column.index + 1), [])
    for level, (cell, after) in enumerate(zip(column.cells, following, strict=False), 1):
        is_split = re.fullmatch(r"[1-9]\d{0,2},\d{3}", f"{cell},{after}")
        if is_split and not re.fullmatch(r"\d{3}", following[0]):
            raise RulepressError(
                f"{table.place(column, level)} seems to be {cell},{after} split in two. "
                'Put it in "quotes", or leave out the comma.'
            )


def in_english(dice: str) -> str:
    """2W6 and 2k6 as 2d6."""
    return vocabulary.DIE_LETTER.sub("d", dice)
