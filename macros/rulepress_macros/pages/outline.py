"""A walk down a page that knows, at each block, the headings, words and comments above it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulepress.random_tables.surroundings import Setting
from rulepress_macros.pages.finders.sections import Section
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import Comment, Element

_PASSED_OVER = {
    *("pre", "code", "samp", "svg", "math", "script", "style", "title", "noscript", "template"),
    *("iframe", "object", "audio", "video", "canvas", "nav", "form", "select", "textarea"),
}
_NOT_PROSE = {"no-roll", "arithmatex", "mermaid", "rp-figure", "rp-card", "rp-chart", "rp-table"}
_PARAGRAPHS = ("p", "li", "dt", "dd", "summary", "div", "figcaption", "blockquote")
_PARAGRAPHS_REMEMBERED = 4


class Block(NamedTuple):
    element: Element
    section: Section
    before: tuple[Element, ...]
    """The paragraphs since the heading or the last table, nearest first."""
    comments: tuple[str, ...]
    """Those straight above it."""
    openings: dict[Section, list[Element]]
    """Each section's paragraphs up to its first table."""

    @property
    def declared(self) -> str | None:
        for comment in self.comments:
            word, colon, dice = comment.partition(":")
            if colon and word.strip().lower() == "roll":
                return dice.strip()
        return None

    def setting(self, page: Page) -> Setting:
        sections = self.section.lineage()
        captions = [caption.words() for caption in self.element.elements("caption")]
        heading, *outer = *captions, *(section.heading for section in sections)
        return Setting(
            heading,
            tuple(one.words(inline=True) for one in self.before),
            tuple(outer),
            tuple(one.words(inline=True) for each in sections for one in self.openings[each]),
            self.declared or "",
            page.text,
            page.options.careful,
        )


def is_left_alone(element: Element) -> bool:
    """Code, what a macro drew, and what its author marked."""
    return (
        element.tag in _PASSED_OVER
        or element.tag.startswith("rp-")
        or (bool(element.attributes) and not _NOT_PROSE.isdisjoint(element.classes))
    )


@lru_cache(maxsize=1)  # several finders ask in turn
def blocks(page: Page, found: Findings) -> list[Block]:
    """Every element that is not part of a line of text, in reading order."""
    return list(_blocks(page, found))


def _blocks(page: Page, found: Findings) -> Iterator[Block]:
    sections = {one.element: one for one in found.of(Section)}
    section, openings = sections[page.tree], defaultdict[Section, list[Element]](list)
    before: tuple[Element, ...] = ()
    comments: tuple[str, ...] = ()
    has_table = False
    waiting = page.tree.children[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Comment):
            comments += (node.text,)
        elif not isinstance(node, Element):
            comments = () if comments and str(node).strip() else comments
        elif is_left_alone(node):
            comments = ()
        else:
            waiting += node.children[::-1]
            if node.is_inline:
                continue
            if node in sections:
                section, before, has_table = sections[node], (), False
            yield Block(node, section, before, comments, openings)
            comments = ()
            if node.tag == "table":
                before, has_table = (), True
            elif node.tag in _PARAGRAPHS and _is_prose(node):
                before = (node, *before)[:_PARAGRAPHS_REMEMBERED]
                if not has_table and len(openings[section]) < _PARAGRAPHS_REMEMBERED:
                    openings[section].append(node)


def _is_prose(element: Element) -> bool:
    has_words = any(run.spoken.strip() for run in element.runs(inline=True))
    return has_words and all(one.tag != "table" for one in element.lineage())
