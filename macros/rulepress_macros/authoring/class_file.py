"""Writing a level table into a class's rules file, around whatever the author has added."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, get_args

import tomlkit
from tomlkit.items import Array

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.classes.columns import Kind
from rulepress.rules.classes.hit_dice import read_line
from rulepress_macros.authoring.sheets import interpret
from rulepress_macros.authoring.sheets.headings import folded
from rulepress_macros.authoring.sheets.level_table import LevelTable, SourceColumn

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
    return any(map(interpret.special_role, table.columns))


def write_table(
    document: Any, table: LevelTable, source: str, declared: Mapping[int, Kind]
) -> Report:
    """`declared` holds the kinds given by flags, by column index."""
    report = Report([("Level", f"levels 1 to {len(table.rows)}")])
    _require_distinct(table)
    _write_notes(document, table.notes, source)
    old = dict(document.get("columns", {}))
    fresh: dict[str, Any] = {}
    for column in table.columns:
        role = interpret.special_role(column)
        if role == "xp":
            document["xp"] = _array(interpret.read_xp(table, column))
            reading = "experience"
        elif role == "hit_dice":
            reading = _write_hit_dice(document.setdefault("hit_dice", tomlkit.table()), column)
        else:
            key = _key(column)
            fresh[key] = old.get(key, tomlkit.table())
            if key in old and old[key].get("source") != source and not is_main_table(table):
                raise RulepressError(
                    f"The class already has a column {excerpt(column.heading.title)} from "
                    "elsewhere. Give this one another heading."
                )
            reading = _write_column(fresh[key], table, column, declared.get(column.index), report)
            fresh[key]["source"] = source
        report.readings.append((column.heading.title, reading))
    saves = [entry for entry in fresh.values() if entry.get("kind") == "save"]
    for entry in saves if len(saves) > 1 else ():
        entry.setdefault("group", "Saving throws")
    # This file's columns go, in its order, where its old ones stood.
    merged: dict[str, Any] = {}
    for key, entry in old.items():
        is_ours = key in fresh or entry.get("source") == source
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
        role = interpret.special_role(column) or _key(column)
        if role in seen:
            raise RulepressError(
                f"The heading {excerpt(column.heading.title)} repeats an earlier one. "
                "Rename one of them."
            )
        seen.add(role)


def _array(values: Sequence[int | str]) -> Array:
    array = tomlkit.array()
    for start in range(0, len(values), _VALUES_A_LINE):
        chunk = values[start : start + _VALUES_A_LINE]
        last = start + len(chunk)
        array.add_line(
            *chunk, comment=f"levels {start + 1}-{last}" if len(chunk) > 1 else f"level {last}"
        )
    array.add_line(indent="")
    return array


def _write_notes(document: Any, notes: list[str], source: str) -> None:
    """A comment marks each note that came from this file, so that the next run can replace it."""
    mark = f"from {source}"
    lines = document["notes"].as_string().splitlines() if "notes" in document else ["[]"]
    others = [line for line in lines if not line.endswith(f"# {mark}")]
    if not notes and others == lines:
        return
    array = tomlkit.array("\n".join(others))
    for note in notes:
        array.add_line(note, comment=mark)
    array.add_line(indent="")
    document["notes"] = array


def _write_hit_dice(entry: Any, column: SourceColumn) -> str:
    if named := re.search(r"\bd\d+\b", column.heading.title.lower()):
        entry.setdefault("die", named[0])
    first, *rest = column.cells
    is_per_level = rest and set(rest) == {first} and read_line(first)
    for unused in ("values",) if is_per_level else ("each_level", "until_level"):
        entry.pop(unused, None)
    if is_per_level:
        entry["each_level"] = first
        return f"hit dice; the same in every row, so each level adds {first}"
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
    checks = interpret.read_checks(table, column, kind)
    entry.setdefault("name", column.heading.name)
    if column.heading.group:
        entry.setdefault("group", column.heading.group)
    if flagged or kind != "text":
        entry["kind"] = kind
    entry["values"] = _array(interpret.stored_cells(column.cells))
    if kind == "text" and not chosen and (doubt := interpret.doubt(column)):
        report.doubtful += [column.heading.title] if interpret.is_bare_numbers(column) else []
        return f"shown as typed: {doubt}"
    group = f", under “{column.heading.group}”" if column.heading.group else ""
    is_plain_save = kind == "save" and "dice" not in entry
    return _READINGS[kind] + group + (interpret.caution(column, checks) if is_plain_save else "")
