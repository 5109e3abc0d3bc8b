"""The one reader of tables: which cell covers each row and column, as a browser lays them out."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from rulepress.random_tables.merged_cells import unmerged
from rulepress.random_tables.table import Place
from rulepress_macros.pages.tree import Element

MOST_COLUMNS = 200


class Cell(NamedTuple):
    element: Element
    row: int
    column: int
    down: int
    across: int
    position: int
    """Among the cells of its row, of which a merged one counts once."""


class Grid:
    """A list is read as a table of one column."""

    def __init__(self, element: Element, keeps: Callable[[Element], bool] = lambda _: True) -> None:
        """Rows and cells are left out unless `keeps` says otherwise."""
        self.element = element
        self.is_list = element.tag != "table"
        self.rows: list[Element] = []
        self.cells: list[list[Cell]] = []
        """Those that begin in each row."""
        self.head = 0
        """How many of the rows are its <thead>."""
        self.covering: dict[Place, Cell] = {}
        for tag, rows in _sections(element, keeps):
            last = len(self.rows) + len(rows)
            self.head = last if tag == "thead" and len(self.rows) == self.head else self.head
            for row in rows:
                self._add(row, [row] if self.is_list else _parts(row, "td", "th"), keeps, last)

    @cached_property
    def width(self) -> int:
        return max((column + 1 for _, column in self.covering), default=0)

    @cached_property
    def by_element(self) -> dict[Element, Cell]:
        return {cell.element: cell for row in self.cells for cell in row}

    @cached_property
    def results(self) -> list[list[str]]:
        """The words at each place, as a random table means them."""
        return unmerged(self.texts(), self.origins)

    @cached_property
    def origins(self) -> dict[Place, Place]:
        """From each further place of a merged cell to its first."""
        firsts = ((place, (cell.row, cell.column)) for place, cell in self.covering.items())
        return {place: first for place, first in firsts if place != first}

    def at(self, place: Place) -> Element:
        """A list's item holds its number and its result alike. A short row stands for its gaps."""
        return self.covering[place].element if place in self.covering else self.rows[place[0]]

    def position(self, place: Place) -> Place:
        """As a browser's scripts count, to which a merged cell is one cell."""
        cell = self.covering.get(place)
        return (cell.row, cell.position) if cell else (place[0], 0)

    def texts(self) -> list[list[str]]:
        """The words at each place. A merged cell's are at all of its."""
        texts: list[list[str]] = [[] for _ in self.rows]
        for cell in (cell for row in self.cells for cell in row):
            words = cell.element.words()
            for place in _places(cell):
                row, column = texts[place[0]], place[1]
                row += [""] * (column + 1 - len(row))
                row[column] = words
        return texts

    def _add(
        self, row: Element, cells: list[Element], keeps: Callable[[Element], bool], last: int
    ) -> None:
        down, column = len(self.rows), 0
        self.rows.append(row)
        self.cells.append([])
        for position, element in enumerate(filter(keeps, cells)):
            while (down, column) in self.covering:
                column += 1
            rows = columns = 1
            if element.attributes and column < MOST_COLUMNS:
                rows = min(_span(element, "rowspan"), last - down)
                room = range(1, min(_span(element, "colspan"), MOST_COLUMNS - column))
                taken = (step for step in room if (down, column + step) in self.covering)
                columns = next(taken, len(room) + 1)
            cell = Cell(element, down, column, rows, columns, position)
            self.cells[-1].append(cell)
            self.covering |= dict.fromkeys(_places(cell), cell)


def _sections(
    element: Element, keeps: Callable[[Element], bool]
) -> list[tuple[str, list[Element]]]:
    """No cell reaches out of its section. Rows that are in none make one."""
    if element.tag != "table":
        return [("", [*filter(keeps, element.elements("li"))])]
    sections: list[tuple[str, list[Element]]] = []
    for part in filter(keeps, _parts(element, "thead", "tbody", "tfoot", "tr")):
        if part.tag != "tr":
            sections.append((part.tag, [*filter(keeps, _parts(part, "tr"))]))
        elif sections and not sections[-1][0]:
            sections[-1][1].append(part)
        else:
            sections.append(("", [part]))
    return sections


def _parts(element: Element, *tags: str) -> list[Element]:
    """A browser finds rows and cells within a stray <form> or <font> too."""
    parts = []
    for one in element.elements():
        parts += [one] if one.tag in tags else [] if one.tag == "table" else _parts(one, *tags)
    return parts


def _places(cell: Cell) -> list[Place]:
    if cell.down == cell.across == 1:
        return [(cell.row, cell.column)]
    return [
        (cell.row + down, cell.column + across)
        for down in range(cell.down)
        for across in range(cell.across)
    ]


def _span(cell: Element, attribute: str) -> int:
    count = cell.get(attribute).strip()
    return max(1, int(count[:6])) if count.isdecimal() else 1
