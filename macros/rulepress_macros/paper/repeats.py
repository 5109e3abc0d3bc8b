"""A book does not print at length, as an embed, what it has on another of its pages."""

from collections.abc import Set
from dataclasses import replace
from urllib.parse import unquote

from rulepress_macros.pages.addresses import from_root
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.embeds import SOURCE
from rulepress_macros.pages.tree import Element, Node

LONGEST_REPEAT = 2000
"""In characters: about a column."""


def without_long_repeats(page: Page, printed: Set[str]) -> Page:
    """`printed` has the URLs of the book's pages and parts. With no such embed, `page` is kept."""

    def is_repeat(embed: Element) -> bool:
        source = from_root(embed.get(SOURCE), page.url) if "rp-embed" in embed.classes else None
        places = (source.path, f"{source.path}#{source.fragment}") if source else ()
        is_printed = any(unquote(place) in printed for place in places)
        return is_printed and len(embed.words()) > LONGEST_REPEAT

    def shortened(element: Element) -> Element:
        if is_repeat(element):
            return _reference_to(element)
        children = [shortened(one) if isinstance(one, Element) else one for one in element.children]
        if children == element.children:
            return element
        return Element(element.tag, element.attributes, children, element.parent, element.line)

    tree = shortened(page.tree) if printed and page.options.reference else page.tree
    return page if tree is page.tree else replace(page, tree=tree)


def _reference_to(embed: Element) -> Element:
    """One without a line for its source follows a heading or words that are the link already."""
    notes = (one for one in embed.elements()[-1:] if "rp-embed-source" in one.classes)
    lines: list[Node] = [Element("p", {}, ["See ", *one.elements("a"), "."]) for one in notes]
    return Element("", children=lines)
