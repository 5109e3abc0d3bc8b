"""The navigation as a book's parts and chapters."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from rulepress_macros.pages.page import Page
from rulepress_macros.paper.manuscript import MenuItem, Section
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
    first = next((one for one in nodes if isinstance(one, Headline) and not one.is_copy), None)
    title: list[Node] = [breakable(page.title)]
    if first is not None and (first.level == 1 or text_of(first.children) == text_of(title)):
        title = [Anchor(first.label), *first.children]
        nodes = [node for node in nodes if node is not first]
    return Chapter(title, address_of(page), nodes, spread=bool(page.settings.get("spread")))


def as_extract(chapter: Chapter) -> Chapter:
    """A link to the page leads to it, but one to a part that is left out does not."""
    return replace(chapter, label=f"{chapter.label}#")


def outline(
    menu: Iterable[MenuItem], printed: Iterable[str], read: Callable[[str], Chapter]
) -> list[Chapter]:
    """A page that is listed twice is printed once."""
    waiting = set(printed)

    def chapters_in(items: Iterable[MenuItem]) -> Iterator[Chapter]:
        for item in items:
            if isinstance(item, Section):
                if inner := list(chapters_in(item.items)):
                    yield _section(item.title, inner)
            elif item in waiting:
                waiting.remove(item)
                yield read(item)

    return list(chapters_in(menu))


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
