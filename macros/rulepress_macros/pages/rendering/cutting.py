"""Cuts a section or a block from a drawn page, and makes a copy that can stand on another."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from urllib.parse import unquote

from rulepress_macros.pages.anchors import block_id
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.tree import HEADINGS, Comment, Element, Node

_NAME_IDS = ("id", "for", "headers", "aria-controls", "aria-describedby", "aria-labelledby")
_QUOTES = ("blockquote", "details")
_LEFT_BEHIND = {"headerlink", "footnote-backref"}


class Cuttable:
    def __init__(self, tree: Element) -> None:
        self._tree = tree
        # A drawn element's own `parent` is in the tree as it was read.
        self._parents = {
            child: parent for parent in (tree, *tree.descendants()) for child in parent.elements()
        }

    def part(self, anchor: str) -> Element:
        """What a link to it stands for, with the footnotes that it cites."""
        if not anchor:
            return self._with_notes(self._tree.children)
        return self.part_at(self._by_id[anchor]) if anchor in self._by_id else Element("")

    def part_at(self, element: Element) -> Element:
        """The same, for an element that need have no id."""
        return self._with_notes(self._named(element))

    def _with_notes(self, cut: list[Node]) -> Element:
        nodes = [one for one in cut if not (isinstance(one, Element) and "footnote" in one.classes)]
        notes = [self._numbered(one) for one in self._notes_in(Element("", children=nodes))]
        if notes:
            nodes.append(Element("div", {"class": "footnote"}, [Element("ol", {}, [*notes])]))
        return Element("", children=nodes)

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {one.get("id") or one.get("name"): one for one in reversed(self._parents)}

    def _named(self, element: Element) -> list[Node]:
        is_block_name = element.get("id").startswith(block_id(""))
        while (parent := self._parents[element]) is not self._tree and (
            element.is_inline
            or "rp-random" in parent.classes
            or (is_block_name and _names_all_of(element, parent))
        ):
            element = parent
        rest = parent.children[parent.children.index(element) + 1 :]
        after = [one for one in rest if isinstance(one, Element)]
        if after and _is_only_an_anchor(element) and not is_block_name:
            return self._named(after[0])
        if element.tag in HEADINGS:
            return [element, *takewhile(lambda one: not _ends(one, element), rest)]
        if element.tag == "dt":
            return [Element("dl", {}, [element, *takewhile(lambda one: one.tag == "dd", after)])]
        if element.tag == "li":
            return [Element(parent.tag, {"start": self._number(element)}, [element])]
        if element.tag == "tr":
            return [self._row_with_header(element)]
        return [*element.children] if element.tag in ("td", "th", "dd") else [element]

    def _row_with_header(self, row: Element) -> Element:
        """With the cells that reach down into it from above."""
        table = row
        while table.tag != "table":
            if table is self._tree:
                return row
            table = self._parents[table]
        grid = Grid(table)
        at = grid.rows.index(row)
        covering = (grid.covering.get((at, column)) for column in range(grid.width))
        cells = [_unmerged(one.element) for one in dict.fromkeys(covering) if one]
        is_headed = all(one.element.tag == "th" for one in grid.cells[0])
        head = Element("thead", {}, [*grid.rows[: min(at, grid.head or is_headed)]])
        body = Element("tbody", {}, [Element("tr", row.attributes, [*cells])])
        return Element("table", {}, [head, body] if head.children else [body])

    def _notes_in(self, part: Element) -> list[Element]:
        cited = [part]
        for holder in cited:  # one note may cite another
            for mark in holder.descendants():
                note = self._by_id.get(_note_of(mark)) if "footnote-ref" in mark.classes else None
                if note and note not in cited:
                    cited.append(note)
        return cited[1:]

    def _numbered(self, item: Element) -> Element:
        return Element("li", {**item.attributes, "value": self._number(item)}, item.children)

    def _number(self, item: Element) -> str:
        listing = self._parents[item]
        start = listing.get("start")
        return str(listing.elements().index(item) + (int(start[:9]) if start.isdecimal() else 1))


def _is_only_an_anchor(element: Element) -> bool:
    """It then names what follows it."""
    tags = {one.tag for one in (element, *element.descendants())}
    return tags <= {"a", "div", "p", "span"} and not element.text().strip()


def _unmerged(cell: Element) -> Element:
    attributes = {name: value for name, value in cell.attributes.items() if name != "rowspan"}
    return Element(cell.tag, attributes, cell.children)


def _names_all_of(element: Element, parent: Element) -> bool:
    """As in Obsidian, a name that ends a callout is the callout's."""
    if parent.tag == "li":
        return element.tag == "p" and element is parent.elements()[0]
    is_quote = parent.tag in _QUOTES or "admonition" in parent.classes
    return is_quote and element is parent.elements()[-1]


def _ends(node: Node, heading: Element) -> bool:
    return isinstance(node, Element) and node.tag in HEADINGS and node.tag <= heading.tag


def _note_of(mark: Element) -> str:
    return unquote(mark.get("href").partition("#")[2])


def copied(part: Element, prefix: str, level: int, line: int | None) -> Element:
    """Its ids gain `prefix`, its highest headings are at `level`, and all of it is at `line`."""
    tags = sorted({one.tag for one in part.descendants() if one.tag in HEADINGS})
    lowered = {tag: f"h{min(6, level + rank)}" for rank, tag in enumerate(tags)}

    def copy(element: Element) -> Element:
        children = [
            copy(one) if isinstance(one, Element) else one for one in _taken(element.children)
        ]
        tag = lowered.get(element.tag, element.tag)
        return Element(tag, _renamed(element, prefix), children, element.parent, line)

    return copy(part)


def _taken(nodes: list[Node]) -> Iterator[Node]:
    for node in nodes:
        is_mark = isinstance(node, Element) and not _LEFT_BEHIND.isdisjoint(node.classes)
        if not (is_mark or isinstance(node, Comment)):
            yield node


def _renamed(element: Element, prefix: str) -> Mapping[str, str]:
    is_grouped = element.tag in ("a", "details") or element.get("type") == "radio"
    attributes = {
        name: re.sub(r"\S+", rf"{prefix}\g<0>", value)
        if name in _NAME_IDS or (name == "name" and is_grouped)
        else value.replace("url(#", f"url(#{prefix}")
        for name, value in element.attributes.items()
    }
    if "footnote-ref" in element.classes:
        attributes["href"] = f"#{prefix}{_note_of(element)}"
    return attributes
