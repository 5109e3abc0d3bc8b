"""A page as a tree. Finders, links, search, paper and `add` all read this one."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
VOID = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param"),
    *("source", "track", "wbr"),
}
_INLINE = {
    *("a", "abbr", "b", "button", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins"),
    *("kbd", "mark", "q", "s", "small", "span", "strike", "strong", "sub", "sup", "u", "var", "br"),
}
_UNREAD = {"del", "s", "script", "strike", "style"}
_UNREAD_CLASSES = {"headerlink", "footnote-ref", "footnote-backref"}
_NOT_DISPLAYED = re.compile(r"display: *none")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

Node: TypeAlias = "Element | str | Markup | Comment"


class Markup(NamedTuple):
    """HTML that only a browser need understand, such as a button."""

    html: str
    text: str = ""
    """What paper and the search have in its place."""


class Comment(NamedTuple):
    html: str

    @property
    def text(self) -> str:
        return " ".join(self.html[4:-3].split()).strip(" -")


class Run(NamedTuple):
    """A node, and its place among its parent's children."""

    node: Node
    parent: "Element"
    position: int

    @property
    def spoken(self) -> str:
        """What it adds to the text around it. A footnote's number never joins a figure."""
        node = self.node
        if isinstance(node, Element):
            return node.get("alt") if node.is_inline and node.tag != "br" else " "
        text = text_of(node)
        is_raised = "sup" in (self.parent.tag, self.parent.parent and self.parent.parent.tag)
        return text.translate(_SUPERSCRIPTS) if is_raised else text


@dataclass(eq=False, slots=True)
class Element:
    """Never changed once it is read: rendering makes a tree of its own, with shared branches."""

    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    children: list[Node] = field(default_factory=list)
    parent: "Element | None" = field(default=None, repr=False)
    """In the tree as it was read."""
    line: int | None = None
    """In the author's file, where that is known."""
    source: str = field(default="", repr=False)
    """The HTML that it was read from, in which it runs from `start` to `end`."""
    start: int = 0
    end: int = 0

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    @property
    def is_inline(self) -> bool:
        return self.tag in _INLINE

    @property
    def is_unread(self) -> bool:
        """It is struck out, hidden, or a mark beside the text."""
        return self.tag in _UNREAD or (
            bool(self.attributes)
            and (
                "hidden" in self.attributes
                or not _UNREAD_CLASSES.isdisjoint(self.classes)
                or bool(_NOT_DISPLAYED.search(self.get("style")))
            )
        )

    def lineage(self) -> Iterator["Element"]:
        """This element, then those around it."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def elements(self, *tags: str) -> list["Element"]:
        """Its children with these tags, or with any."""
        return [
            one for one in self.children if type(one) is Element and (not tags or one.tag in tags)
        ]

    def descendants(self) -> Iterator["Element"]:
        """In reading order."""
        waiting = self.elements()[::-1]
        while waiting:
            element = waiting.pop()
            yield element
            waiting += element.elements()[::-1]

    def runs(self, *, inline: bool = False) -> Iterator[Run]:
        """All that is read, in order. With `inline`, blocks within this one are passed over."""
        for position, node in enumerate(self.children):
            if not isinstance(node, Element):
                yield Run(node, self, position)
            elif not (node.is_unread or (inline and not node.is_inline)):
                yield Run(node, self, position)
                yield from node.runs(inline=inline)
                if not node.is_inline:
                    yield Run(Markup("", " "), self, position)

    def words(self, *, inline: bool = False) -> str:
        match self.children:
            case [str(only)] if self.tag != "sup":  # as most cells are
                return " ".join(only.split())
        return " ".join("".join(run.spoken for run in self.runs(inline=inline)).split())

    def text(self) -> str:
        """Every character within it, as it was typed."""
        parts = (one.text() if isinstance(one, Element) else text_of(one) for one in self.children)
        return "".join(parts)

    def html(self) -> str:
        """What was read and not changed comes out byte for byte."""
        if self.source:
            return self.source[self.start : self.end]
        inside = "".join(map(_html_of, self.children))
        if not self.tag:
            return inside
        pairs = self.attributes.items()
        attributes = "".join(f' {name}="{html.escape(value)}"' for name, value in pairs)
        closing = "" if self.tag in VOID else f"</{self.tag}>"
        return f"<{self.tag}{attributes}>{inside}{closing}"


def text_of(node: str | Markup | Comment) -> str:
    return node if isinstance(node, str) else node.text if isinstance(node, Markup) else ""


def _html_of(node: Node) -> str:
    if isinstance(node, str):
        return html.escape(node, quote=False)
    return node.html() if isinstance(node, Element) else node.html
