"""A page's table, read as `add` reads a spreadsheet, with the element that each level has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulepress.errors import RulepressError
from rulepress.rules.classes.columns import Kind
from rulepress_macros.level_tables import cells as shapes
from rulepress_macros.level_tables.advancement import (
    read_hit_dice,
    read_xp,
    require_distinct,
    role_of,
)
from rulepress_macros.level_tables.column_reading import ReadColumn, named_kinds, read_column
from rulepress_macros.level_tables.headings import find_header
from rulepress_macros.level_tables.level_table import (
    LevelTable,
    SourceColumn,
    read_level_table,
    upright,
)
from rulepress_macros.level_tables.undead_matrix import turning_matrix
from rulepress_macros.level_tables.worksheet import Worksheet, within_limits
from rulepress_macros.pages.classes.declaration import KINDS, Declaration
from rulepress_macros.pages.footnotes import footnotes
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.outline import Block
from rulepress_macros.pages.tables.lines import RowLines
from rulepress_macros.pages.tree import Element

_USUAL_DIE = "d6"


@dataclass(frozen=True)
class _PageSheet(Worksheet):
    row_lines: tuple[int | None, ...] = ()

    def place(self, row: int, column: int) -> str:
        row = column if self.is_turned else row
        line = self.row_lines[row] if row < len(self.row_lines) else None
        return f"The cell on line {line}" if line else f"The cell in row {row + 1}"


@dataclass(frozen=True, eq=False)
class ClassTable:
    declaration: Declaration
    block: Block
    line: int | None
    grid: Grid
    levels: LevelTable
    xp: dict[int, int]
    hit_dice: SourceColumn | None
    columns: list[ReadColumn]

    @property
    def completed(self) -> Declaration:
        """With the likeliest choice for each column that does not roll for want of one."""
        kinds = {kind: [*names] for kind, names in self.declaration.kinds.items()}
        for read in self.columns:
            if kind := likely_kind(read):
                kinds.setdefault(kind, []).append(read.source.heading.title)
        die = self.declaration.hit_die
        if self.hit_dice and not read_hit_dice(self.hit_dice, die).line(1):
            die = _USUAL_DIE if read_hit_dice(self.hit_dice, _USUAL_DIE).line(1) else die
        return replace(self.declaration, kinds=kinds, hit_die=die)

    def cell(self, level: int, column: SourceColumn) -> Element | None:
        place = self.levels.rows[level], column.index
        cell = self.grid.covering.get(place[::-1] if self.levels.grid.is_turned else place)
        return cell.element if cell else None

    def elements_of(self, level: int) -> list[Element]:
        """Its row or, where the levels run across, the cells of its column."""
        at = self.levels.rows[level]
        if not self.levels.grid.is_turned:
            return [self.grid.rows[at]]
        return [cell.element for place, cell in self.grid.covering.items() if place[1] == at]

    def rolled_cells(self) -> Iterator[Element]:
        rolled = [one.source for one in self.columns if one.column.kind != "text"]
        for column in filter(None, [self.hit_dice, *rolled]):
            yield from filter(None, (self.cell(level, column) for level in self.levels.rows))


def likely_kind(read: ReadColumn) -> Kind | None:
    """Of a column in doubt. Numbers that start low only count something."""
    numbers = shapes.numbers(read.cells)
    counts = numbers and numbers[0] < shapes.LOWEST_FIRST_SAVE
    if not read.taken.flags or (counts and read.taken.flags == ("percent",)):
        return None
    return KINDS[read.taken.flags[0]]


def has_levels(element: Element) -> bool:
    return element.tag == "table" and bool(find_header(Grid(element).texts()))


def read_class_table(declaration: Declaration, block: Block, lines: RowLines) -> ClassTable:
    table = block.element
    grid = Grid(table, lambda one: not one.is_unread)
    siblings = table.parent.elements() if table.parent else [table]
    rows, excess = within_limits([*grid.texts(), *footnotes(siblings[siblings.index(table) + 1 :])])
    row_lines = tuple(lines.of(grid))
    sheet = _PageSheet("a table", rows, row_lines=row_lines)
    if excess:
        raise RulepressError("The table is too large to be a class’s. Divide it.")
    if (header := find_header(rows)) is None:
        raise RulepressError("The table’s heading for levels is hidden. Show it.")
    levels = read_level_table(*upright(sheet, header))
    require_distinct(levels)
    roles = {role_of(column): column for column in levels.columns}
    sources = [column for column in levels.columns if not role_of(column)]
    named, matrix = named_kinds(sources, declaration.kinds), turning_matrix(levels)
    columns = []
    for source in sources:
        kind = named.get(source.index)
        dice = declaration.dice if kind or not named else None
        columns.append(read_column(levels, source, matrix, kind, dice, None))
    xp = read_xp(levels, roles["xp"]) if "xp" in roles else {}
    line = table.line or row_lines[0]
    return ClassTable(declaration, block, line, grid, levels, xp, roles.get("hit_dice"), columns)
