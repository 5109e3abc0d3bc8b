"""Changes to a tree, which give a new one and leave the old as it was read."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from rulepress_macros.pages.tree import Element, Node, Run, text_of


class Edits:
    def __init__(self) -> None:
        self._touched: set[Element] = set()
        self._tags: dict[Element, str] = {}
        self._attributes: dict[Element, dict[str, str | None]] = defaultdict(dict)
        self._texts: dict[tuple[Element, int], Sequence[Node]] = {}
        self._endings: dict[Element, list[Node]] = defaultdict(list)
        self._wrappers: dict[Element, Callable[[Element], Sequence[Node]]] = {}

    def retag(self, element: Element, tag: str) -> None:
        self._tags[self._touch(element)] = tag

    def set(self, element: Element, attribute: str, value: str | None) -> None:
        """None removes it."""
        if element.attributes.get(attribute) != value:
            self._attributes[self._touch(element)][attribute] = value

    def replace_text(self, parent: Element, position: int, nodes: Sequence[Node]) -> None:
        self._texts[self._touch(parent), position] = nodes

    def mark_up(self, run: Run, start: int, end: int, made: Callable[[str], Node]) -> bool:
        """Replaces some words of a text. False if an earlier edit has taken any of them."""
        nodes = [*self._texts.get((run.parent, run.position), [run.node])]
        words = str(run.node)[start:end]
        for place, node in enumerate(nodes):
            if isinstance(node, str) and start >= 0 and node[start:end] == words:
                nodes[place : place + 1] = node[:start], made(words), node[end:]
                self.replace_text(run.parent, run.position, nodes)
                return True
            length = len(node.text() if isinstance(node, Element) else text_of(node))
            start, end = start - length, end - length
        return False

    def append(self, element: Element, nodes: Sequence[Node]) -> None:
        self._endings[self._touch(element)] += nodes

    def replace(self, element: Element, nodes: Callable[[Element], Sequence[Node]]) -> None:
        """`nodes` is given the element with its other edits made."""
        self._touch(element.parent or element)
        self._wrappers[element] = nodes

    def is_replaced(self, element: Element) -> bool:
        return element in self._wrappers

    def applied(self, element: Element) -> Sequence[Node]:
        edited = self.within(element)
        return self._wrappers[element](edited) if element in self._wrappers else [edited]

    def within(self, element: Element) -> Element:
        if element not in self._touched:
            return element
        children: list[Node] = []
        for position, child in enumerate(element.children):
            if isinstance(child, Element):
                children += self.applied(child)
            else:
                children += self._texts.get((element, position), [child])
        children += self._endings.get(element, [])
        values = {**element.attributes, **self._attributes.get(element, {})}
        attributes = {name: value for name, value in values.items() if value is not None}
        tag = self._tags.get(element, element.tag)
        return Element(tag, attributes, children, element.parent, element.line)

    def _touch(self, element: Element) -> Element:
        for one in element.lineage():
            if one in self._touched:
                break
            self._touched.add(one)
        return element
