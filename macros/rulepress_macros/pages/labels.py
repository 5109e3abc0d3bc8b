"""The headings and bold words that name a table, or whom some dice belong to."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import chain
from operator import itemgetter

from rulepress.prose.die_letters import LETTERS
from rulepress.prose.forms import Forms
from rulepress.random_tables.surroundings import without_dice
from rulepress.text.words import ANY_LANGUAGE
from rulepress_macros.pages.finders.sections import Section
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.outline import Block
from rulepress_macros.pages.tree import Element, Node, Run

Subject = tuple[str, ...]
"""Whom or what some dice belong to, from the widest name to the narrowest."""

UNNAMED = "Table"
_LONGEST_LABEL = 60
_said = ANY_LANGUAGE.pattern
# What the lines of a stat block begin with, which is no one's name.
_FIELD = re.compile(rf"(?i){_said('fields')}|{_said('field_openings')}\b.*")
_PART_OF_AN_ENTRY = re.compile(rf"(?i){_said('parts_of_an_entry')}")
_DIE = re.compile(rf"(?i)(?<![^\W\d])[d{LETTERS}][0-9%]")
_TABLE_NUMBER = re.compile(rf"(?i)^{_said('table')}(?: [0-9.-]+)?\s*[:–—-]\s*")
_ROLL = ANY_LANGUAGE.finder("not_a_name")


def owner_heading(section: Section, forms: Forms) -> str:
    """The nearest heading that is a name, unlike a monster's “Actions”."""
    names = (one for one in section.lineage() if not _PART_OF_AN_ENTRY.fullmatch(one.heading))
    return without_dice(next(names, section).heading, forms)


def subject_in_prose(heading: str, block: Block, text: Run) -> Subject:
    """A monster may have a heading, or only its name in bold before or above its figures."""
    owners = (_leading_label(one) for one in block.element.lineage() if one.tag == "li")
    titles = map(_whole_label, block.before[:1])
    labels = chain([_label_of_line(block.element, text)], owners, titles)
    return heading, next(
        (one for one in labels if _is_a_name(one) and not _FIELD.fullmatch(one)), ""
    )


def subject_in_cell(heading: str, grid: Grid, cell: Element, text: Run) -> Subject:
    """A cell of bare dice is known by its row and its column, as in “Club: Damage”."""
    if label := _label_of_line(cell, text):
        return heading, label
    if cell not in grid.by_element:
        return (heading,)
    _, down, across, *_ = grid.by_element[cell]
    row, header = grid.results[down], grid.results[0]
    own = next(filter(_is_a_name, row[:across]), "").strip(" :")
    column = next(filter(_is_a_name, header[across : across + 1] if down else []), "")
    if _FIELD.fullmatch(own):
        return (f"{column or heading}: {own}",)
    return (heading, own) if re.search(r"[^\W\d]{3}", row[across]) else (heading, own, column)


def _is_a_name(text: str) -> bool:
    return (
        len(text) <= _LONGEST_LABEL
        and bool(re.match(r"\W*[^\W\d]", text))
        and not _DIE.search(text)
    )


def _label(node: Node) -> str:
    if not isinstance(node, Element) or node.tag not in ("strong", "b", "em", "i", "a"):
        return ""
    words = node.words().strip(" :.")
    return words if len(words) <= _LONGEST_LABEL else ""


def _leading_label(element: Element) -> str:
    """The bold or italic words that a paragraph opens with."""
    for node in element.children:
        if isinstance(node, Element):
            return _leading_label(node) if node.tag == "p" else _label(node)
        if isinstance(node, str) and node.strip():
            break
    return ""


@lru_cache(maxsize=1)
def _whole_label(paragraph: Element) -> str:
    label = _leading_label(paragraph)
    return label if label == paragraph.words(inline=True).strip(" :.") else ""


def _label_of_line(element: Element, text: Run) -> str:
    """The last name to open a line before the text, since one paragraph may list many monsters."""
    labels = _line_labels(element)
    within = (one for one in text.parent.lineage() if one.parent is element)
    position = text.position if text.parent is element else _positions(element)[next(within)]
    index = bisect_left(labels, position, key=itemgetter(0))
    return labels[index - 1][1] if index else ""


@lru_cache(maxsize=1)  # asked for each of a paragraph's dice in turn
def _line_labels(element: Element) -> list[tuple[int, str]]:
    """Each with its position among the children."""
    labels, opens_line = [], True
    for position, node in enumerate(element.children):
        if isinstance(node, Element):
            if opens_line and _is_a_name(name := _label(node)) and not _FIELD.fullmatch(name):
                labels.append((position, name))
            opens_line = node.tag == "br"
        elif isinstance(node, str):
            ends_line = node.rstrip(" ").endswith("\n")
            opens_line = ends_line or (opens_line and node.isspace())
    return labels


@lru_cache(maxsize=1)
def _positions(element: Element) -> dict[Node, int]:
    return {node: position for position, node in enumerate(element.children)}


def table_name(block: Block, forms: Forms) -> str:
    """Its caption, a label just above it, or its heading."""
    labels = [caption.words() for caption in block.element.elements("caption")]
    for paragraph in block.before[:1]:
        label = _leading_label(paragraph)
        is_all = without_dice(paragraph.words(inline=True), forms) == without_dice(label, forms)
        if is_all or paragraph in block.element.lineage():
            labels.append(label)
    labels = [without_table_number(without_dice(label, forms)) for label in labels]
    if name := next(
        (label for label in labels if _is_a_name(label) and not _ROLL.search(label)), ""
    ):
        return _capitalised(name)
    headings = (without_dice(section.heading, forms) for section in block.section.lineage())
    return _capitalised(next(filter(None, headings), UNNAMED))


def without_table_number(label: str) -> str:
    return _TABLE_NUMBER.sub("", label)


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
