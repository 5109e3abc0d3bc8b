"""What a printed table gains when it rolls: a wrapper, its controls, true headers and errata."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rulepress.random_tables.table import RandomTable
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering import table_controls
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tables.found import PrintedTable
from rulepress_macros.pages.tables.rollers import column_of, is_roller
from rulepress_macros.pages.tree import Element, Markup, Node


def style(table: RandomTable) -> str:
    """A first column of numbers is kept narrow."""
    first, last = table.rows[0], table.rows[-1]
    is_upright = first.place[1] == 0 and first.place != first.cells[0].place
    return "rp-random rp-upright" if is_upright and first.place[0] != last.place[0] else "rp-random"


@dataclass
class TableDrawing:
    index: Index
    edits: Edits
    reader: Page
    shelf: Callable[[], str]

    def draw(self, page: Page) -> None:
        found = self.index.found[page]
        for printed in found.of(PrintedTable):
            if printed.tables[0].table.key in self.index.tables.by_key:
                self._give_true_headers(printed)
                self.edits.replace(printed.element, partial(self._wrapped, printed))
        for link in found.of(Link):
            if is_roller(link):
                self._make_button(link, page)

    def _wrapped(self, printed: PrintedTable, table: Element) -> list[Node]:
        catalogue, first = self.index.tables, printed.tables[0]
        tables = [catalogue.by_key[one.table.key].table for one in printed.tables]
        keys = {
            key for one in tables for row in one.rows for cell in row.cells for key in cell.leads_to
        }
        leads_away = any(
            {first.page, catalogue.by_key[key].page} != {self.reader.path} for key in keys
        )
        bar = table_controls.bar(tables, self.shelf() if leads_away else None)
        notes = dict.fromkeys(note for one in printed.tables for note in one.errata)
        errata = [Element("p", {"class": "rp-note"}, [f"Erratum: {note}"]) for note in notes]
        wrapper = {"class": style(first.table), "id": first.anchor, "data-name": first.printed_name}
        return [Element("div", wrapper, [Markup(bar), table, *errata])]

    def _give_true_headers(self, printed: PrintedTable) -> None:
        for head in printed.element.elements("thead"):
            if not (head.words() or "hidden" in head.attributes):
                self.edits.set(head, "hidden", "")
        for cell in (cell for row in printed.headers for cell in row.elements("td", "th")):
            # A heading with no words is no heading to a screen reader.
            if (tag := "th" if cell.words() else "td") != cell.tag:
                self.edits.retag(cell, tag)
                self.edits.set(cell, "scope", "col" if tag == "th" else None)

    def _make_button(self, link: Link, page: Page) -> None:
        if found := self.index.tables.linked_by(link, page):
            column = column_of(link, found.table) if page.options.careful else None
            name = found.table.name
            if column is not None:
                name = f"{name}: {found.table.columns[column]}"
            shelf = None if found.page == self.reader.path else self.shelf()
            attributes = {"aria_label": f"Roll {name}", "data_shelf": shelf, "data_column": column}
            button = table_controls.roll_button(found.table, name, class_="rp-die", **attributes)
            self.edits.replace(link.element, lambda _: [Markup(button, name)])
