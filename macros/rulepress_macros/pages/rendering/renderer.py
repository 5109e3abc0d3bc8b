"""Draws each page from its tree and the index. Site, search and paper all take the result."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from rulepress_macros.markup import Html, element
from rulepress_macros.pages.addresses import moved, relative
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.finders.embeds import Embed
from rulepress_macros.pages.finders.entries import candidates_in
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.finders.queries import QueryBlock
from rulepress_macros.pages.finders.scripts import Script
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse, without_lines
from rulepress_macros.pages.rendering.dice_buttons import add_dice_buttons
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.embeds import EmbedDrawing, mark_embeds
from rulepress_macros.pages.rendering.entry_anchors import add_entry_anchors
from rulepress_macros.pages.rendering.errata import add_errata
from rulepress_macros.pages.rendering.fighters import mark_fighters
from rulepress_macros.pages.rendering.level_tables import ClassDrawing
from rulepress_macros.pages.rendering.linked_names import link_names
from rulepress_macros.pages.rendering.queries import add_queried_lists
from rulepress_macros.pages.rendering.random_tables import TableDrawing
from rulepress_macros.pages.rendering.stat_blocks import (
    break_fields,
    mark_stat_blocks,
    promote_name,
)
from rulepress_macros.pages.rendering.table_anchors import add_table_anchors
from rulepress_macros.pages.tables.found import FoundTable, PrintedTable
from rulepress_macros.pages.tables.rollers import is_roller
from rulepress_macros.pages.tree import Comment, Element

_ADDRESSES = {"href", "src", "data-shelf"}
# A preview draws a page again only if it was edited, or if it shows something of other pages.
_remembered: WeakKeyDictionary[Page, tuple[object, Page]] = WeakKeyDictionary()


def placeholder(number: int) -> Html:
    """Stands for one of the blocks that are drawn when the index is whole."""
    return element("div", data_rp_later=number)


class Renderer:
    def __init__(
        self,
        index: Index,
        later: Sequence[Callable[[], str]] = (),
        classes: ClassDrawing | None = None,
        *,
        has_board: bool = False,
    ) -> None:
        self._has_board = has_board
        self.index, self._later, self._classes = index, later, classes
        self.uses_shelf = self._has_looked_elsewhere = self._has_embeds = False

    def shown(self, page: Page) -> Page:
        found = self.index.found[page]
        tables = [one for printed in found.of(PrintedTable) for one in printed.tables]
        links = found.of(Link)
        inputs = (
            [self.index.links.address(link) for link in links],
            [self.index.tables.get(one.table.key) for one in tables],
            [(one.element, one.entry, one.figures) for one in self.index.lists.on(page)],
            self.index.terms.addresses,
            [one.as_json for one in self.index.fighters.on(page)],
            self._has_board,
        )
        known, shown = _remembered.get(page, (None, None))
        if shown and known == inputs:
            return shown
        self._has_looked_elsewhere = any(map(is_roller, links))
        self._has_embeds = False
        tree = self._drawn(page, page)
        if self._has_embeds:
            draw, shelf = partial(self._drawn, reader=page), partial(self.shelf, page)
            tree = EmbedDrawing(self.index, draw, shelf).filled(tree)
        shown = replace(page, tree=tree)
        if not (self._has_looked_elsewhere or self._has_embeds):
            _remembered[page] = inputs, shown
        return shown

    def copy(self, found: FoundTable, reader: Page) -> Html:
        """A table as its own page prints it, with its controls, for another page."""
        edits = self._edits(self.index.pages[found.page], reader)
        for one in (found.element, *found.element.descendants()):
            edits.set(one, "id", None)
        (wrapper,) = edits.applied(found.element)
        inside = wrapper.children if isinstance(wrapper, Element) else []
        return Html(without_lines(Element("", children=inside).html()))

    def address(self, found: FoundTable, reader: Page) -> str:
        return f"{relative(self.index.pages[found.page].url, reader.url)}#{found.anchor}"

    def shelf(self, reader: Page) -> str:
        """The address of all the tables, for a page that rolls one that it does not hold."""
        self.uses_shelf = self._has_looked_elsewhere = True
        return relative(self.index.tables.shelf_path, reader.url)

    def _drawn(self, page: Page, reader: Page) -> Element:
        """All of `page` but its embeds, as it is shown on the page `reader`."""
        edits = self._edits(page, reader)
        if self._has_board:
            add_table_anchors(page.elements, edits)
        if self._classes and self.index.found[page].of(ClassTable):
            self._has_looked_elsewhere = True
            self._classes.draw(page, edits, self.index.tables, lambda: self.shelf(reader))
        for one in page.elements if "data-rp-later" in page.tree.source else ():
            if "data-rp-later" in one.attributes:
                self._has_looked_elsewhere = True
                edits.replace(one, partial(self._drawn_later, page, reader))
        return edits.within(page.tree)

    def _drawn_later(self, page: Page, reader: Page, mark: Element) -> list[Element]:
        """A macro writes its addresses for its own page."""
        block, edits = parse(self._later[int(mark.get("data-rp-later"))]()), Edits()
        for one in block.descendants() if reader is not page else ():
            for name in _ADDRESSES & one.attributes.keys():
                edits.set(one, name, moved(one.get(name), page.url, reader.url))
        if self._has_board:
            add_table_anchors(block.descendants(), edits)
        return [edits.within(block)]

    def _edits(self, page: Page, reader: Page) -> Edits:
        """To `page`, so that it can be shown on the page `reader`."""
        edits, found = Edits(), self.index.found[page]
        for script in found.of(Script):
            if script.attribute:
                edits.set(script.element, script.attribute, None)
            else:
                edits.replace(script.element, lambda _: [])
        if page.options.hides_comments and "<!--" in page.tree.source:
            _take_comments(page, edits)
        for link in found.of(Link):
            address = self.index.links.address(link)
            if address is not None and reader is not page:
                address = moved(address, page.url, reader.url)
            # A dead link keeps its words, and the reader is not sent to a missing page.
            edits.set(link.element, link.attribute, address)
            edits.set(link.element, "data-wiki", None)
            if page.options.reference and "btn" in link.element.classes:  # as Jekyll's themes do
                edits.set(link.element, "class", f"{link.element.get('class')} rp-button")
        if embeds := found.of(Embed):
            self._has_embeds = True
            mark_embeds(page, embeds, edits)
        TableDrawing(self.index, edits, reader, lambda: self.shelf(reader)).draw(page)
        add_dice_buttons(found, self.index.fighters.on(page), edits)
        link_names(self.index, page, reader, edits)
        add_errata(found, edits)
        if found.of(QueryBlock):
            self._has_looked_elsewhere = True
            add_queried_lists(self.index, page, edits, reader)
        add_entry_anchors(self.index.lists.on(page), edits)
        mark_fighters(self.index.fighters.on(page), edits)
        mark_stat_blocks(self.index.lists.on(page), edits)
        break_fields(candidates_in(page, found), edits)
        if reader is page:
            promote_name(page, self.index.lists.on(page), edits)
        return edits


def _take_comments(page: Page, edits: Edits) -> None:
    for parent in (page.tree, *page.elements):
        for position, node in enumerate(parent.children):
            if isinstance(node, Comment):
                edits.replace_text(parent, position, [])
