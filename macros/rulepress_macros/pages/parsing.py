"""HTML to a tree, in one pass. The standard library's parser takes four times as long."""

import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import unescape

from rulepress_macros.pages.tree import VOID, Comment, Element, Markup

DEEPEST = 150  # tags beyond this still reach the browser, but hold nothing in the tree
_TOKEN = re.compile(
    r"<(?:(/?)([A-Za-z][^\s/<>]*+)(?: data-rp-line=\"(\d++)\")?"
    r"""((?:[^<>=]++|=\s*+"[^"]*+"|=\s*+'[^']*+'|=)*+)>|!--.*?(?:-->|\Z)|[!?][^<>]*+>)""",
    re.S,
)
_LINE = re.compile(r' data-rp-line="\d+"(?=[^<>]*>)')
_IN_A_VALUE = re.compile(r"""=[^\s"']*/$""")
_ATTRIBUTE = re.compile(r"""([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_RAW_ENDS = {
    name: re.compile(rf"</{name}\s*>|\Z", re.I) for name in ("script", "style", "textarea")
}
_SECTIONS = ("thead", "tbody", "tfoot")
# HTML lets an author leave these open: what each tag ends, and within what.
ENDS = {
    **dict.fromkeys(("td", "th"), (("td", "th"), ("tr", "table"))),
    "tr": (("tr",), (*_SECTIONS, "table")),
    **dict.fromkeys(_SECTIONS, ((*_SECTIONS, "tr"), ("table",))),
    "li": (("li",), ("ol", "ul", "table")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl", "table"))),
}
_NONE: Mapping[str, str] = {}


def parse(html: str, lines: Sequence[int] = (), deepest: int = DEEPEST) -> Element:
    """A `data-rp-line` counts from 0, and `lines` give the line of the author's file for each."""
    root = current = Element("", source=html, end=len(html))
    depth, position = 0, 0
    opened: Counter[str] = Counter()
    too_deep: Counter[str] = Counter()

    def close(outermost: Element, inner_end: int, end: int) -> None:
        nonlocal current, depth
        while True:
            closed, current, depth = current, current.parent or root, depth - 1
            opened[closed.tag] -= 1
            closed.end = end if closed is outermost else inner_end
            if closed is outermost:
                return

    while token := _TOKEN.search(html, position):
        start, end = token.span()
        if start > position:
            current.children.append(unescape(html[position:start]))
        position = end
        closing, name, line, rest = token.groups()
        if name is None:
            current.children.append((Comment if token[0][:4] == "<!--" else Markup)(token[0]))
            continue
        name = sys.intern(name.lower())
        if closing:
            if too_deep[name] or not opened[name]:
                too_deep[name] -= bool(too_deep[name])
                current.children.append(Markup(token[0]))
            else:
                own = current
                while own.tag != name:
                    own = own.parent or root
                close(own, start, end)
            continue
        if name in ENDS and (unclosed := _left_open(current, *ENDS[name])):
            close(unclosed, start, start)
        is_empty = name in VOID or is_self_closed(rest)
        if depth >= deepest and not is_empty and name not in _RAW_ENDS:
            too_deep[name] += 1
            current.children.append(Markup(token[0], " "))
            continue
        attributes = _attributes(rest) if rest else _NONE
        if line is None and "data-rp-line" in attributes:
            attributes = dict(attributes)
            line = attributes.pop("data-rp-line")
        place = current.line
        if lines and line and line.isdecimal():
            place = lines[min(int(line), len(lines) - 1)]
        element = Element(name, attributes, [], current, place, html, start, end)
        current.children.append(element)
        if name in _RAW_ENDS:
            raw_end = _RAW_ENDS[name].search(html, position)
            assert raw_end  # it finds the end of the text at worst
            element.children.append(Markup(html[position : raw_end.start()]))
            element.end = position = raw_end.end()
        elif not is_empty:
            current, depth = element, depth + 1
            opened[name] += 1
    if position < len(html):
        current.children.append(unescape(html[position:]))
    for element in current.lineage():
        element.end = len(html)
    return root


def is_self_closed(attributes: str) -> bool:
    return attributes.endswith("/") and not _IN_A_VALUE.search(attributes)


def without_lines(html: str) -> str:
    return _LINE.sub("", html)


@lru_cache(maxsize=1024)  # most are a class or an alignment, which one mapping can serve
def _attributes(text: str) -> Mapping[str, str]:
    found = reversed(_ATTRIBUTE.findall(text))  # of two with one name, a browser takes the first
    values = {name.lower(): unescape("".join(value)) for name, *value in found}
    return dict(reversed(values.items()))


def _left_open(current: Element, ended: Sequence[str], within: Sequence[str]) -> Element | None:
    outermost = None
    element: Element | None = current
    while element and element.tag not in within:
        outermost = element if element.tag in ended else outermost
        element = element.parent
    return outermost
