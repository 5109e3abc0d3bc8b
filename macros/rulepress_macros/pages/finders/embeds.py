"""Finds the links that ask for another page, or a part of one, to be shown in their place."""

from collections.abc import Iterator
from typing import NamedTuple

from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.embeds import EMBED
from rulepress_macros.pages.tree import HEADINGS, Element


class Embed(NamedTuple):
    link: Link
    heading: Element | None
    """The one that it is all of, as in `## ![[Marsh]]`."""
    is_whole_section: bool
    """That heading has nothing else under it."""


def find(page: Page, found: Findings) -> Iterator[Embed]:
    if not (page.options.reference and EMBED in page.tree.source):
        return
    for link in found.of(Link):
        if EMBED in link.element.attributes:
            around = (one for one in link.element.lineage() if one.tag in HEADINGS)
            heading = next((one for one in around if one.words() == link.element.words()), None)
            yield Embed(link, heading, heading is not None and _heads_nothing(heading))


def _heads_nothing(heading: Element) -> bool:
    siblings = heading.parent.elements() if heading.parent else [heading]
    after = siblings.index(heading) + 1
    return all(one.tag in HEADINGS for one in siblings[after : after + 1])
