"""Walks down a page, and hands each field to the heading or named block that it stands under."""

from collections import defaultdict
from dataclasses import dataclass, field

from rulepress.entries.declaration import Shape
from rulepress.entries.entry import Field
from rulepress_macros.pages.entries.shapes.definitions import definitions_in
from rulepress_macros.pages.entries.shapes.fields import (
    DESCRIPTION,
    KIND,
    TAGS,
    Labelled,
    labelled,
    listed,
)
from rulepress_macros.pages.entries.shapes.figured_headings import figured_headings
from rulepress_macros.pages.entries.shapes.inline_fields import inline_fields_in
from rulepress_macros.pages.entries.shapes.lines import lines_of, words_of
from rulepress_macros.pages.entries.shapes.paragraphs import Name, is_a_subtitle, read_paragraph
from rulepress_macros.pages.entries.shapes.tables import Table
from rulepress_macros.pages.finders.sections import Section
from rulepress_macros.pages.labels import without_table_number
from rulepress_macros.pages.outline import is_left_alone
from rulepress_macros.pages.tree import Element

_TITLES = {"admonition-title", "rp-stat-name"}
_EMBEDS = {"rp-embed", "footnote"}


@dataclass(eq=False)
class Holder:
    name: str
    shape: Shape
    element: Element
    outer: "Holder | None" = None
    fields: dict[str, Field] = field(default_factory=dict)
    printed_in: dict[str, Element] = field(default_factory=dict)
    has_prose: bool = False
    opening: Element | None = None
    """Its first paragraph of prose."""
    is_bold_line: bool = False
    is_first: bool = False
    """No prose stands between it and its heading."""

    def add(self, found: Labelled, figure: Element | None = None) -> None:
        """The first of a label stands, except that tags add up."""
        label, value = found
        if label == TAGS and label in self.fields:
            self.fields[label] = listed(TAGS, [*self.fields[label].values, *value.values]).field
        elif value.text and label not in self.fields:
            self.fields[label] = value
            if figure and label != TAGS:
                self.printed_in[label] = figure

    def take(self, other: "Holder") -> None:
        for label, value in other.fields.items():
            self.add(Labelled(label, value), other.printed_in.get(label))
        other.fields = {}


class Walk:
    def __init__(self, sections: list[Section]) -> None:
        page, *headed = sections
        self._section = self._holder = Holder(page.heading, "page", page.element)
        self._sections = {page.element: self._holder}
        for one in headed:
            outer = self._sections[(one.outer or page).element]
            self._sections[one.element] = Holder(one.heading, "section", one.element, outer)
        self._open_label: tuple[str, Element] | None = None
        self._subtitle: Element | None = None
        """A short plain line under a name, which is like an italic one if fields follow."""
        self.holders = [self._holder]
        """In reading order, with the page's first."""
        self._visit_all(page.element)
        self._read_headings()

    def _read_headings(self) -> None:
        """In a series with figures in its headings, those that have none are entries too."""
        series = defaultdict(list)
        for one in self.holders:
            if one.shape == "section" and one.opening:
                series[one.outer].append((one, one.opening))
        for siblings in series.values():
            read = figured_headings([one.name for one, _ in siblings])
            for (one, opening), (name, fields) in zip(siblings, read, strict=False):
                one.name = name
                description = labelled(DESCRIPTION, words_of(lines_of(opening)[0]))
                printed, one.fields = one.fields, {}
                for found in (*fields, description, *map(Labelled._make, printed.items())):
                    one.add(found)

    def _visit_all(self, parent: Element) -> None:
        for element in parent.elements():
            is_ours = _EMBEDS.isdisjoint(element.classes) and not is_left_alone(element)
            if is_ours and not (element.is_inline or element.is_unread or _is_a_title(element)):
                self._visit(element)

    def _visit(self, element: Element) -> None:
        open_label, self._open_label = self._open_label, None
        if element in self._sections:
            self._section = self._holder = self._sections[element]
            self._subtitle = None
            self.holders.append(self._holder)
        elif element.tag == "table":
            self._read_table(element)
        elif element.tag == "dl":
            for found in definitions_in(element):
                self._holder.add(found, element)
        elif title := next(filter(_is_a_title, element.elements()), None):
            self._open(title.words(), element)
            self._visit_all(element)
            self._holder = self._section
        elif open_label and element.tag in ("ul", "ol") and not _has_labels(element):
            items = [item.words() for item in element.elements("li")]
            self._holder.add(listed(open_label[0], items), open_label[1])
        else:
            self._read_paragraph(element)
            self._visit_all(element)

    def _open(self, name: str, element: Element) -> None:
        self._holder = Holder(name, "block", element, self._section)
        self.holders.append(self._holder)

    def _read_paragraph(self, element: Element) -> None:
        if not (lines := lines_of(element)):
            return
        items = [*inline_fields_in(element), *read_paragraph(lines, not self._holder.has_prose)]
        if self._subtitle and items and isinstance(items[0], Labelled):
            self._holder.add(Labelled(KIND, Field(self._subtitle.words())), self._subtitle)
        for item in items:
            if isinstance(item, Name) and item.figures and self._is_amid_fields():
                self._holder.add(labelled(item.text, item.figures), element)
            elif isinstance(item, Name):
                is_first = self._holder is self._section and not self._holder.has_prose
                self._open(without_table_number(item.text), element)
                self._holder.is_first, self._holder.is_bold_line = is_first, not item.figures
            else:
                self._holder.add(item, element)
                self._open_label = None if item.field.text else (item.label, element)
        is_short = len(lines) == 1 and is_a_subtitle(words_of(lines[0]))
        self._subtitle = element if is_short and not (items or self._holder.has_prose) else None
        if not (items or self._holder.has_prose):
            self._holder.has_prose, self._holder.opening = True, element

    def _is_amid_fields(self) -> bool:
        return self._holder is self._section and bool(self._holder.printed_in.keys() - {KIND})

    def _read_table(self, element: Element) -> None:
        table = Table(element)
        is_captioned = self._holder.shape == "block" and not (
            self._holder.fields or self._holder.has_prose
        )
        outer = self._holder if is_captioned else self._section
        for found in table.fields():
            self._holder.add(found, element)
        for name, part, fields in table.parts():
            holder = Holder(name, "block" if part is element else "row", part, outer)
            self.holders.append(holder)
            for found in fields:
                holder.add(found)


def _is_a_title(element: Element) -> bool:
    return element.tag == "summary" or not _TITLES.isdisjoint(element.classes)


def _has_labels(items: Element) -> bool:
    firsts = [next(iter(item.elements("p")), item) for item in items.elements("li")]
    return all(read_paragraph(lines_of(first), False) for first in firsts)
