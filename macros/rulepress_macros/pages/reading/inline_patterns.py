"""Python-Markdown's patterns within a line, tried only on the text that they could match.

Left to itself it tries every pattern on every cell, which is a third of the reading, and takes
time that grows as the square of a paragraph's length.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.treeprocessors import InlineProcessor
from markdown.util import AtomicString


class WhereNeeded(InlineProcessor):
    def __init__(self, processor: InlineProcessor, signs: str) -> None:
        """`signs` is a pattern that is found in any text which `processor` would change."""
        super().__init__(processor.md)
        self.inlinePatterns = processor.inlinePatterns
        self._wanted = re.compile(signs)

    def run(self, root: Element, ancestors: list[str] | None = None) -> Element:
        batch, in_links = Element("div"), {one for link in root.iter("a") for one in link.iter()}
        changing = {}
        for parent in root.iter():
            texts = [parent.text, *(child.tail for child in parent)]
            if any(map(self._is_wanted, texts)):
                tag = "a" if parent in in_links else parent.tag
                changing[parent] = [self._holder(batch, tag, text) for text in texts]
        super().run(batch)
        for parent, (first, *rest) in changing.items():
            parent.text, children = first.text, [*first]
            for child, holder in zip(parent, rest, strict=True):
                child.tail = holder.text
                children += [child, *holder]
            parent[:] = children
        return root

    def _is_wanted(self, text: str | None) -> bool:
        return bool(text and not isinstance(text, AtomicString) and self._wanted.search(text))

    def _holder(self, batch: Element, tag: str, text: str | None) -> Element:
        holder = SubElement(batch, tag) if self._is_wanted(text) else Element(tag)
        holder.text = text
        return holder
