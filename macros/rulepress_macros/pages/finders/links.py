"""Finds the links and pictures of a page."""

from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.pages.finders.scripts import Script
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import Element

HOME = "data-rp-home"
"""Marks what was typed on another page, with that page's path."""


class Link(NamedTuple):
    element: Element
    attribute: str

    @property
    def address(self) -> str:
        return self.element.get(self.attribute)

    @property
    def wiki(self) -> str:
        """What was typed between [[ and ]], if it was written so."""
        return self.element.get("data-wiki")

    @property
    def home(self) -> str:
        """The page that it was typed on, if that is not the one which shows it."""
        return next(filter(None, (one.get(HOME) for one in self.element.lineage())), "")


def find(page: Page, found: Findings) -> Iterator[Link]:
    scripts = set(found.of(Script))
    for element in page.elements:
        for attribute in ("href", "src") if element.attributes else ():
            if attribute in element.attributes and not scripts & {
                Script(element),
                Script(element, attribute),
            }:
                yield Link(element, attribute)
