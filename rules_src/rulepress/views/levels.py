"""A class's tables by level."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from rulepress.errors import find
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.text.numbers import listed, number, signed, typeset
from rulepress.views.table import Cell, Heading, Row, Table

_VARIES = "varies"
READABLE_COLUMNS = 12
"""Past this many columns beside Level, a class's table is shown as several."""
_TOPICS = {"text": "advancement", "save": "saves"}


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


def advancement(key: str, rules: CharacterClass) -> Table:
    return advancement_tables(key, rules, split=False)[0]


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
    tables = []
    for part in parts:
        topics = list(dict.fromkeys(column.topic for column in part))
        subject = _TOPICS["text"] if _TOPICS["text"] in topics or not part else listed(topics)
        title = caption if caption and not tables else f"{rules.name} {subject}"
        tables.append(_by_level(key, rules, title, part))
    # The notes may speak of any column, so they follow the last one.
    if not columns or columns[-1] in parts[-1] or not chosen:
        tables[-1] = replace(tables[-1], notes=rules.notes)
    return tables


def _advancement_columns(key: str, rules: CharacterClass) -> list[_LevelColumn]:
    levels = rules.listed_levels
    columns: list[_LevelColumn] = []
    if rules.xp is not None:
        cells: list[Cell | str] = [number(rules.xp_for(level)) for level in levels]
        columns.append(_LevelColumn("xp", Heading("XP"), cells, _onward(rules.xp, rules)))
    if hit_dice := rules.hit_dice:
        cells = [_hit_dice_cell(key, hit_dice, level) for level in levels]
        onward: Cell | str = _hit_dice_onward(hit_dice, len(levels))
        columns.append(_LevelColumn("hit_dice", Heading("Hit dice"), cells, onward))
    for name, column in rules.columns.items():
        cells = [_column_cell(key, name, column, level) for level in levels]
        wordy = column.kind == "text" and all(column.cell(level)[:2].isalpha() for level in levels)
        onward = _onward(column.values, rules)
        if onward == column.cell(levels[-1]):
            onward = cells[-1]  # it has stopped changing, so it can still be rolled
        topic = column.group.lower() if column.group else _TOPICS.get(column.kind, "skills")
        heading = Heading(column.name, column.group, wordy)
        columns.append(_LevelColumn(name, heading, cells, onward, topic))
    return columns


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


def _by_level(key: str, rules: CharacterClass, caption: str, columns: list[_LevelColumn]) -> Table:
    def row(label: str, first: int, last: int, cells: list[Cell | str]) -> Row:
        return Row((label, *cells), {"class": key, "from": first, "to": last})

    rows = [
        row(str(level), level, level, [column.cells[index] for column in columns])
        for index, level in enumerate(rules.listed_levels)
    ]
    if (beyond := rules.listed_levels[-1] + 1) <= rules.highest_level:
        onward = [column.onward for column in columns]
        rows.append(row(f"{beyond}+", beyond, rules.highest_level, onward))
    headings = (Heading("Level"), *(column.heading for column in columns))
    return Table(caption, headings, tuple(rows))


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
