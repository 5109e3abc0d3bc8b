"""The classes that a book's level tables make, which join those of its rules files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from rulepress.diagnostics import Diagnostic, Diagnostics, Weight
from rulepress.errors import RulepressError, excerpt
from rulepress.files.folder import read_further_class
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress_macros.level_tables.advancement import in_english, is_main_table, read_hit_dice
from rulepress_macros.level_tables.column_reading import ReadColumn, usual_groups
from rulepress_macros.level_tables.level_table import SourceColumn
from rulepress_macros.level_tables.names import key_from, plain, unused
from rulepress_macros.level_tables.undead_matrix import turning_matrix
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.page import Page


@dataclass(frozen=True)
class PageClass:
    key: str
    rules: CharacterClass
    tables: dict[ClassTable, Page]
    """Its main table is the first."""
    column_keys: dict[ClassTable, list[str]]


def classes_of(
    found: Iterable[tuple[Page, ClassTable]], book: Rulebook, diagnostics: Diagnostics
) -> list[PageClass]:
    by_key: dict[str, dict[ClassTable, Page]] = {}
    for page, table in sorted(found, key=lambda one: not is_main_table(one[1].levels)):
        by_key.setdefault(table.declaration.key, {})[table] = page
    classes = []
    for key, tables in by_key.items():
        draft = _Draft(tables)
        for table, page in tables.items():
            try:
                draft.add(table)
            except RulepressError as error:
                diagnostics.add(Diagnostic(table.line, str(error), "", Weight.ERROR, page.file))
        rules, faults = read_further_class(book, key, draft.document)
        main, page = next(iter(tables.items()))
        for fault in faults if draft.keys.keys() == tables.keys() else ():
            what = f"{fault.place}: {fault.what}" if fault.place else fault.what
            diagnostics.add(Diagnostic(main.line, what, fault.fix, Weight.ERROR, page.file))
        if rules and main in draft.keys:
            joined = {table: tables[table] for table in draft.keys}
            classes.append(PageClass(key, rules, joined, draft.keys))
    return classes


def with_classes(book: Rulebook, classes: Iterable[PageClass]) -> Rulebook:
    return replace(book, classes=book.classes | {one.key: one.rules for one in classes})


class _Draft:
    """What a rules file would say of the class."""

    def __init__(self, tables: dict[ClassTable, Page]) -> None:
        first, *_ = self._pages = tables
        self._name = first.declaration.name
        self._highest = first.levels.highest_level
        if not is_main_table(first.levels):
            self._highest = max(one.levels.highest_level for one in tables)
        self._die = next(filter(None, (one.declaration.hit_die for one in tables)), None)
        self._owners: dict[str, ClassTable] = {}
        self.keys: dict[ClassTable, list[str]] = {}
        self.document: dict[str, Any] = {
            "format": 1,
            "name": self._name,
            "highest_level": self._highest,
            "columns": {},
            "notes": [],
        }
        if self._die:  # unless a table has a column of them
            self.document["hit_dice"] = {"each_level": self._die}

    def add(self, table: ClassTable) -> None:
        self._require_fit(table)
        document, levels = self.document, table.levels
        zero: dict[str, Any] = {"label": levels.zero_label, "cells": {}}
        zero = document.setdefault("level_zero", zero) if levels.zero_label else zero
        if table.xp:
            document["xp"] = [xp for level, xp in table.xp.items() if level]
            zero |= {"xp": table.xp[0]} if 0 in table.xp else {}
        if table.hit_dice:
            document["hit_dice"] = self._hit_dice(table.hit_dice)
            zero |= {"hit_dice": in_english(table.hit_dice.zero)} if table.hit_dice.zero else {}
        groups, self.keys[table] = usual_groups(table.columns, turning_matrix(levels)), []
        for read in table.columns:
            key = key_from(read.source.heading.title, "_") or f"column_{read.source.index + 1}"
            self.keys[table].append(key := unused(key, document["columns"], "_"))
            document["columns"][key] = self._column(read, groups.get(read.source.index))
            zero["cells"] |= {key: read.zero} if read.zero else {}
        document["notes"] += levels.notes

    def _require_fit(self, table: ClassTable) -> None:
        last = table.levels.highest_level
        if last > self._highest or (last < self._highest and not table.levels.is_open_ended):
            raise RulepressError(
                f"This table ends at level {last}, and {self._name} at level {self._highest}. "
                "Make them agree. A last row such as 9+ stands for every later level."
            )
        for title in _titles(table):
            if (other := self._owners.setdefault(plain(title), table)) is not table:
                raise RulepressError(
                    f"{self._name} already has a column {excerpt(title)}, from line {other.line} "
                    f"of {self._pages[other].path}. Rename the column, or name another class."
                )

    def _hit_dice(self, column: SourceColumn) -> dict[str, Any]:
        dice = read_hit_dice(column, self._die)
        if dice.each_level:
            return {"each_level": dice.each_level}
        return {"values": self._run_on([*dice.values])} | ({"die": dice.die} if dice.die else {})

    def _column(self, read: ReadColumn, usual_group: str | None) -> dict[str, Any]:
        column, group = read.column, read.source.heading.group or usual_group
        entry = {"name": column.name, "kind": column.kind, "dice": column.dice}
        values = {"values": self._run_on(read.cells), "words": column.words}
        return entry | values | ({"group": group} if group else {})

    def _run_on(self, cells: list[Any]) -> list[Any]:
        return cells + cells[-1:] * (self._highest - len(cells))


def _titles(table: ClassTable) -> Iterator[str]:
    yield from ["XP"] * bool(table.xp) + ["Hit dice"] * bool(table.hit_dice)
    yield from (one.source.heading.title for one in table.columns)
