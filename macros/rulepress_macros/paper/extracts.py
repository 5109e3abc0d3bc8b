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

OPENING = "top"
"""Names what stands before a page's first section."""


def anchor_named(page: Page, typed: str) -> str | None:
    """By its id or its heading, however that is spelled. "" is the whole page."""
    name = block_id(typed[1:]) if typed.startswith("^") else unquote(typed)
    ids = _ids(page)
    headings = [(one.words(), one.get("id")) for one in page.elements if one.tag in HEADINGS]
    spellings = [*headings, *zip(ids, ids, strict=True), (OPENING, OPENING)]
    exact = (anchor for words, anchor in spellings if words == name)
    alike = (anchor for words, anchor in spellings if loose(words) == loose(name) != "")
    found = name if name in ids else next(filter(None, (*exact, *alike)), None)
    title = _title(page)
    return "" if title and found == title.get("id") else found


def advice(pages: Iterable[Page], typed: str) -> str:
    """For a name that is on none of these pages."""
    named = [one for page in pages for one in page.elements if one.get("id")]
    ids = [one.get("id") for one in named]
    headings = dict.fromkeys(one.get("id") for one in named if one.tag in HEADINGS)
    return suggestion(typed, ids if nearest(typed, ids) else [OPENING, *headings])


def extract(page: Page, anchors: Iterable[str]) -> Page:
    """The parts stand under the page's title as its topics, whatever their rank was."""
    title, source = _title(page), Cuttable(page.tree)
    ids = set(_ids(page))
    parts = {one: source.part(one) if one in ids else _opening(page, title) for one in anchors}
    rows = {one.get("id") for one in page.elements if one.tag == "tr"}
    nodes: list[Node] = [title] if title else []
    table: Element | None = None
    is_under_heading = False
    for anchor in _outermost(parts, page):
        line = next((one.line for one in parts[anchor].descendants() if one.line), None)
        part = copied(parts[anchor], "", 2, line)
        first = next(iter(part.elements()), part)
        if anchor in rows and table and _head(table) == _head(first):
            table.children += first.elements("tbody")
            nodes += part.children[1:]  # its footnotes
            continue
        if is_under_heading and first.tag not in HEADINGS:
            nodes.append(Element("hr"))  # or it would seem to belong to the section before it
        nodes += part.children
        table = first if anchor in rows else None
        is_under_heading = bool(part.elements(*HEADINGS))
    return replace(page, tree=Element("", children=nodes))


def _ids(page: Page) -> list[str]:
    names = (one.get("id") or (one.tag == "a" and one.get("name")) for one in page.elements)
    return [name for name in names if name]


def _title(page: Page) -> Element | None:
    """Where a page has several headings of the first rank, each is a section."""
    headings = [one for one in page.elements if one.tag in HEADINGS]
    highest = [one for one in headings if one.tag == "h1"]
    return headings[0] if headings and highest == headings[:1] else None


def _opening(page: Page, title: Element | None) -> Element:
    def is_before_sections(node: Node) -> bool:
        return not (isinstance(node, Element) and node.tag in HEADINGS)

    rest = [one for one in page.tree.children if one is not title]
    notes = [one for one in page.elements if "footnote" in one.classes]
    return Element("", children=[*takewhile(is_before_sections, rest), *notes])


def _outermost(parts: dict[str, Element], page: Page) -> Iterator[str]:
    """Without those that another holds, or that are another under a second name."""
    originals = set(page.elements)

    def held(anchor: str) -> frozenset[Element | str]:
        """A row is cut as a copy, which is known by its id."""
        cited = [one for one in parts[anchor].elements() if "footnote" not in one.classes]
        within = [*Element("", children=[*cited]).descendants()]
        found = {one.get("id") or one for one in within if one.get("id") or one in originals}
        return frozenset(found or [anchor])

    first_names: dict[frozenset[Element | str], str] = {}
    for anchor in parts:
        first_names.setdefault(held(anchor), anchor)
    for content, anchor in first_names.items():
        if not any(content < other for other in first_names):
            yield anchor


def _head(table: Element) -> list[str]:
    return [one.html() for one in table.elements("thead")]
