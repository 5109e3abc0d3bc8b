"""A page's words for the search, section by section, without its controls."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from rulepress_macros.pages.tree import HEADINGS, Element, Node, text_of

_KEPT = {"code", "li", "ol", "p", "pre", "strong", "sub", "sup", "ul"}
_CONTROLS = {"button", "object", "output", "script", "select", "style", "svg", "textarea"}
_UNSEARCHED_CLASSES = {"linenodiv", "rp-control", "rp-try", "rp-unseen"}
_SPACES = re.compile(r"\s+")


@dataclass
class Passage:
    id: str | None
    """Of its heading or entry. None at the top of the page."""
    title: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    """Simple HTML. Each row or definition is a paragraph, so an excerpt shows just that one."""


def passages(tree: Element, entries: Mapping[str | None, str]) -> list[Passage]:
    """`entries` has names by their anchors. One with no heading gets a passage of its own."""
    top = Passage(None)
    headed = [top, *_headed(tree, top, top)]
    unheaded = {anchor: name for anchor, name in entries.items() if anchor}
    for passage in headed:
        unheaded.pop(passage.id or "", None)
    return [*headed, *(_entries(tree, unheaded) if unheaded else ())]


def _entries(parent: Element, names: Mapping[str, str]) -> Iterator[Passage]:
    for node in parent.elements():
        if _is_control(node):
            continue
        if (anchor := node.get("id")) in names and node.tag not in HEADINGS:
            yield Passage(anchor, [escape(names[anchor], quote=False)], [_words(node)])
        yield from _entries(node, names)


def _headed(parent: Element, current: Passage, top: Passage) -> Iterator[Passage]:
    """A heading's passage ends with whatever holds the heading."""
    for node in parent.children:
        if isinstance(node, Element) and node.tag in HEADINGS and "id" in node.attributes:
            title = [*filter(str.strip, [_inside(node)])]
            if node.tag == "h1" and current is top and not "".join(top.title + top.text).strip():
                top.title = title
                continue
            current = Passage(node.get("id"), title)
            if "data-search-exclude" not in node.attributes:
                yield current
        elif isinstance(node, Element) and not _is_control(node) and _has_headings(node):
            yield from _headed(node, current, top)
        elif (text := _words(node)) != " " or current.text[-1:] != [" "]:
            current.text.append(text)


def _has_headings(element: Element) -> bool:
    is_prose = element.tag in ("p", "pre", "table")
    return not is_prose and any(one.tag in HEADINGS for one in element.descendants())


def _is_control(element: Element) -> bool:
    if not element.attributes:
        return element.tag in _CONTROLS or element.is_unread
    classes = element.classes
    return "rp-die" not in classes and (
        element.tag in _CONTROLS
        or element.is_unread
        or "data-search-exclude" in element.attributes
        or not _UNSEARCHED_CLASSES.isdisjoint(classes)
        or (element.tag in ("dd", "td", "th") and "screen-only" in classes)
    )


def _inside(element: Element) -> str:
    return "".join(map(_words, element.children))


def _words(node: Node) -> str:
    if not isinstance(node, Element):
        return _SPACES.sub(" ", escape(text_of(node), quote=False))
    if _is_control(node):
        return ""
    match node.tag:
        case "pre":
            return _within("pre", _within("code", escape(node.text(), quote=False)))
        case "tr":
            cells = (_words(cell).strip() for cell in node.elements())
            return _within("p", " · ".join(filter(None, cells)))
        case "dl":
            return "".join(_within("p", ": ".join(entry)) for entry in _definitions(node))
        case "caption" | "figcaption":
            return _within("p", _inside(node))
        case tag if tag in _KEPT:
            return _within(tag, _inside(node))
        case "blockquote" | "br" | "div" | "label" | "small" | "summary":
            return f" {_inside(node)} "
    return _inside(node)


def _definitions(listing: Element) -> list[list[str]]:
    entries: list[list[str]] = [[]]
    for part in listing.descendants():
        if part.tag == "dt":
            entries.append([])
        if part.tag in ("dd", "dt") and (words := _words(part).strip()):
            entries[-1].append(words)
    return entries


def _within(tag: str, text: str) -> str:
    return f"<{tag}>{text}</{tag}>" if text.strip() else ""
