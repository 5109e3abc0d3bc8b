"""A page's HTML, reduced to nodes."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from rulepress_macros.paper import nodes
from rulepress_macros.paper.nodes import Block, Group, Node, Span, solid
from rulepress_macros.paper.references import References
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
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def _classes(tag: Tag) -> set[str]:
    return set(tag.attrs.get("class") or ())


def _is_printed(tag: Tag) -> bool:
    return not (
        _classes(tag) & _LEFT_OUT
        or tag.name in ("script", "style", "template")
        or "hidden" in tag.attrs
    )


def _heads_only_controls(heading: Tag) -> bool:
    found = False
    for sibling in heading.next_siblings:
        if not isinstance(sibling, Tag):
            if sibling.get_text(strip=True):
                return False
        elif sibling.name in _HEADINGS and sibling.name <= heading.name:
            break
        elif _is_printed(sibling):
            return False
        else:
            found = found or "screen-only" in _classes(sibling)
    return found and heading.name != "h1"


class Reducer:
    def __init__(self, html: str, references: References) -> None:
        self._soup = BeautifulSoup(html, "html.parser")
        self._references = references
        self._footnotes: dict[str, str] = {}
        self._depth = 0

    def reduced(self) -> list[Node]:
        return self._children(self._soup)

    def _children(self, parent: Tag) -> list[Node]:
        if self._depth >= _DEEPEST:
            return _flattened(parent)
        step = _STEPS.get(parent.name, 1)
        self._depth += step
        found: list[Node] = []
        for child in parent.contents:
            if isinstance(child, Tag):
                found += self._tag(child)
            elif type(child) is NavigableString:
                found.append(breakable(_WHITE_SPACE.sub(" ", child)))
        self._depth -= step
        return _with_words_joined(found)

    def _run_on(self, parent: Tag) -> list[Node]:
        """The first paragraph stays on the line of its bullet or number."""
        found = self._children(parent)
        first = next(iter(solid(found)), None)
        if isinstance(first, Block) and first.style == "paragraph":
            at = found.index(first)
            found[at : at + 1] = first.children
        return found

    def _tag(self, tag: Tag) -> list[Node]:
        if not _is_printed(tag):
            return []
        classes = _classes(tag)
        before: list[Node] = [nodes.ColumnBreak()] if "new-column" in classes else []
        identifier = str(tag.get("id", ""))
        if tag.name in _HEADINGS:
            if _heads_only_controls(tag):
                return before
            label = self._references.label_for(identifier)
            return [*before, nodes.Headline(int(tag.name[1]), label, children=self._children(tag))]
        if identifier:
            name = str(tag.get("data-name", "")) if "rp-random" in classes else ""
            before.append(nodes.Anchor(self._references.label_for(identifier), name))
        special = self._special(tag, classes) if classes or tag.name == "details" else None
        return before + (self._ordinary(tag) if special is None else special)

    def _special(self, tag: Tag, classes: set[str]) -> list[Node] | None:
        if "footnote-ref" in classes:
            return self._footnote(tag)
        if "rp-picture" in classes:
            return [self._references.chart(int(str(tag["data-chart"])))]
        if classes & {"admonition", "rp-card"} or tag.name == "details":
            title = tag.select_one(":scope > :is(summary, .admonition-title)")
            return [self._box(title.extract() if title else None, tag)]
        if "tabbed-set" in classes:
            labels = tag.select(":scope > .tabbed-labels > *")
            blocks = tag.select(":scope > .tabbed-content > *")
            return [self._box(label, block) for label, block in zip(labels, blocks, strict=False)]
        if "side-by-side" in classes:
            sides = (self._tag(child) for child in tag.find_all(recursive=False))
            return [nodes.Beside(children=[Group(children=side) for side in sides if side])]
        if "rp-facts" in classes:
            parts = tag.find_all(["dt", "dd"])
            return [nodes.Facts(children=[Group(children=self._children(one)) for one in parts])]
        if "rp-note" in classes:
            return [Block("note", children=self._children(tag))]
        if "rp-random-name" in classes:
            return [Block("lead", children=self._children(tag))]
        if "ruling" in classes:
            return [Span("emph", children=self._ordinary(tag))]
        if classes & {"arithmatex", "mermaid"}:
            self._references.warn("a formula or diagram is printed as its source.", _SCREEN_ONLY)
        return None

    def _ordinary(self, tag: Tag) -> list[Node]:
        match tag.name:
            case "sup" if tag.find(class_="footnote-ref"):
                return self._children(tag)
            case name if name in _SPANS:
                return [Span(_SPANS[name], children=self._children(tag))]
            case name if name in _BLOCKS:
                return [Block(_BLOCKS[name], children=self._children(tag))]
            case "ul" | "ol":
                return self._listing(tag)
            case "li":
                return self._run_on(tag)
            case "dd":
                return [Block("definition", children=self._run_on(tag))]
            case "pre" | "code" | "kbd":
                return [nodes.Code(breakable(tag.get_text().rstrip("\n")), tag.name == "pre")]
            case "table":
                table = table_node(tag, self._references.label_for(), self._children, _is_printed)
                return [table] if table.rows else table.children
            case "a" if tag.has_attr("href"):
                return [self._references.link(str(tag["href"]), self._children(tag))]
            case "img":
                return self._references.image(tag)
            case "br":
                return [nodes.LineBreak()]
            case "hr":
                return [nodes.Rule()]
            case "input" if tag.get("type") == "checkbox":
                return [nodes.Tick(tag.has_attr("checked"))]
            case name if name in _UNPRINTABLE:
                self._references.warn(f"<{name}> cannot be printed.", _SCREEN_ONLY)
                return []
        return self._children(tag)

    def _box(self, title: Tag | None, body: Tag) -> Node:
        heading: list[Node] = [Block("term", children=self._children(title))] if title else []
        return Block("boxed", children=heading + self._children(body))

    def _listing(self, tag: Tag) -> list[Node]:
        items: list[Node] = []
        for child in filter(_is_printed, tag.find_all(recursive=False)):
            previous = items[-1] if items and child.name != "li" else None
            if isinstance(previous, Group):
                previous.children += self._tag(child)  # a list nested between two items
            else:
                items.append(Group(children=self._tag(child)))
        if tag.name == "ul":
            return [nodes.Listing(children=items)]
        style = str(tag.get("style", ""))
        numbering = next(
            (
                kind
                for name, kind in _NUMBERINGS.items()
                if name in style or tag.get("type") == kind
            ),
            "1",
        )
        descending = tag.has_attr("reversed")
        stated = str(tag.get("start", ""))
        start = int(stated[:9]) if stated.isdecimal() else len(items) if descending else 1
        return [nodes.Listing(numbering, start, descending, children=items)]

    def _footnote(self, tag: Tag) -> list[Node]:
        target = str(tag.get("href", "")).lstrip("#")
        if target in self._footnotes:
            return [nodes.Footnote(self._footnotes[target], repeated=True)]
        note = self._soup.find(id=target)
        if not isinstance(note, Tag):
            return []
        self._footnotes[target] = self._references.label_for()
        return [nodes.Footnote(self._footnotes[target], children=self._run_on(note))]


def _flattened(parent: Tag) -> list[Node]:
    """Its words, with a new line for each block within it."""
    found: list[Node] = []
    waiting = parent.contents[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag) and _is_printed(node):
            if node.name in (*_BLOCKS, "li", "tr", "br") and solid(found[-1:]):
                found.append(nodes.LineBreak())
            waiting += node.contents[::-1]
        elif type(node) is NavigableString:
            found.append(breakable(_WHITE_SPACE.sub(" ", node)))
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
