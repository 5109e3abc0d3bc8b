"""Writing a level table's ordinary columns: text, saves and skills."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.classes.class_file import ClassFile
from rulepress_macros.level_tables.advancement import is_main_table, role_of
from rulepress_macros.level_tables.column_reading import (
    ReadColumn,
    named_kinds,
    read_column,
    usual_groups,
)
from rulepress_macros.level_tables.level_table import LevelTable, SourceColumn
from rulepress_macros.level_tables.names import key_from, plain, unused
from rulepress_macros.level_tables.undead_matrix import Matrix, turning_matrix

_OUR_KEYS = {"name", "group", "kind", "dice", "words", "values", "source"}


@dataclass
class ColumnWriter:
    file: ClassFile
    old: CharacterClass | None
    table: LevelTable
    options: AddOptions
    runs_on: bool
    """The last row stands for levels that the class has not been given yet."""
    written: dict[str, ReadColumn] = field(default_factory=dict)
    """By key, leaving out those where the author's own values stand."""

    @property
    def _old_columns(self) -> dict[str, Column]:
        return self.old.columns if self.old else {}

    def write(self) -> None:
        sources = [column for column in self.table.columns if not role_of(column)]
        flagged, matrix = named_kinds(sources, self.options.kinds), turning_matrix(self.table)
        for key, source in zip(self._keys(sources), sources, strict=True):
            self._require_free(key, source)
            kind = flagged.get(source.index)
            declared = kind or self.file.before("columns", key, "kind")
            dice = self.options.dice if kind or not flagged else None
            read = read_column(
                self.table, source, matrix, declared, dice, self._old_columns.get(key)
            )
            self._write_settings(key, read, is_flagged=bool(kind))
            self._write_values(key, read)
        self._group_saves(matrix)
        self._drop_leftovers()
        self._arrange(list(self.written))

    def _keys(self, sources: list[SourceColumn]) -> list[str]:
        """A column keeps the key that it has, whether the author changed its key or its name."""
        old = self._old_columns
        titled = {plain(column.name): key for key, column in old.items()}
        titled |= {plain(column.title.replace(": ", " ")): key for key, column in old.items()}
        keys: list[str] = []
        for source in sources:
            key = key_from(source.heading.title, "_") or f"column_{source.index + 1}"
            known = titled.get(plain(source.heading.title), key)
            is_known = known in old and known not in keys
            keys.append(known if is_known else unused(key, [*keys, *old], "_"))
        return keys

    def _require_free(self, key: str, source: SourceColumn) -> None:
        """Only a class's main table may take over a column, and only from its forerunner."""
        mark = self.file.marks.get(("columns", key, "values"))
        if mark is None or mark.is_from(self.file.source) or self.file.replace:
            return
        main_marks = [one for at, one in self.file.marks.items() if at[0] in ("xp", "hit_dice")]
        if not (is_main_table(self.table) and any(one.is_from(mark.source) for one in main_marks)):
            raise RulepressError(
                f"The class already has a column {excerpt(source.heading.title)} from "
                f"{excerpt(mark.source)}. Give this one another heading, or use --replace."
            )

    def _write_settings(self, key: str, read: ReadColumn, *, is_flagged: bool) -> None:
        file, place, heading = self.file, ("columns", key), read.source.heading
        file.set_if_absent((*place, "name"), heading.name)
        if heading.group:
            file.set_if_absent((*place, "group"), heading.group)
        is_ours = key not in self._old_columns or file.replace or (*place, "values") in file.marks
        if not (is_flagged or (is_ours and read.column.kind != "text")):
            return
        settings = {"kind": read.column.kind, "dice": read.taken.dice, "words": read.column.words}
        for name, value in settings.items():
            if value and value != file.before(*place, name):
                file.set((*place, name), value)

    def _write_values(self, key: str, read: ReadColumn) -> None:
        title = read.source.heading.title
        if read.zero:
            label = f"{title} before level 1"
            self.file.put(("level_zero", "cells", key), _stored(read.zero), label)
        cells = [_stored(cell) for cell in read.cells]
        are_numbers = all(isinstance(cell, int) for cell in cells)
        values = {"start": cells, "add": 0} if self.runs_on and are_numbers else cells
        agrees = self._agrees(key, read.column)
        if self.file.put(("columns", key, "values"), values, title, agrees=agrees):
            self.file.set(("columns", key, "source"), self.file.source)
            self.written[key] = read

    def _agrees(self, key: str, new: Column) -> bool:
        old, highest = self._old_columns.get(key), self.table.highest_level
        if old is None or (isinstance(old.values, tuple) and len(old.values) != highest):
            return False
        return all(old.cell(level) == new.cell(level) for level in range(1, highest + 1))

    def _group_saves(self, matrix: Matrix) -> None:
        groups = usual_groups(self.written.values(), matrix)
        for key, read in self.written.items():
            if group := groups.get(read.source.index):
                self.file.set_if_absent(("columns", key, "group"), group)

    def _drop_leftovers(self) -> None:
        for key in self.file.leftovers("columns"):
            entry = self.file.before(*key[:2])
            label = f"the column {entry['name']}"
            self.file.drop(key, label, whole=key[:2], edited=bool(entry.keys() - _OUR_KEYS))

    def _arrange(self, keys: list[str]) -> None:
        """This table's columns go in its order, and a main table's before a second table's."""
        sections, old = self.file.sections, self._old_columns

        def position(key: str) -> int:
            found = sections.under(("columns", key))
            return sections.all.index(found[0]) if found else 0

        if keys and keys[-1] not in old:
            last = max((position(key) for key in keys if key in old), default=0)
            others = [key for key in old if key not in keys and position(key) > last]
            if not last:
                others = [key for key in others if old[key].source and is_main_table(self.table)]
            if others:
                sections.move_before(("columns", keys[-1]), ("columns", others[0]))
        for later, earlier in pairwise(reversed(keys)):
            if position(earlier) > position(later):
                sections.move_before(("columns", earlier), ("columns", later))


def _stored(cell: str) -> int | str:
    """Plain numbers lose their quotes, to be easier to edit; all else stays as typed."""
    return int(cell) if re.fullmatch(r"0|[1-9][0-9]{0,2}", cell) else cell
