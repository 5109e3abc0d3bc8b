"""A page's tree, reduced to nodes."""

import re
from collections.abc import Sequence

from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import HEADINGS, Element, Markup
from rulepress_macros.paper import nodes
from rulepress_macros.paper.nodes import Block, Group, Node, Span, solid
from rulepress_macros.paper.references import References
from rulepress_macros.paper.stat_blocks import gathered, stat_nodes
from rulepress_macros.paper.tables import table_node
from rulepress_macros.paper.widths import breakable

_SPANS = {
    **dict.fromkeys(("strong", "b"), "bold"),
    **dict.fromkeys(("em", "i", "cite", "var", "dfn"), "emph"),
    **dict.fromkeys(("del", "s", "strike"), "strike"),
    **dict.fromkeys(("ins", "u", "mark"), "underline"),
    "small": "small",
    "sub": "sub",
    "sup": "super",
}
_BLOCKS = {
    **dict.fromkeys(("div", "section", "aside", "article", "center"), "division"),
    "p": "paragraph",
    "blockquote": "quotation",
    "figure": "exhibit",
    "figcaption": "caption",
    "dt": "term",
}
_UNPRINTABLE = {
    *("audio", "canvas", "embed", "form", "iframe", "input"),
    *("math", "object", "select", "svg", "textarea", "video"),
}
_LEFT_OUT = {"screen-only", "headerlink", "footnote-backref", "footnote"}
_NUMBERINGS = {
    **dict.fromkeys(("lower-alpha", "lower-latin"), "a"),
    **dict.fromkeys(("upper-alpha", "upper-latin"), "A"),
    "lower-roman": "i",
    "upper-roman": "I",
}
_SCREEN_ONLY = (
    'Wrap it in <div class="screen-only"> and give paper a picture or words in '
    '<div class="paper-only">.'
)
_DEEPEST = 14  # typst refuses to nest much further, and a column has no room to
_STEPS = {"td": 4, "th": 4}  # what a table within a table costs
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def _is_printed(element: Element) -> bool:
    return (
        element.tag not in ("script", "style", "template")
        and "hidden" not in element.attributes
        and _LEFT_OUT.isdisjoint(element.classes)
    )


def _content(parent: Element) -> list[Element | str]:
    """Its elements and words, with each fragment's in the fragment's place."""
    found: list[Element | str] = []
    for child in parent.children:
        if isinstance(child, str):
            found.append(child)
        elif isinstance(child, Element):
            found += [child] if child.tag else _content(child)
        elif isinstance(child, Markup) and child.text:
            found.append(child.text)
    return found


def _elements(parent: Element) -> list[Element]:
    return [child for child in _content(parent) if isinstance(child, Element)]


def _heads_only_controls(heading: Element, following: Sequence[Element | str]) -> bool:
    found = False
    for sibling in following:
        if isinstance(sibling, str):
            if sibling.strip():
                return False
        elif sibling.tag in HEADINGS and sibling.tag <= heading.tag:
            break
        elif _is_printed(sibling):
            return False
        else:
            found = found or "screen-only" in sibling.classes
    return found and heading.tag != "h1"


class Reducer:
    def __init__(self, page: Page, references: References) -> None:
        self._page, self._references = page, references
        self._footnotes: dict[str, str] = {}
        self._depth = 0

    def reduced(self) -> list[Node]:
        return self._children(self._page.tree)

    def _children(self, parent: Element, but: Element | None = None) -> list[Node]:
        content = [child for child in _content(parent) if child is not but]
        if self._page.options.reference and "rp-stat-block" not in parent.classes:
            content = gathered(content)
        if self._depth >= _DEEPEST:
            return _flattened(content)
        step = _STEPS.get(parent.tag, 1)
        self._depth += step
        found: list[Node] = []
        for after, child in enumerate(content, 1):
            if isinstance(child, str):
                found.append(breakable(_WHITE_SPACE.sub(" ", child)))
            else:
                found += self._element(child, content[after:] if child.tag in HEADINGS else ())
        self._depth -= step
        return _with_words_joined(found)

    def _run_on(self, parent: Element) -> list[Node]:
        """The first paragraph stays on the line of its bullet or number."""
        found = self._children(parent)
        first = next(iter(solid(found)), None)
        if isinstance(first, Block) and first.style == "paragraph":
            at = found.index(first)
            found[at : at + 1] = first.children
        return found

    def _element(self, element: Element, following: Sequence[Element | str] = ()) -> list[Node]:
        if not _is_printed(element):
            return []
        classes = set(element.classes)
        before: list[Node] = [nodes.ColumnBreak()] if "new-column" in classes else []
        identifier = element.get("id")
        if element.tag in HEADINGS:
            if _heads_only_controls(element, following):
                return before
            label = self._references.label_for(identifier)
            return [
                *before,
                nodes.Headline(int(element.tag[1]), label, children=self._children(element)),
            ]
        if identifier:
            name = element.get("data-name") if "rp-random" in classes else ""
            before.append(nodes.Anchor(self._references.label_for(identifier), name))
        special = self._special(element, classes) if classes or element.tag == "details" else None
        return before + (self._ordinary(element) if special is None else special)

    def _special(self, element: Element, classes: set[str]) -> list[Node] | None:
        if (stats := stat_nodes(element, self._children)) is not None:
            return stats
        if "footnote-ref" in classes:
            return self._footnote(element)
        if "rp-picture" in classes:
            return [self._references.chart(int(element.get("data-chart")))]
        if classes & {"admonition", "rp-card"} or element.tag == "details":
            titles = (
                one
                for one in _elements(element)
                if one.tag == "summary" or "admonition-title" in one.classes
            )
            return [self._box(next(titles, None), element)]
        if "tabbed-set" in classes:
            labels, blocks = (
                [
                    one
                    for part in _elements(element)
                    if name in part.classes
                    for one in _elements(part)
                ]
                for name in ("tabbed-labels", "tabbed-content")
            )
            return [self._box(label, block) for label, block in zip(labels, blocks, strict=False)]
        if "side-by-side" in classes:
            sides = (self._element(child) for child in _elements(element))
            return [nodes.Beside(children=[Group(children=side) for side in sides if side])]
        if "rp-facts" in classes:
            parts = (one for one in element.descendants() if one.tag in ("dt", "dd"))
            return [nodes.Facts(children=[Group(children=self._children(one)) for one in parts])]
        if "rp-note" in classes:
            return [Block("note", children=self._children(element))]
        if "rp-random-name" in classes:
            return [Block("lead", children=self._children(element))]
        if "rp-embed" in classes:
            return self._embedded(element)
        if "rp-embed-source" in classes:
            return [Block("source", children=self._children(element))]
        if "rp-tag" in classes:
            return [Span("tagged", children=self._children(element))]
        if "ruling" in classes:
            return [nodes.Ruling(children=self._ordinary(element))]
        if classes & {"arithmatex", "mermaid"}:
            self._references.warn(
                element, "a formula or diagram is printed as its source.", _SCREEN_ONLY
            )
        return None

    def _ordinary(self, element: Element) -> list[Node]:
        match element.tag:
            case "sup" if any("footnote-ref" in one.classes for one in element.descendants()):
                return self._children(element)
            case name if name in _SPANS:
                return [Span(_SPANS[name], children=self._children(element))]
            case name if name in _BLOCKS:
                return [Block(_BLOCKS[name], children=self._children(element))]
            case "ul" | "ol":
                return self._listing(element)
            case "li":
                return self._run_on(element)
            case "dd":
                return [Block("definition", children=self._run_on(element))]
            case "pre" | "code" | "kbd":
                return [nodes.Code(breakable(element.text().rstrip("\n")), element.tag == "pre")]
            case "table":
                table = table_node(
                    element, self._references.label_for(), self._children, _is_printed
                )
                return [table] if table.rows else table.children
            case "a" if "href" in element.attributes:
                return [self._references.link(element.get("href"), self._children(element))]
            case "img":
                return self._references.image(element)
            case "br":
                return [nodes.LineBreak()]
            case "hr":
                return [nodes.Rule()]
            case "input" if element.get("type") == "checkbox":
                return [nodes.Tick("checked" in element.attributes)]
            case name if name in _UNPRINTABLE:
                self._references.warn(element, f"<{name}> cannot be printed.", _SCREEN_ONLY)
                return []
        return self._children(element)

    def _embedded(self, element: Element) -> list[Node]:
        """It flows with the text around it, and so is no deeper."""
        self._depth -= 1
        found = self._children(element)
        self._depth += 1
        for node in nodes.walk(found):
            node.is_copy = True
        return found

    def _box(self, title: Element | None, body: Element) -> Node:
        heading: list[Node] = [Block("term", children=self._children(title))] if title else []
        return Block("boxed", children=heading + self._children(body, but=title))

    def _listing(self, element: Element) -> list[Node]:
        items: list[Node] = []
        for child in filter(_is_printed, _elements(element)):
            previous = items[-1] if items and child.tag != "li" else None
            if isinstance(previous, Group):
                previous.children += self._element(child)  # a list nested between two items
            else:
                items.append(Group(children=self._element(child)))
        if element.tag == "ul":
            return [nodes.Listing(children=items)]
        style = element.get("style")
        numbering = next(
            (
                kind
                for name, kind in _NUMBERINGS.items()
                if name in style or element.get("type") == kind
            ),
            "1",
        )
        descending = "reversed" in element.attributes
        stated = element.get("start")
        start = int(stated[:9]) if stated.isdecimal() else len(items) if descending else 1
        return [nodes.Listing(numbering, start, descending, children=items)]

    def _footnote(self, element: Element) -> list[Node]:
        target = element.get("href").lstrip("#")
        if target in self._footnotes:
            return [nodes.Footnote(self._footnotes[target], repeated=True)]
        note = next((one for one in self._page.elements if one.get("id") == target), None)
        if note is None or not target:
            return []
        self._footnotes[target] = self._references.label_for()
        return [nodes.Footnote(self._footnotes[target], children=self._run_on(note))]


def _flattened(content: list[Element | str]) -> list[Node]:
    """Its words, with a new line for each block within it."""
    found: list[Node] = []
    waiting = content[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            found.append(breakable(_WHITE_SPACE.sub(" ", node)))
        elif _is_printed(node):
            if node.tag in (*_BLOCKS, "li", "tr", "br") and solid(found[-1:]):
                found.append(nodes.LineBreak())
            waiting += _content(node)[::-1]
    return _with_words_joined(found)


def _with_words_joined(found: list[Node]) -> list[Node]:
    """A die's button leaves three strings, where one is quicker to set."""
    joined: list[Node] = []
    for node in found:
        if isinstance(node, str) and joined and isinstance(last := joined[-1], str):
            joined[-1] = last + (node.lstrip(" ") if last.endswith(" ") else node)
        else:
            joined.append(node)
    return joined
