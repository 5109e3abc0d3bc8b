"""A walk down a page that knows, at each block, the headings, words and comments above it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rulepress.random_tables.surroundings import Setting
from rulepress_macros.pages.tables.document import HEADINGS, Comment, Element, Text

_PASSED_OVER = {
    *("pre", "code", "samp", "svg", "math", "script", "style", "title", "noscript", "template"),
    *("iframe", "object", "audio", "video", "canvas", "nav", "form", "select", "textarea"),
}
_NOT_PROSE = {"no-roll", "arithmatex", "mermaid", "rp-figure", "rp-card", "rp-chart", "rp-table"}
_PARAGRAPHS = ("p", "li", "dt", "dd", "summary", "div", "figcaption", "blockquote")
_PARAGRAPHS_REMEMBERED = 4


@dataclass(eq=False)
class Section:
    heading: str
    level: int
    anchor: str = ""
    outer: "Section | None" = None
    opening: list[str] = field(default_factory=list)
    """Its paragraphs up to the first table."""
    has_table: bool = False

    def lineage(self) -> list["Section"]:
        return [self, *self.outer.lineage()] if self.outer else [self]


@dataclass(frozen=True)
class Block:
    element: Element
    section: Section
    before: tuple[Element, ...]
    """The paragraphs since the heading or the last table, nearest first."""
    comments: tuple[str, ...]
    """Those straight above it."""
    outline: "Outline"

    @property
    def declared(self) -> str | None:
        for comment in self.comments:
            word, colon, dice = comment.partition(":")
            if colon and word.strip().lower() == "roll":
                return dice.strip()
        return None

    @property
    def setting(self) -> Setting:
        sections = self.section.lineage()
        captions = [caption.words() for caption in self.element.elements("caption")]
        heading, *outer = *captions, *(section.heading for section in sections)
        return Setting(
            heading,
            tuple(one.words(inline=True) for one in self.before),
            tuple(outer),
            tuple(paragraph for section in sections for paragraph in section.opening),
            self.declared or "",
            self.outline.words if self.element.tag == "table" else "",
        )


def is_left_alone(element: Element) -> bool:
    """Code, what a macro drew, and what its author marked."""
    return (
        element.tag in _PASSED_OVER
        or element.tag.startswith("rp-")
        or not _NOT_PROSE.isdisjoint(element.classes)
    )


class Outline:
    def __init__(self, root: Element, title: str) -> None:
        self._root = root
        self._section = Section(title, 0)
        self._before: tuple[Element, ...] = ()

    @cached_property
    def words(self) -> str:
        return self._root.words()

    def blocks(self) -> Iterator[Block]:
        """Every element that is not part of a line of text, in reading order."""
        comments: tuple[str, ...] = ()
        waiting = self._root.children[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Comment):
                comments += (node.text,)
            elif isinstance(node, Text):
                comments = () if node.text.strip() else comments
            elif is_left_alone(node):
                comments = ()
            elif node.is_inline:
                waiting += node.children[::-1]
            else:
                if node.tag in HEADINGS:
                    self._enter(node)
                yield Block(node, self._section, self._before, comments, self)
                comments = ()
                self._remember(node)
                waiting += node.children[::-1]

    def _enter(self, heading: Element) -> None:
        level = int(heading.tag[1])
        outer = next(one for one in self._section.lineage() if one.level < level)
        self._section = Section(heading.words(), level, heading.get("id"), outer)
        self._before = ()

    def _remember(self, element: Element) -> None:
        if element.tag == "table":
            self._section.has_table = True
            self._before = ()
        elif element.tag in _PARAGRAPHS and (words := element.words(inline=True)):
            if any(one.tag == "table" for one in element.lineage()):
                return
            self._before = (element, *self._before)[:_PARAGRAPHS_REMEMBERED]
            if not self._section.has_table and len(self._section.opening) < _PARAGRAPHS_REMEMBERED:
                self._section.opening.append(words)
