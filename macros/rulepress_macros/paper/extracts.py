"""A page cut down to the sections, rows and blocks that a book names."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from urllib.parse import unquote

from rulepress.errors import nearest, suggestion
from rulepress_macros.pages.anchors import block_id, loose
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.cutting import Cuttable, copied
from rulepress_macros.pages.tree import HEADINGS, Element, Node

_OPENING = Element("", {"id": "top"})
"""Stands for what comes before a page's first section."""


def named(page: Page, typed: str) -> list[Element]:
    """By an id or a heading, however that is spelled, or else every row that begins so.

    The page's own tree stands for all of it. Words that several headings have name none.
    """
    if namesakes(page, typed):
        return []
    name = block_id(typed[1:]) if typed.startswith("^") else unquote(typed)
    names = [*_names(page)]
    found = [one for words, one in names if words == name] or [
        one for words, one in names if loose(words) == loose(name) != ""
    ]
    if found and found[0].tag != "tr":
        return [page.tree if found[0] is _title(page) else found[0]]
    return [one for one in found if one.tag == "tr"]


def namesakes(page: Page, typed: str) -> list[str]:
    """The ids of the headings that this might mean, if it is no id and there are several."""
    name = unquote(typed)
    headings = (one for one in page.elements if one.tag in HEADINGS)
    ids = [one.get("id") for one in headings if loose(one.words()) == loose(name)]
    return ids if len(ids) > 1 and name not in ids else []


def advice(pages: Iterable[Page], typed: str) -> str:
    """For a name that is on none of these pages."""
    names = [pair for page in pages for pair in _names(page)]
    every = [words for words, _ in reversed(names)]
    headings = dict.fromkeys(one.words() for _, one in names if one.tag in HEADINGS)
    return suggestion(typed, every if nearest(typed, every) else [_OPENING.get("id"), *headings])


def extract(page: Page, chosen: Iterable[Element]) -> Page:
    """The parts stand under the page's title as its topics, whatever their rank was."""
    title, source = _title(page), Cuttable(page.tree)
    parts = {one: _opening(page) if one is _OPENING else source.part_at(one) for one in chosen}
    nodes: list[Node] = [title] if title else []
    table: Element | None = None
    is_under_heading = False
    for element in _outermost(parts, page):
        part = copied(parts[element], "", 2, element.line)
        first = next(iter(part.elements()), part)
        if element.tag == "tr" and table and _head(table) == _head(first):
            table.children += first.elements("tbody")
            nodes += part.children[1:]  # its footnotes
            continue
        if is_under_heading and first.tag not in HEADINGS:
            nodes.append(Element("hr"))  # or it would seem to belong to the section before it
        nodes += part.children
        table = first if element.tag == "tr" else None
        is_under_heading = bool(part.elements(*HEADINGS))
    return replace(page, tree=Element("", children=nodes))


def _names(page: Page) -> Iterator[tuple[str, Element]]:
    """The surest first."""
    for one in page.elements:
        if name := one.get("id") or (one.get("name") if one.tag == "a" else ""):
            yield name, one
    yield from ((one.words(), one) for one in page.elements if one.tag in HEADINGS)
    yield _OPENING.get("id"), _OPENING
    for one in page.elements:
        if one.tag == "tr" and one.elements("td"):
            yield one.elements()[0].words(), one


def _title(page: Page) -> Element | None:
    """Where a page has several headings of the first rank, each is a section."""
    headings = [one for one in page.elements if one.tag in HEADINGS]
    highest = [one for one in headings if one.tag == "h1"]
    return headings[0] if headings and highest == headings[:1] else None


def _opening(page: Page) -> Element:
    def is_before_sections(node: Node) -> bool:
        return not (isinstance(node, Element) and node.tag in HEADINGS)

    title = _title(page)
    rest = [one for one in page.tree.children if one is not title]
    notes = [one for one in page.elements if "footnote" in one.classes]
    return Element("", children=[*takewhile(is_before_sections, rest), *notes])


def _outermost(parts: dict[Element, Element], page: Page) -> Iterator[Element]:
    """Without those that another holds, or that are another under a second name."""
    originals = set(page.elements)

    def held(element: Element) -> frozenset[Element]:
        if element.tag == "tr":  # it is cut as a copy
            return frozenset([element, *element.descendants()])
        text = [one for one in parts[element].elements() if "footnote" not in one.classes]
        within = originals.intersection(Element("", children=[*text]).descendants())
        return frozenset(within or [element])

    first_named: dict[frozenset[Element], Element] = {}
    for element in parts:
        first_named.setdefault(held(element), element)
    for content, element in first_named.items():
        if not any(content < other for other in first_named):
            yield element


def _head(table: Element) -> list[str]:
    return [one.html() for one in table.elements("thead")]
