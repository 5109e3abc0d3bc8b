"""Finds the Dataview queries that stand for a list of pages."""

from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.queries import ATTRIBUTE, Query, query_in
from rulepress_macros.pages.tree import Element


class QueryBlock(NamedTuple):
    element: Element
    query: Query


def find(page: Page, found: Findings) -> Iterator[QueryBlock]:
    for element in page.elements if ATTRIBUTE in page.tree.source else ():
        if ATTRIBUTE in element.attributes and (query := query_in(element.get(ATTRIBUTE))):
            yield QueryBlock(element, query)
