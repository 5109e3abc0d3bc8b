"""One column of a level table as a column of a class, and how the report describes it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.classes.columns import Column, Kind
from rulepress.text.numbers import listed
from rulepress_macros.level_tables import cells as shapes
from rulepress_macros.level_tables import column_kinds
from rulepress_macros.level_tables.column_kinds import Interpretation
from rulepress_macros.level_tables.level_table import LevelTable, SourceColumn
from rulepress_macros.level_tables.undead_matrix import Matrix

_KINDS = {
    "text": "shown as typed",
    "save": "a save, with odds and a roll button",
    "chance": "a skill, with odds and a roll button",
    "under": "rolled at or under, with odds and a roll button",
    "thac0": "an attack against the armour class that the reader types",
}


@dataclass(frozen=True)
class ReadColumn:
    source: SourceColumn
    column: Column
    cells: list[str]
    zero: str
    taken: Interpretation

    @property
    def is_ordinary_save(self) -> bool:
        return self.column.kind == "save" and self.column.dice == Column.dice

    @property
    def description(self) -> str:
        column, group = self.column, self.source.heading.group
        text = _KINDS[column.kind] + (f", under “{group}”" if group else "")
        if self.taken.doubt:
            text += f": {self.taken.doubt}"
        if column.kind in ("save", "under") and (self.taken.dice or column.dice != Column.dice):
            text += f", on {column.dice}"
        pairs = zip(self.source.cells, self.cells, strict=True)
        text += next((f"; {typed} is read as {read}" for typed, read in pairs if typed != read), "")
        if column.words:
            text += "; not rolled: " + listed(
                word if word == meaning else f"{word} ({meaning})"
                for word, meaning in column.words.items()
            )
        return text + (self._caution() if self.is_ordinary_save else "")

    def _caution(self) -> str:
        """A save whose roll is a foregone conclusion may be meant, but is more often a slip."""
        for level, cell in enumerate(self.cells, 1):
            for number in shapes.numbers([cell]):
                if not 1 < number <= 20:
                    verb = "reach" if number > 20 else "miss"
                    return f"; level {level} reads {excerpt(cell)}, which a d20 cannot {verb}"
        return ""


def read_column(
    table: LevelTable,
    source: SourceColumn,
    matrix: Matrix,
    kind: Kind | None,
    dice: str | None,
    old: Column | None,
) -> ReadColumn:
    """`kind` and `dice` are the author's word, and `old` is what the class has in this place."""
    taken = Interpretation(kind) if kind else column_kinds.judge(source, matrix)
    if taken.kind in ("save", "under") and dice:
        taken = replace(taken, dice=dice)
    typed = [source.zero, *source.cells]
    zero, *cells = column_kinds.as_chances(source) if taken.kind == "chance" else typed
    column = Column(
        source.heading.name, tuple(cells), taken.kind, taken.dice or (old or Column).dice
    )
    if column.kind != "text":
        column = replace(
            column, words=column_kinds.meanings(table, source, matrix) | (old.words if old else {})
        )
        parse(column.dice)  # so that no cell is blamed for them
    expected = "a chance such as 25% or 2-in-6" if column.kind == "chance" else "a whole number"
    for level, cell in enumerate([zero, *cells]):
        try:
            list(column.cell_faults(cell))
        except RulepressError:
            raise RulepressError(
                f"{table.place(source, level)} reads {excerpt(cell)}, in a column of kind "
                f'{column.kind}. Write {expected}, or "-" for none, or name the column as text.'
            ) from None
    return ReadColumn(source, column, cells, zero, taken)


def named_kinds(
    sources: list[SourceColumn], kinds: Mapping[Kind, Sequence[str]]
) -> dict[int, Kind]:
    """By index. An author may name a column with or without its group, or a whole group."""
    indexes: dict[str, list[int]] = {}
    for source in sources:
        heading = source.heading
        names = (heading.name, heading.title, heading.group, heading.name.split(" (")[0])
        for name in dict.fromkeys(filter(None, names)):
            indexes.setdefault(name, []).append(source.index)
    # A column's own title is never taken to mean its namesakes as well.
    indexes |= {source.heading.title: [source.index] for source in sources}
    return {
        index: kind
        for kind, values in kinds.items()
        for value in values
        for name in ([value] if value in indexes else value.split(","))
        for index in find("column", name.strip(), indexes)
    }


def usual_groups(columns: Iterable[ReadColumn], matrix: Matrix) -> dict[int, str]:
    """By index, the header for saves that the table leaves ungrouped."""
    groups, saves = {}, []
    for read in columns:
        if read.column.kind == "save" and read.source.index in matrix.indexes:
            groups[read.source.index] = "Turning undead"
        elif read.is_ordinary_save and not read.source.heading.has_two_rows:
            saves.append(read.source.index)
    return groups | dict.fromkeys(saves if len(saves) > 1 else (), "Saving throws")
