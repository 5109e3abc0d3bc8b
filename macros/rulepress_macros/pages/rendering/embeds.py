"""Shows what a page embeds. This is done last, to drawn trees, so the index holds nothing twice."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress.text.numbers import number
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.finders.embeds import Embed
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.links import Place
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import DEEPEST
from rulepress_macros.pages.reading.embeds import EMBED
from rulepress_macros.pages.rendering.cutting import Cuttable, copied
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tree import HEADINGS, Element, Node, text_of

DEEPEST_EMBED, MOST_EMBEDS, MOST_MEGABYTES = 8, 1000, 4
SOURCE = "data-rp-source"
"""On a shown embed: the address of its original."""
_TITLES = (*HEADINGS, "summary")
_ASIDES = ("blockquote", "dd", "details", "li", "td", "th")
_LEVEL_ABOVE_AN_ASIDE = 3  # a chapter's heading would shout in a list or a cell


def mark_embeds(page: Page, embeds: list[Embed], edits: Edits) -> None:
    """So that each can be recognised wherever its part of the page ends up."""
    for position, embed in enumerate(embeds):
        edits.set(embed.link.element, EMBED, f"{position} {page.path}")
        if embed.heading and embed.is_whole_section:
            edits.set(embed.heading, "data-search-exclude", "")


class _Part(NamedTuple):
    tree: Element
    size: int
    embeds: set[str]
    """The marks of those that it holds."""
    needs_shelf: bool


class _TooMuchError(Exception):
    pass


class EmbedDrawing:
    """For one page, the reader. `draw` gives any page's tree with addresses that work there."""

    def __init__(
        self, index: Index, draw: Callable[[Page], Element], shelf: Callable[[], str]
    ) -> None:
        self._index, self._shelf = index, shelf
        self._source = cache(lambda path: Cuttable(draw(index.pages[path])))
        self._part = cache(self._cut)
        self._open: list[str] = []
        self._count = self._size = 0
        self._level = 1
        self._is_full = False

    def filled(self, element: Element, depth: int = 0) -> Element:
        if self._open and depth > DEEPEST:
            raise _TooMuchError
        level, children = self._level, list[Node]()
        if element.tag in _ASIDES or "admonition" in element.classes:
            self._level = max(level, _LEVEL_ABOVE_AN_ASIDE)
        for child in element.children:
            children += self._placed(child, depth + 1) if isinstance(child, Element) else [child]
        self._level = level
        return Element(element.tag, element.attributes, children, element.parent, element.line)

    def _placed(self, element: Element, depth: int) -> list[Node]:
        """What cannot hold a block keeps the link, and is followed by what that leads to."""
        if element.tag in HEADINGS:
            self._level = int(element.tag[1])
        if element.get(EMBED):
            return [self._shown(element, depth) or element]
        if element.is_inline or element.tag in _TITLES or "admonition-title" in element.classes:
            links = [one for one in element.descendants() if one.get(EMBED)]
            shown = [self._shown(one, depth, keeps_link=True) for one in links]
            return [element, *filter(None, shown)]
        filled = self.filled(element, depth)
        return _parted(filled) if element.tag == "p" else [filled]

    def _shown(self, link: Element, depth: int, *, keeps_link: bool = False) -> Element | None:
        """None leaves it a link."""
        mark = link.get(EMBED)
        position, _, path = mark.partition(" ")
        page = self._index.pages[path]
        embed = self._index.found[page].of(Embed)[int(position)]

        def warn(what: str, fix: str) -> None:
            name = embed.link.wiki or embed.link.address
            fault = Diagnostic(embed.link.element.line, what.format(name), fix, file=page.file)
            self._index.diagnostics.add(fault)

        if self._is_full or (place := self._index.links.places.get(embed.link)) is None:
            return None
        part, source = self._part(place), _as_source(link)
        if not part.embeds.isdisjoint([*self._open, mark]):
            warn("The embed of “{}” would hold itself.", "Make it a link, by removing its !.")
            return _block([_note(["This would repeat ", source, ", so it ends here."])])
        if len(self._open) >= DEEPEST_EMBED:
            what = f"The embed of “{{}}” is within {DEEPEST_EMBED} others, so is only a link."
            warn(what, "Embed it from a page nearer the top.")
            return None
        self._open.append(mark)
        try:
            nodes = self._copy(part, embed, link.line, depth)
        except _TooMuchError:
            if self._open != [mark]:
                raise
            self._is_full = True
            what = (
                f"From “{{}}” on, embeds are only links, since a page may show "
                f"{number(MOST_EMBEDS)}, of {MOST_MEGABYTES} MB in all and {DEEPEST} elements deep."
            )
            warn(what, "Embed less, or split the page.")
            return None
        finally:
            self._open.pop()
        note = [] if keeps_link else [_note(["From ", source])]
        shelf = {"data-shelf": self._shelf()} if part.needs_shelf else {}
        return _block([*nodes, *note], {SOURCE: link.get("href"), **shelf})

    def _copy(self, part: _Part, embed: Embed, line: int | None, depth: int) -> list[Node]:
        self._count, self._size = self._count + 1, self._size + part.size
        if self._count > MOST_EMBEDS or self._size > MOST_MEGABYTES * 2**20:
            raise _TooMuchError
        tree = _without_title(part.tree, embed.heading) if embed.heading else part.tree
        copy = copied(tree, f"embed-{self._count}-", self._level + 1, line)
        return self.filled(copy, depth).children

    def _cut(self, place: Place) -> _Part:
        tree = self._source(place.path).part(place.anchor)
        html = tree.html()
        rolled, held = (
            set(re.findall(f' data-{one}="([^"]*)', html)) for one in ("roll-table", "key")
        )
        embeds = {one.get(EMBED) for one in tree.descendants()}
        return _Part(tree, len(html), embeds, not rolled <= held)


def _block(nodes: list[Node], attributes: dict[str, str] | None = None) -> Element:
    return Element(
        "div", {"class": "rp-embed", "data-search-exclude": "", **(attributes or {})}, nodes
    )


def _note(nodes: list[Node]) -> Element:
    return Element("p", {"class": "rp-embed-source"}, nodes)


def _as_source(link: Element) -> Element:
    attributes = {name: value for name, value in link.attributes.items() if name != EMBED}
    return Element("a", attributes, link.children, line=link.line)


def _without_title(part: Element, heading: Element) -> Element:
    """The heading that embeds it already says as much."""
    for first in part.elements()[:1]:
        names = (heading.words(), heading.words().rpartition(": ")[2])
        if first.tag in HEADINGS and loose(first.words()) in map(loose, names):
            return Element("", children=[one for one in part.children if one is not first])
    return part


def _is_embed(node: Node) -> bool:
    return isinstance(node, Element) and "rp-embed" in node.classes


def _parted(paragraph: Element) -> list[Node]:
    """A paragraph cannot hold a block, so it ends before each embed and begins again after."""
    if not any(map(_is_embed, paragraph.children)):
        return [paragraph]
    nodes: list[Node] = []
    for are_embeds, group in groupby(paragraph.children, _is_embed):
        run = [*group]
        said = [at for at, node in enumerate(run) if _says_something(node)]
        if are_embeds:
            nodes += run
        elif said:
            nodes.append(Element("p", {}, run[said[0] : _end_of(run)], line=paragraph.line))
    return [Element("div", paragraph.attributes, nodes)] if paragraph.attributes else nodes


def _says_something(node: Node) -> bool:
    """A line break or a full stop that an embed has left by itself does not."""
    if isinstance(node, Element):
        return node.tag != "br"
    return bool(text_of(node).strip(" \n.,;"))


def _end_of(run: list[Node]) -> int:
    return max(
        at
        for at, node in enumerate(run, 1)
        if _says_something(node) or (isinstance(node, str) and node.strip())
    )
