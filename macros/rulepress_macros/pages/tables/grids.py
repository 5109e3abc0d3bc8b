"""The cells of an HTML table, or the items of a list, by row and column."""

from functools import cached_property

from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.table import Place
from rulepress_macros.pages.tables.document import Element

_MOST_SPANNED = 100


class Grid:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.is_list = element.tag != "table"
        self.rows = element.elements("li") if self.is_list else _rows(element)
        self._cells: dict[Place, Element] = {}
        self._places: dict[Element, Place] = {}
        self._texts: dict[Place, str] = {}
        self._in_page: dict[Element, Place] = {}
        for down, row in enumerate(self.rows):
            across = 0
            for index, cell in enumerate([row] if self.is_list else row.elements("td", "th")):
                while (down, across) in self._cells:
                    across += 1
                self._in_page[cell] = down, index
                self._add(cell, down, across)

    @cached_property
    def texts(self) -> list[list[str]]:
        texts: list[list[str]] = [[] for _ in self.rows]
        for (down, across), text in sorted(self._texts.items()):
            texts[down] += [""] * (across - len(texts[down])) + [text]
        return texts

    def cell(self, place: Place) -> Element:
        """A list's item holds its number and its result alike. A short row stands for its gaps."""
        return self._cells.get(place) or self.rows[place[0]]

    def place_of(self, cell: Element) -> Place:
        return self._places.get(cell, (0, 0))

    def in_page(self, place: Place) -> Place:
        """As a browser counts, where a merged cell is one cell."""
        return self._in_page.get(self.cell(place), (place[0], 0))

    def line(self, place: Place) -> int | None:
        return self.rows[place[0]].line or self.element.line

    def _add(self, cell: Element, down: int, across: int) -> None:
        text = cell.words()
        self._places[cell] = down, across
        for lower in range(down, min(down + _span(cell, "rowspan"), len(self.rows))):
            for further in range(across, across + _span(cell, "colspan")):
                # A result serves every row that it spans, but a number is counted once.
                counts = further == across and (lower == down or not read_spans(text))
                self._cells[lower, further] = cell
                self._texts[lower, further] = text if counts else ""


def _rows(table: Element) -> list[Element]:
    return [
        row
        for part in table.elements("thead", "tbody", "tfoot", "tr")
        for row in ([part] if part.tag == "tr" else part.elements("tr"))
    ]


def _span(cell: Element, attribute: str) -> int:
    count = cell.get(attribute)
    return max(1, min(int(count[:4]), _MOST_SPANNED)) if count.isdecimal() else 1
