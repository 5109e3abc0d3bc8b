"""Dataview's “[Price:: 12]” within a sentence, which the reader has marked."""

from collections.abc import Iterator

from rulepress_macros.pages.entries.shapes.fields import Labelled, labelled
from rulepress_macros.pages.tree import Element


def inline_fields_in(paragraph: Element) -> Iterator[Labelled]:
    for node in paragraph.elements():
        if "rp-inline-field" not in node.classes:
            yield from inline_fields_in(node) if node.is_inline and not node.is_unread else ()
        else:
            label, _, text = node.words().partition(":")
            yield labelled(label, text)
