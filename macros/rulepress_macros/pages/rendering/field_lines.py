"""Keeps fields that were typed one to a line on their lines, and sets their labels in bold."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulepress_macros.pages.entries.shapes.lines import lines_of
from rulepress_macros.pages.tree import Element, Node

_NARROWEST_WRAP = 60  # a shorter line was ended by its author, and not by an editor's margin


def with_bold(labels: Sequence[str], paragraph: Element) -> Element:
    """Each where it first stands as a word, with its colon."""
    children = paragraph.children
    bold = {one.words().strip(" :.") for one in paragraph.elements("strong", "b")}
    for label in (one for one in labels if one not in bold):
        for at, node in enumerate(children):
            if isinstance(node, str) and (match := _as_a_word(label).search(node)):
                before, after = node[: match.start()], node[match.end() :]
                made = Element("b", children=[match[0]])
                children = [*children[:at], before, made, after, *children[at + 1 :]]
                break
    return replace(paragraph, children=children, source="")


def with_breaks(labels: Sequence[str], paragraph: Element) -> Element:
    """A value that was only wrapped still runs on."""
    lines = [Element("")]
    for node in paragraph.children:
        first, *others = node.split("\n") if isinstance(node, str) else [node]
        lines[-1].children += [first] if first != "" else []
        lines += [Element("", children=[other] if other else []) for other in others]
    children: list[Node] = [*lines[0].children]
    for above, line in pairwise(lines):
        children += [Element("br")] if _stands_apart(line, above, labels) else []
        children += ["\n", *line.children]
    return replace(paragraph, children=children, source="")


def _stands_apart(line: Element, above: Element, labels: Sequence[str]) -> bool:
    text, before = line.words(inline=True), above.words(inline=True)
    if not (text and before) or above.elements("br"):
        return False
    opening = [one[0] for one in lines_of(line)[:1]]
    is_named = (
        bool(opening)
        and opening[0].style == "bold"
        and text.startswith((".", ":"), len(opening[0].text.strip(" .:")))
    )
    if before.endswith(","):
        return is_named
    is_labelled = any(_as_a_word(label).match(text) for label in labels)
    return is_named or is_labelled or (len(before) < _NARROWEST_WRAP and not text[0].islower())


def _as_a_word(label: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d]){re.escape(label)}(?![^\W\d]):?")
