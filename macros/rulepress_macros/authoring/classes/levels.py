"""Writing a level table into a class."""

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.hit_dice import HitDice, read_line
from rulepress.text.numbers import listed
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.classes.class_file import ClassFile
from rulepress_macros.authoring.classes.columns import ColumnWriter
from rulepress_macros.authoring.report import TableReport
from rulepress_macros.authoring.toml_sections import Key
from rulepress_macros.level_tables.advancement import (
    die_in_heading,
    in_english,
    is_main_table,
    read_hit_dice,
    read_xp,
    require_distinct,
    role_of,
)
from rulepress_macros.level_tables.column_reading import ReadColumn
from rulepress_macros.level_tables.level_table import LevelTable, SourceColumn

_YOURS = "left as you wrote it in the rules file"
_FLAGS = {
    "save": "if you roll that number or more, on a d20 or on --dice 2d6",
    "under": "if you roll that number or less",
    "percent": "if they are chances of success",
}


def write_levels(
    file: ClassFile, old: CharacterClass | None, table: LevelTable, options: AddOptions
) -> TableReport:
    require_distinct(table)
    sets_the_end = _write_highest_level(file, old, table)
    same_levels = old if old and old.highest_level == table.highest_level else None
    readings = {}
    for column in table.columns:
        if role_of(column) == "xp":
            readings[column.index] = _write_xp(file, same_levels, table, column)
        elif role_of(column) == "hit_dice":
            readings[column.index] = _write_hit_dice(file, same_levels, column, options.hit_die)
    if options.hit_die and not (
        {"hit_dice"} & set(map(role_of, table.columns)) or (old and old.hit_dice)
    ):
        raise RulepressError("--hit-die needs a column of hit dice. Head it HD.")
    if options.hit_die:
        file.set(("hit_dice", "die"), options.hit_die)
    if table.zero_label:
        file.set_if_absent(("level_zero", "label"), table.zero_label)
    runs_on = sets_the_end and table.is_open_ended and not is_main_table(table)
    columns = ColumnWriter(file, old, table, options, runs_on)
    columns.write()
    readings |= {read.source.index: read.description for read in columns.written.values()}
    _drop_leftovers(file, table)
    file.write_notes(table.notes)
    if old and (kept := _not_in_the_table(file, old)):
        file.changes.append(f"Left as they were, not being in this table: {listed(kept)}.")

    first = f"a row “{table.zero_label}”, then " if table.zero_label else ""
    lines = [("Level", f"{first}levels 1 to {table.highest_level}")]
    lines += [
        (column.heading.title, readings.get(column.index, _YOURS)) for column in table.columns
    ]
    return TableReport(lines, advice=_advice(list(columns.written.values())))


def _write_highest_level(file: ClassFile, old: CharacterClass | None, table: LevelTable) -> bool:
    """Returns whether this is the table that says where the class ends."""
    key = ("highest_level",)
    has_no_levels = old and file.is_ours(key) and not (old.xp or old.hit_dice or old.columns)
    if old is None or is_main_table(table) or has_no_levels or file.leftovers(*key):
        file.put(key, table.highest_level, "the highest level")
        return True
    table.run_on_to(old.highest_level)
    if table.highest_level != old.highest_level:
        raise RulepressError(
            f"This table ends at level {table.highest_level}, and {old.name} at level "
            f"{old.highest_level}. Make them agree. To change both, give both files to one add."
        )
    return False


def _write_xp(
    file: ClassFile, old: CharacterClass | None, table: LevelTable, column: SourceColumn
) -> str:
    by_level = read_xp(table, column)
    if 0 in by_level:
        file.put(("level_zero", "xp"), by_level.pop(0), "XP before level 1")
    is_formula = isinstance(file.before("xp"), dict)
    agrees = bool(old and is_formula and all(old.xp_for(at) == xp for at, xp in by_level.items()))
    file.put(("xp",), list(by_level.values()), "XP", agrees=agrees)
    return "experience"


def _write_hit_dice(
    file: ClassFile, old: CharacterClass | None, column: SourceColumn, die: str | None
) -> str:
    if column.zero:
        file.put(("level_zero", "hit_dice"), in_english(column.zero), "hit dice before level 1")
    if named := die_in_heading(column):
        file.set_if_absent(("hit_dice", "die"), named)
    new = read_hit_dice(column, die or file.before("hit_dice", "die"))
    first, cells, die = new.each_level, [*new.values], new.die
    is_per_level = first is not None
    form, other_form = ("each_level", "values") if is_per_level else ("values", "each_level")
    agrees = _same_hit_dice(old, new)

    other = ("hit_dice", other_form)
    if file.before(*other) is not None:
        file.written.add(other)
        if not (file.replace or file.is_ours(other)):
            if not agrees:
                file.conflicts.append(f"hit dice: your {other_form} to the table’s {form}")
            return _YOURS
        file.sections.remove(other)
        file.sections.remove(("hit_dice", "until_level"))
        file.changes.append(f"Changed hit dice: {other_form} to {form}.")
    file.put(("hit_dice", form), first if is_per_level else cells, "hit dice", agrees=agrees)

    if is_per_level:
        return f"hit dice; the same in every row, so each level adds {first}"
    unread = [cell for cell in cells if read_line(cell, die) is None]
    if not unread:
        return "hit dice, each with a roll button"
    fix = "name the die with --hit-die d6" if read_line(unread[0], "d6") else "write it like 9d6+2"
    return f"hit dice, but {excerpt(unread[0])} stays text; to roll it, {fix}"


def _same_hit_dice(old: CharacterClass | None, new: HitDice) -> bool:
    if old is None or (dice := old.hit_dice) is None:
        return False
    return all(
        dice.cell(level) == new.cell(level)
        or (new.line(level) and dice.line(level) == new.line(level))
        for level in old.levels
    )


def _drop_leftovers(file: ClassFile, table: LevelTable) -> None:
    for key in file.leftovers("xp"):
        file.drop(key, "XP")
    for key in file.leftovers("hit_dice"):
        is_edited = bool(file.before("hit_dice").keys() - {key[1], "die"})
        file.drop(key, "hit dice", whole=("hit_dice",), edited=is_edited)
    leftovers = file.leftovers("level_zero")
    for key in leftovers:
        file.drop(key, f"{key[-1]} before level 1")
    rest = set(file.sections.find(("level_zero",)) or ()) - {"label"}
    if leftovers and not (table.zero_label or rest or file.sections.find(("level_zero", "cells"))):
        file.sections.remove(("level_zero",))


def _not_in_the_table(file: ClassFile, old: CharacterClass) -> list[str]:
    parts: dict[Key, str] = {("xp",): "XP", ("hit_dice",): "hit dice"}
    parts |= {("columns", key): column.group or column.name for key, column in old.columns.items()}
    names = (
        name
        for part, name in parts.items()
        if file.before(*part) is not None
        and not any(key[: len(part)] == part for key in file.written)
    )
    return list(dict.fromkeys(names))


def _advice(columns: list[ReadColumn]) -> list[str]:
    lines = []
    for flag, when in _FLAGS.items():
        if titles := [one.source.heading.title for one in columns if flag in one.taken.flags]:
            lines.append(f'  --{flag} "{",".join(titles)}"  {when}')
    return lines and [
        "To roll a column that stayed text, run the command again and name it:",
        *lines,
    ]
