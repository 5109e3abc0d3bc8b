"""A class's tables by level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from rulepress.errors import find
from rulepress.mechanics.situation import Situation
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice, read_line
from rulepress.rules.classes.level_zero import LevelZero
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.text.numbers import listed, number, signed, typeset
from rulepress.views.table import Cell, Heading, Row, Table

_VARIES = "varies"
READABLE_COLUMNS = 12
"""Past this many columns beside Level, a class's table is shown as several."""
_ABSENT = "–"
_TOPICS = {"text": "advancement", "thac0": "advancement", "save": "saves"}


@dataclass(frozen=True)
class _LevelColumn:
    key: str
    heading: Heading
    cells: list[Cell | str]
    """One for each listed level."""
    onward: Cell | str
    """Stands for the levels beyond."""
    topic: str = _TOPICS["text"]
    """Columns of one topic stay together when the table is split."""
    zero: Cell | str = _ABSENT
    """For the row before level 1, if the class has one."""
    notes: tuple[str, ...] = ()


def advancement_tables(
    key: str,
    rules: CharacterClass,
    chosen: Sequence[str] = (),
    *,
    caption: str | None = None,
    split: bool = True,
) -> list[Table]:
    """One table of the chosen columns and groups, or all columns in as many as read well."""
    columns = _advancement_columns(key, rules)
    if chosen:
        parts = [_named(chosen, columns)]
    else:
        parts = _readable_parts(columns) if split else [columns]
    tables: list[Table] = []
    for part in parts:
        topics = list(dict.fromkeys(column.topic for column in part))
        subject = _TOPICS["text"] if _TOPICS["text"] in topics or not part else listed(topics)
        title = caption if caption and not tables else f"{rules.name} {subject}"
        tables.append(_by_level(key, rules, title, part, rules.level_zero))
    # The notes may speak of any column, so they follow the last one.
    if not columns or columns[-1] in parts[-1] or not chosen:
        tables[-1] = replace(tables[-1], notes=tables[-1].notes + rules.notes)
    return tables


def cells_by_level(key: str, rules: CharacterClass) -> dict[str, list[Cell | str]]:
    """Each column's cells from level 0, for a table that its author has laid out."""
    cells = {one.key: [one.zero, *one.cells] for one in _advancement_columns(key, rules)}
    if (dice := rules.hit_dice) and dice.each_level:  # such a table prints what one level adds
        cells["hit_dice"][1:] = [_first_hit_dice_cell(dice, dice.each_level) for _ in rules.levels]
    return cells


def _advancement_columns(key: str, rules: CharacterClass) -> list[_LevelColumn]:
    levels, zero = rules.listed_levels, rules.level_zero or LevelZero()
    columns: list[_LevelColumn] = []
    if rules.xp is not None:
        cells: list[Cell | str] = [number(rules.xp_for(level)) for level in levels]
        first: Cell | str = _ABSENT if zero.xp is None else number(zero.xp)
        onward = _onward(rules.xp, rules)
        columns.append(_LevelColumn("xp", Heading("XP"), cells, onward, zero=first))
    if hit_dice := rules.hit_dice:
        cells = [_hit_dice_cell(key, hit_dice, level) for level in levels]
        first = _first_hit_dice_cell(hit_dice, zero.hit_dice)
        onward = _hit_dice_onward(hit_dice, len(levels))
        columns.append(_LevelColumn("hit_dice", Heading("Hit dice"), cells, onward, zero=first))
    return columns + [_listed_column(key, rules, name, zero) for name in rules.columns]


def _listed_column(key: str, rules: CharacterClass, name: str, zero: LevelZero) -> _LevelColumn:
    column, levels = rules.columns[name], rules.listed_levels
    request: dict[str, object] = {"action": "roll_check", "class": key, "check": name}
    cells: list[Cell | str] = [
        _column_cell(column, column.value(level), request | {"level": level}) for level in levels
    ]
    first: Cell | str = _ABSENT
    if name in zero.cells:
        first = _column_cell(column, zero.cells[name], request | {"action": "roll_level_zero"})
    onward: Cell | str = _onward(column.values, rules)
    if onward == column.cell(levels[-1]):
        onward = cells[-1]  # it has stopped changing, so it can still be rolled
    wordy = column.kind == "text" and all(column.cell(level)[:2].isalpha() for level in levels)
    topic = column.group.lower() if column.group else _TOPICS.get(column.kind, "skills")
    notes = tuple(f"{word}: {meaning}" for word, meaning in column.words.items())
    heading = Heading(column.name, column.group, wordy)
    return _LevelColumn(name, heading, cells, onward, topic, first, notes)


def _named(names: Sequence[str], columns: list[_LevelColumn]) -> list[_LevelColumn]:
    """A name is a topic or group if there is one, or else a column's key or heading."""
    known = {column.heading.text.lower(): [column] for column in columns}
    known |= {column.key: [column] for column in columns}
    known |= _by_topic(columns)
    found = {one.key: one for name in names for one in find("column or group", name, known)}
    return list(found.values())


def _by_topic(columns: list[_LevelColumn]) -> dict[str, list[_LevelColumn]]:
    topics: dict[str, list[_LevelColumn]] = {}
    for column in columns:
        topics.setdefault(column.topic, []).append(column)
    return topics


def _readable_parts(columns: list[_LevelColumn]) -> list[list[_LevelColumn]]:
    if len(columns) <= READABLE_COLUMNS:
        return [columns]
    parts: list[list[_LevelColumn]] = [[]]
    for together in _by_topic(columns).values():
        size = ceil(len(together) / ceil(len(together) / READABLE_COLUMNS))
        for start in range(0, len(together), size):
            run = together[start : start + size]
            if len(parts[-1]) + len(run) > READABLE_COLUMNS:
                parts.append([])
            parts[-1] += run
    return parts


def bonuses(key: str, rules: CharacterClass) -> Table:
    columns = [
        _LevelColumn(
            name,
            Heading(ability.name),
            [signed(value_at(ability.bonus, level)) for level in rules.listed_levels],
            _onward(ability.bonus, rules, signs=True),
        )
        for name, ability in rules.abilities.items()
    ]
    return _by_level(key, rules, f"{rules.name} class bonuses", columns)


def _by_level(
    key: str,
    rules: CharacterClass,
    caption: str,
    columns: list[_LevelColumn],
    zero: LevelZero | None = None,
) -> Table:
    def row(label: str, first: int, last: int, cells: list[Cell | str]) -> Row:
        return Row((label, *cells), {"class": key, "from": first, "to": last})

    rows = [
        row(str(level), level, level, [column.cells[index] for column in columns])
        for index, level in enumerate(rules.listed_levels)
    ]
    if zero:
        rows.insert(0, Row((zero.label, *(column.zero for column in columns))))
    if (beyond := rules.listed_levels[-1] + 1) <= rules.highest_level:
        onward = [column.onward for column in columns]
        rows.append(row(f"{beyond}+", beyond, rules.highest_level, onward))
    headings = (Heading("Level"), *(column.heading for column in columns))
    notes = dict.fromkeys(note for column in columns for note in column.notes)
    return Table(caption, headings, tuple(rows), tuple(notes))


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


def _first_hit_dice_cell(hit_dice: HitDice, text: str | None) -> Cell:
    if text is None or (line := read_line(text, hit_dice.die)) is None:
        return Cell(text or _ABSENT)
    request: dict[str, object] = {"action": "roll_dice", "dice": str(line)}
    return Cell(typeset(text), roll=request, roll_name=f"Roll {typeset(text)}, hit dice")


def _column_cell(column: Column, value: int | str, request: dict[str, object]) -> Cell:
    text, check = column.shown(value), column.cell_check(value, Situation())
    if check is None or not check.dice:
        return Cell(text)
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
