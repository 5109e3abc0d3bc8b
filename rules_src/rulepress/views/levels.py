"""A class's tables by level."""

from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.text.numbers import number, signed, typeset
from rulepress.views.table import Cell, Heading, Row, Table

_VARIES = "varies"

LevelColumn = tuple[Heading, list[Cell | str], Cell | str]
"""A heading, a cell for each listed level, and one that stands for the levels beyond."""


def advancement(key: str, rules: CharacterClass) -> Table:
    levels = rules.listed_levels
    columns: list[LevelColumn] = []
    if rules.xp is not None:
        cells: list[Cell | str] = [number(rules.xp_for(level)) for level in levels]
        columns.append((Heading("XP"), cells, _onward(rules.xp, rules)))
    if hit_dice := rules.hit_dice:
        cells = [_hit_dice_cell(key, hit_dice, level) for level in levels]
        columns.append((Heading("Hit dice"), cells, _hit_dice_onward(hit_dice, len(levels))))
    for name, column in rules.columns.items():
        cells = [_column_cell(key, name, column, level) for level in levels]
        wordy = column.kind == "text" and all(column.cell(level)[:2].isalpha() for level in levels)
        onward: Cell | str = _onward(column.values, rules)
        if onward == column.cell(levels[-1]):
            onward = cells[-1]  # it has stopped changing, so it can still be rolled
        columns.append((Heading(column.name, column.group, wordy), cells, onward))
    return _by_level(key, rules, f"{rules.name} advancement", columns, rules.notes)


def bonuses(key: str, rules: CharacterClass) -> Table:
    columns: list[LevelColumn] = [
        (
            Heading(ability.name),
            [signed(value_at(ability.bonus, level)) for level in rules.listed_levels],
            _onward(ability.bonus, rules, signs=True),
        )
        for ability in rules.abilities.values()
    ]
    return _by_level(key, rules, f"{rules.name} class bonuses", columns)


def _by_level(
    key: str,
    rules: CharacterClass,
    caption: str,
    columns: list[LevelColumn],
    notes: tuple[str, ...] = (),
) -> Table:
    def row(label: str, first: int, last: int, cells: list[Cell | str]) -> Row:
        return Row((label, *cells), {"class": key, "from": first, "to": last})

    rows = [
        row(str(level), level, level, [cells[level - 1] for _, cells, _ in columns])
        for level in rules.listed_levels
    ]
    if (beyond := len(rows) + 1) <= rules.highest_level:
        rows.append(
            row(f"{beyond}+", beyond, rules.highest_level, [onward for *_, onward in columns])
        )
    headings = (Heading("Level"), *(heading for heading, *_ in columns))
    return Table(caption, headings, tuple(rows), notes)


def _hit_dice_cell(key: str, hit_dice: HitDice, level: int) -> Cell:
    text = hit_dice.cell(level)
    if (line := hit_dice.line(level)) is None:
        return Cell(text)
    request: dict[str, object] = {"action": "roll_hit_dice", "class": key, "level": level}
    whole = typeset(str(line))
    return Cell(
        text,
        roll=request,
        roll_name=f"Roll {text if whole == text else f'{text} ({whole})'}, hit dice",
    )


def _column_cell(key: str, name: str, column: Column, level: int) -> Cell:
    text = column.cell(level)
    if column.check(level) is None:
        return Cell(text)
    request: dict[str, object] = {
        "action": "roll_check",
        "class": key,
        "check": name,
        "level": level,
    }
    return Cell(text, roll=request, roll_name=f"Roll {column.name} {text}")


def _onward(values: object, rules: CharacterClass, *, signs: bool = False) -> str:
    """How a column goes on after its last listed level."""
    show, last = signed if signs else number, len(rules.listed_levels)
    if isinstance(values, int):
        return show(values)
    if not isinstance(values, Formula) or len(values.listed) > last:
        return _VARIES
    if values.at(last) == values.at(rules.highest_level):
        return show(values.at(last))
    pace = "a level" if values.every == 1 else f"per {values.every} levels"
    return f"{signed(values.add)} {pace}" + (
        "" if values.limit is None else f", to {show(values.limit)}"
    )


def _hit_dice_onward(hit_dice: HitDice, last: int) -> str:
    if hit_dice.last_rolled_level is None:
        return f"+{typeset(hit_dice.each_level or '')} a level"
    return (
        f"{signed(hit_dice.then_add)} hp a level" if hit_dice.last_rolled_level <= last else _VARIES
    )
