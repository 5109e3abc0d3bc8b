"""The navigation as a book's parts and chapters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import unescape

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Section
from mkdocs.structure.pages import Page

from rulepress_macros.paper.nodes import Anchor, Headline, Node, text_of
from rulepress_macros.paper.references import address_of
from rulepress_macros.paper.widths import breakable


@dataclass
class Chapter:
    """A page of the site or, if it has `chapters`, a section of the navigation."""

    title: list[Node]
    label: str
    body: list[Node] = field(default_factory=list)
    chapters: list["Chapter"] = field(default_factory=list)
    spread: bool = False

    @property
    def name(self) -> str:
        return text_of(self.title)


def chapter_of(page: Page, nodes: list[Node]) -> Chapter:
    first = next((node for node in nodes if isinstance(node, Headline)), None)
    title: list[Node] = [breakable(unescape(str(page.title)))]
    if first is not None and (first.level == 1 or text_of(first.children) == text_of(title)):
        title = [Anchor(first.label), *first.children]
        nodes = [node for node in nodes if node is not first]
    return Chapter(title, address_of(page), nodes, spread=bool(page.meta.get("spread")))


def outline(
    navigation: Iterable[StructureItem], read: Callable[[Page], Chapter | None]
) -> list[Chapter]:
    """`read` gives None for a page that is left out. A page listed twice is printed once."""
    seen: set[str] = set()

    def chapters_in(items: Iterable[StructureItem]) -> Iterator[Chapter]:
        for item in items:
            if isinstance(item, Page) and item.url not in seen:
                seen.add(item.url)
                if chapter := read(item):
                    yield chapter
            elif isinstance(item, Section) and (inner := list(chapters_in(item.children))):
                yield _section(unescape(item.title), inner)

    return list(chapters_in(navigation))


def _section(name: str, chapters: list[Chapter]) -> Chapter:
    first = chapters[0]
    if not first.chapters and first.name.casefold() == name.casefold():
        # The section's own page, whose title would otherwise be printed twice.
        return Chapter(first.title, first.label, first.body, chapters[1:], first.spread)
    return Chapter([breakable(name)], f"before {first.label}", [], chapters, first.spread)


def every(chapters: Iterable[Chapter], depth: int = 0) -> Iterator[tuple[int, Chapter]]:
    for chapter in chapters:
        yield depth, chapter
        yield from every(chapter.chapters, depth + 1)
