"""A page's HTML as a tree that remembers where each part is written.

Changes are spliced into the original, so that all else reaches the reader byte for byte. Beautiful
Soup would rewrite the whole page, and takes several times as long.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import accumulate

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"}
_INLINE = {
    *("a", "abbr", "b", "button", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins"),
    *("kbd", "mark", "q", "s", "small", "span", "strong", "sub", "sup", "u", "var", "br"),
}
# HTML lets an author leave these open.
_CLOSED_BY = {"td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr"), "li": ("li",)}
_MOST_DEPTH = 200  # only tags that were never closed go deeper, and they are read as empty
_UNREAD_CLASSES = {"headerlink", "footnote-ref", "footnote-backref"}


@dataclass(eq=False)
class Text:
    text: str
    parent: "Element"
    start: int
    end: int = 0


@dataclass(eq=False)
class Comment:
    text: str


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str | None]
    parent: "Element | None"
    start: int
    opened: int
    """Where its opening tag ends, as `closing` is where its closing tag starts."""
    closing: int = 0
    end: int = 0
    children: list["Element | Text | Comment"] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    @property
    def classes(self) -> list[str]:
        return self.get("class").split()

    @property
    def is_inline(self) -> bool:
        return self.tag in _INLINE

    @property
    def line(self) -> int | None:
        """In the author's file, where the Markdown reader has noted it."""
        line = self.get("data-line")
        return int(line) if line.isdecimal() else None

    def lineage(self) -> Iterator["Element"]:
        """This element, then those around it."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def elements(self, *tags: str) -> list["Element"]:
        return [one for one in self.children if isinstance(one, Element) and one.tag in tags]

    def descendants(self, *, inline: bool = False) -> Iterator["Element | Text | Comment"]:
        """In reading order. With `inline`, blocks within this one are passed over."""
        waiting = self.children[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, Element):
                if (inline and not node.is_inline) or _is_unread(node):
                    continue
                waiting += node.children[::-1]
            yield node

    def words(self, *, inline: bool = False) -> str:
        return " ".join("".join(map(spoken, self.descendants(inline=inline))).split())


def spoken(node: Element | Text | Comment) -> str:
    """What a node adds to the text around it, apart from its children."""
    if isinstance(node, Element):
        return node.get("alt") if node.is_inline and node.tag != "br" else " "
    return node.text if isinstance(node, Text) else ""


def _is_unread(element: Element) -> bool:
    return element.tag in ("script", "style") or not _UNREAD_CLASSES.isdisjoint(element.classes)


class Document(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.html = html
        self.root = Element("", {}, None, 0, 0)
        self._open = self.root
        self._depth = 0
        self._text: Text | None = None
        self._lines = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._changes: list[tuple[int, int, str]] = []
        self.feed(html)
        self.close()
        self._end_text(len(html))
        for element in self._open.lineage():
            element.closing = element.end = len(html)

    def replace(self, start: int, end: int, html: str) -> None:
        self._changes.append((start, end, html))

    def insert(self, at: int, html: str) -> None:
        self.replace(at, at, html)

    def retag(self, element: Element, tag: str, attributes: str = "") -> None:
        self.replace(element.start + 1, element.start + 1 + len(element.tag), tag + attributes)
        self.replace(element.closing, element.end, f"</{tag}>")

    def changed(self) -> str:
        parts, done = [], 0
        for start, end, html in sorted(self._changes, key=lambda change: change[:2]):
            parts += [self.html[done:start], html]
            done = end
        return "".join([*parts, self.html[done:]])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start = self._reach()
        while self._open.tag in _CLOSED_BY.get(tag, ()):
            self._close(start, start)
        opened = start + len(self.get_starttag_text() or "")
        element = Element(tag, dict(attrs), self._open, start, opened)
        self._open.children.append(element)
        self._open = element
        self._depth += 1
        if tag in _VOID or self._depth > _MOST_DEPTH:
            self._close(opened, opened)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if self._open.tag == tag and not self._open.children:
            self._close(self._open.opened, self._open.opened)

    def handle_endtag(self, tag: str) -> None:
        start = self._reach()
        if self._open.tag == tag or any(element.tag == tag for element in self._open.lineage()):
            while self._open.tag != tag:
                self._close(start, start)
            self._close(start, self.html.index(">", start) + 1)

    def handle_data(self, data: str) -> None:
        self._text = Text(data, self._open, self._reach())
        self._open.children.append(self._text)

    def handle_comment(self, data: str) -> None:
        self._reach()
        self._open.children.append(Comment(re.sub(r"\s+", " ", data).strip(" -")))

    def _reach(self) -> int:
        """Where the parser stands, which is where any text before it ends."""
        line, column = self.getpos()
        offset = self._lines[line - 1] + column
        self._end_text(offset)
        return offset

    def _end_text(self, offset: int) -> None:
        if self._text:
            self._text.end, self._text = offset, None

    def _close(self, closing: int, end: int) -> None:
        self._open.closing, self._open.end = closing, end
        self._open = self._open.parent or self.root
        self._depth -= 1
