"""A table of tasks and their modifiers."""

import re
from dataclasses import dataclass, field

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.classes.columns import bare
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.vocabulary import folded
from rulepress_macros.level_tables.worksheet import Worksheet, distinct

_ROLES = {
    "name": vocabulary.TASK,
    "modifier": vocabulary.MODIFIER,
    "ability": vocabulary.ABILITY,
    "attribute": vocabulary.ATTRIBUTE,
    "speed": vocabulary.SPEED,
    "opposed_by": vocabulary.OPPOSED_BY,
}


@dataclass(frozen=True)
class TaskHeader:
    row: int
    columns: dict[str, int]


@dataclass(frozen=True)
class SourceTask:
    place: str
    name: str
    modifier: int
    is_percentage: bool
    ability: str
    attribute: str
    feet_per_round: int | None
    opposed_by: str


@dataclass
class TaskTable:
    grid: Worksheet
    skipped: list[str]
    unused_headings: list[str]
    tasks: list[SourceTask] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def find_task_header(rows: list[list[str]]) -> TaskHeader | None:
    for index, row in enumerate(rows):
        columns: dict[str, int] = {}
        for at, name in enumerate(map(folded, row)):
            for role, pattern in _ROLES.items():
                if pattern.fullmatch(name):
                    columns.setdefault(role, at)
        if "name" not in columns and "ability" in columns:
            columns["name"] = columns.pop("ability")
        if {"name", "modifier"} <= columns.keys():
            return TaskHeader(index, columns)
    return None


def read_task_table(grid: Worksheet, header: TaskHeader) -> TaskTable:
    headings = grid.rows[header.row]
    unused = [one for at, one in enumerate(headings) if one and at not in header.columns.values()]
    table = TaskTable(grid, grid.lines(0, header.row), unused)
    ability = attribute = ""
    for index, row in enumerate(grid.rows[header.row + 1 :], header.row + 1):
        if row == headings or not any(map(folded, row)):
            continue
        if distinct(row)[0].startswith(("*", "†", "‡")):
            table.notes.append(", ".join(distinct(row)))
            continue
        if len(row) > len(headings):
            raise RulepressError(
                f"{grid.place(index, len(row) - 1)} reads {excerpt(row[-1])} but has no heading. "
                'If a task’s name has a comma, put it in "quotes".'
            )
        cells = dict.fromkeys(_ROLES, "")
        cells |= {role: grid.cell(index, at) for role, at in header.columns.items()}
        places = {role: grid.place(index, at) for role, at in header.columns.items()}
        # An ability and its attribute are often given only beside its first task.
        attribute = cells["attribute"] or (attribute if cells["ability"] in ("", ability) else "")
        ability = cells["ability"] or ability
        if cells["ability"] and not cells["name"] and not cells["modifier"]:
            continue
        if not cells["name"]:
            raise RulepressError(f"{places['name']} is empty. Name the task.")
        speed = _number(places["speed"], cells["speed"]) if bare(cells["speed"]) else None
        table.tasks.append(
            SourceTask(
                places["name"],
                cells["name"],
                _number(places["modifier"], cells["modifier"]),
                "%" in cells["modifier"],
                ability,
                attribute,
                speed,
                cells["opposed_by"] if bare(cells["opposed_by"]) else "",
            )
        )
    if not table.tasks:
        raise RulepressError("There are no tasks under the header. Add a row for each task.")
    return table


def _number(place: str, cell: str) -> int:
    if cell and not bare(cell):
        return 0
    if match := re.fullmatch(r"±?([+-]? ?[0-9]{1,3}) ?(%|ft\.?|feet|['’])?", bare(cell)):
        return int(match[1].replace(" ", ""))
    found = f"reads {excerpt(cell)}" if cell else "is empty"
    raise RulepressError(f"{place} {found}. Write one whole number, such as +1, -2 or 0.")
