"""Draws each Dataview query as the list that it asks for."""

from functools import partial

from rulepress_macros.pages.entries.dataview_lists import queried
from rulepress_macros.pages.finders.queries import QueryBlock
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.rendering.entry_list import entry_list
from rulepress_macros.pages.tree import Element


def add_queried_lists(index: Index, page: Page, edits: Edits, reader: Page) -> None:
    def drawn(block: QueryBlock, _: Element) -> list[Element]:
        return [parse(entry_list(queried(block.query, index), index, reader))]

    for block in index.found[page].of(QueryBlock):
        edits.replace(block.element, partial(drawn, block))
