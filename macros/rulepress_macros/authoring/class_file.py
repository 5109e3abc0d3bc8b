"""Writing a level table into a class's rules file, around whatever the author has added."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

import tomlkit
from tomlkit.items import Array

from rulepress.classes.columns import Kind
from rulepress.classes.hit_dice import read_line
from rulepress.errors import RulepressError, excerpt
from rulepress_macros.authoring import interpret
from rulepress_macros.authoring.headings import folded
from rulepress_macros.authoring.level_table import LevelTable, SourceColumn

_VALUES_A_LINE = 5
_READINGS = {
    "text": "shown as typed",
    "save": "a save, with odds and a roll button",
    "chance": "a skill, with odds and a roll button",
    "under": "rolled at or under, with odds and a roll button",
}


@dataclass
class Report:
    readings: list[tuple[str, str]] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)


def new_document(name: str) -> Any:
    document = tomlkit.parse("#:schema ../schemas/class.json\nformat = 1\n")
    document["name"] = name
    return document


def is_main_table(table: LevelTable) -> bool:
    return any(interpret.is_xp(column) or interpret.is_hit_dice(column) for column in table.columns)


def write_table(
    document: Any, table: LevelTable, source: str, declared: Mapping[int, Kind]
) -> Report:
    """`declared` holds the kinds given by flags, by column index."""
    report = Report([("Level", f"levels 1 to {len(table.rows)}")])
    _require_distinct(table)
    if table.notes:
        kept = [note for note in document.get("notes", []) if note not in table.notes]
        document["notes"] = _array([*kept, *table.notes], 1)
    old = dict(document.get("columns", {}))
    fresh: dict[str, Any] = {}
    for column in table.columns:
        if interpret.is_xp(column):
            document["xp"] = _array(interpret.read_xp(table, column))
            reading = "experience"
        elif interpret.is_hit_dice(column):
            reading = _write_hit_dice(document.setdefault("hit_dice", tomlkit.table()), column)
        else:
            key = _key(column)
            fresh[key] = old.get(key, tomlkit.table())
            reading = _write_column(fresh[key], table, column, declared.get(column.index), report)
            fresh[key]["source"] = source
        report.readings.append((column.heading.title, reading))
    saves = [entry for entry in fresh.values() if entry.get("kind") == "save"]
    for entry in saves if len(saves) > 1 else ():
        entry.setdefault("group", "Saving throws")
    # This file's columns go, in its order, where its old ones stood.
    merged: dict[str, Any] = {}
    for key, entry in old.items():
        is_ours = (
            key in fresh
            or str(entry.get("source", "")).rpartition(".")[0] == source.rpartition(".")[0]
        )
        merged |= fresh if is_ours else {key: entry}
        if is_ours and key not in fresh:
            report.readings.append((entry.get("name", key), "removed: it is no longer in the file"))
    document.pop("columns", None)
    if merged := merged | fresh:
        document["columns"] = tomlkit.table(is_super_table=True)
        document["columns"].update(merged)
    return report


def _key(column: SourceColumn) -> str:
    return folded(column.heading.title).replace(" ", "_") or f"column_{column.index + 1}"


def _require_distinct(table: LevelTable) -> None:
    seen = set()
    for column in table.columns:
        role = (
            "xp"
            if interpret.is_xp(column)
            else "hit_dice"
            if interpret.is_hit_dice(column)
            else _key(column)
        )
        if role in seen:
            raise RulepressError(
                f"The heading {excerpt(column.heading.title)} repeats an earlier one. "
                "Rename one of them."
            )
        seen.add(role)


def _array(values: Sequence[int | str], a_line: int = _VALUES_A_LINE) -> Array:
    array = tomlkit.array()
    for start in range(0, len(values), a_line):
        chunk = values[start : start + a_line]
        levels = (
            f"levels {start + 1}-{start + len(chunk)}" if len(chunk) > 1 else f"level {start + 1}"
        )
        array.add_line(*chunk, comment=levels if a_line > 1 else None)
    array.add_line(indent="")
    return array


def _write_hit_dice(entry: Any, column: SourceColumn) -> str:
    for formula_key in ("each_level", "until_level"):
        entry.pop(formula_key, None)
    entry["values"] = _array(column.cells)
    unread = [cell for cell in column.cells if read_line(cell, entry.get("die")) is None]
    if not unread:
        return "hit dice, each with a roll button"
    fix = "name the die with --hit-die d6" if read_line(unread[0], "d6") else "write it like 9d6+2"
    return f"hit dice, but {excerpt(unread[0])} stays text; to roll it, {fix}"


def _write_column(
    entry: Any, table: LevelTable, column: SourceColumn, flagged: Kind | None, report: Report
) -> str:
    chosen = flagged or entry.get("kind")
    kind: Kind = chosen if chosen in get_args(Kind) else interpret.evident_kind(column)
    interpret.require_readable(table, column, kind)
    entry["name"] = column.heading.name
    if column.heading.group:
        entry["group"] = column.heading.group
    if flagged or kind != "text":
        entry["kind"] = kind
    entry["values"] = _array(interpret.stored_cells(column.cells))
    if kind == "text" and not chosen and (doubt := interpret.doubt(column)):
        report.doubtful.append(column.heading.title)
        return f"shown as typed: {doubt}"
    group = f", under “{column.heading.group}”" if column.heading.group else ""
    return _READINGS[kind] + group
