"""Finds a page's sections, and whatever else a link can name within it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import HEADINGS, Element


@dataclass(frozen=True, eq=False)
class Section:
    heading: str
    level: int
    """The page itself is 0."""
    element: Element
    outer: "Section | None" = None

    @property
    def anchor(self) -> str:
        return self.element.get("id")

    def lineage(self) -> list["Section"]:
        return [self, *self.outer.lineage()] if self.outer else [self]


class Anchor(NamedTuple):
    name: str


def find(page: Page, found: Findings) -> Iterator[Section | Anchor]:
    section = Section(page.title, 0, page.tree)
    yield section
    for element in page.elements:
        if element.attributes and (name := element.get("id") or element.get("name")):
            yield Anchor(name)
        if element.tag in HEADINGS:
            level = int(element.tag[1])
            outer = next(one for one in section.lineage() if one.level < level)
            yield (section := Section(element.words(), level, element, outer))
