"""The stat blocks of one page, as elements for its reader."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown_it.token import Token

from rulepress.diagnostics import Diagnostic, Weight
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.finders.links import HOME
from rulepress_macros.pages.stat_blocks import creatures, inheritance
from rulepress_macros.pages.stat_blocks.creatures import Creature
from rulepress_macros.pages.stat_blocks.layout import Field, Trait, lay_out

ANCESTORS = "file.ancestors"
"""Among a page's properties: the creatures of other pages that its own build on."""
Writer = Callable[[Element, str, int], None]
"""Reads Markdown into an element, as if it stood at that line."""


class StatBlocks:
    def __init__(
        self, text: str, properties: Mapping[str, Any], words: Writer, blocks: Writer
    ) -> None:
        self._text, self._properties = text, properties
        self._write_words, self._write_blocks = words, blocks
        self._ancestors: list[inheritance.Ancestor] = properties.get(ANCESTORS, [])
        self._homes: dict[str, str] = {}
        self.home = ""
        """The other page, if any, on which the text that is being written was typed."""
        self._file_name = properties.get("file.name", "")
        self._ids: Counter[str] = Counter()
        self._typed: list[str] = []
        self._first_line = 0
        self._is_in_a_trait = False  # where a fence could show its own block without end
        self.faults: list[Diagnostic] = []

    def draw_fence(self, parent: Element, fence: Token) -> bool:
        """False for other code, and for a block that cannot be read."""
        if fence.info.strip() != creatures.LANGUAGE or self._is_in_a_trait:
            return False
        self._typed, self._first_line = ["", *fence.content.split("\n")], (fence.map or [0])[0]
        creature = creatures.from_fence(fence.content)
        if isinstance(creature, Diagnostic):
            self.faults.append(replace(creature, at=self._first_line + (creature.line or 0)))
            return False
        name = creatures.default_name(self._properties, self._file_name)
        parent.append(self._block(inheritance.named(creature, name) or self._noted or {}))
        return True

    def draw_front_matter(self, page: Element) -> None:
        """Under the title, unless the page has put a stat block where it wants one."""
        if self._noted and not self._ids:
            has_title = len(page) > 0 and page[0].tag == "h1"
            page.insert(has_title, self._block(self._noted))

    @cached_property
    def _noted(self) -> Creature | None:
        noted = creatures.from_front_matter(self._properties, self._file_name)
        for key in creatures.in_doubt(self._properties) if noted else ():
            what = f"The stat block leaves out “{key}”, which may not be meant for readers."
            fix = "To show it, write the creature in a statblock fence."
            self.faults.append(Diagnostic(0, what, fix, weight=Weight.NOTE))
        return noted

    @cached_property
    def _known(self) -> inheritance.ByName:
        own = inheritance.on_page(self._text, self._properties, self._file_name)
        return inheritance.by_name([*own, *(one.creature for one in self._ancestors)])

    def _block(self, creature: Creature) -> Element:
        parents = inheritance.parents_of(creature)
        whole, faults = inheritance.settled(creature, self._known if parents else {})
        self.faults += (replace(one, at=self._line(f": {parents[-1]}")) for one in faults)
        self._homes = inheritance.homes(creature, self._known, self._ancestors) if parents else {}
        layout = lay_out(whole)
        block = self._element(None, "div", "rp-stat-block", self._first_line)
        if layout.name:
            line = self._line(layout.name)
            self._words(self._element(block, "p", "rp-stat-name", line), layout.name, line)
        block.set("id", self._id("".join(block.itertext())))
        fields = self._element(block if layout.fields else None, "dl", "rp-stat-fields")
        if layout.parts and not layout.parts[0].heading:
            fields.set("class", "rp-stat-fields rp-stat-ruled")
        for field in layout.fields:
            self._field(fields, field)
        for heading, traits in layout.parts:
            if heading:
                self._words(self._element(block, "p", "rp-stat-heading"), heading, self._first_line)
            for trait in traits:
                self._trait(block, trait)
        if layout.picture:
            line = self._line("image")
            holder = self._element(block, "p", "rp-stat-picture", line)
            self._write(self._write_words, holder, layout.picture, line)
        return block

    def _field(self, fields: Element, field: Field) -> None:
        line = self._line(f"{field.key}:")
        row = SubElement(
            fields, "div", {} if field.form == "line" else {"class": f"rp-stat-{field.form}"}
        )
        self._words(SubElement(row, "dt"), field.label, line)
        self._words(SubElement(row, "dd", {"data-rp-line": str(line)}), field.text, line)

    def _trait(self, block: Element, trait: Trait) -> None:
        line = self._line(trait.text.partition("\n")[0][:40] or trait.name)
        holder = self._element(block, "div", "rp-stat-trait", line)
        self._is_in_a_trait = True
        text = trait.text.replace("\n", "  \n")  # as Obsidian breaks lines
        self._write(self._write_blocks, holder, text, line)
        self._is_in_a_trait = False
        if not trait.name:
            return
        if not len(holder) or holder[0].tag != "p":
            holder.insert(0, Element("p"))
        first, name = holder[0], Element("strong", {"class": "rp-stat-label"})
        stop = "." if trait.text and (trait.name[-1].isalnum() or trait.name[-1] == ")") else ""
        self._words(name, trait.name + stop, line)
        first.text, name.tail = "", f" {first.text or ''}"
        first.insert(0, name)

    def _words(self, parent: Element, text: str, line: int) -> None:
        """One line may join what several pages gave."""
        known = sorted((one for one in self._homes if one in text), key=len, reverse=True)
        if len({self._homes[one] for one in known}) < 2:
            self._write(self._write_words, parent, text, line)
            return
        for piece in filter(None, re.split(f"({'|'.join(map(re.escape, known))})", text)):
            self._write(self._write_words, SubElement(parent, "span"), piece, line)

    def _write(self, writer: Writer, parent: Element, text: str, line: int) -> None:
        """A link leads where it did on the page that it is inherited from."""
        known = (one for one in self._homes if one in creatures.as_text(text))
        self.home = self._homes.get(max(known, key=len, default=""), "")
        if self.home:
            parent.set(HOME, self.home)
        writer(parent, text, line)
        self.home = ""

    def _element(
        self, parent: Element | None, tag: str, kind: str, line: int | None = None
    ) -> Element:
        element = Element(tag, {"class": kind})
        if line is not None:
            element.set("data-rp-line", str(line))
        if parent is not None:
            parent.append(element)
        return element

    def _line(self, words: str) -> int:
        """What is inherited, or was typed otherwise, is placed at the fence."""
        offsets = (offset for offset, line in enumerate(self._typed) if words in line)
        return self._first_line + next(offsets, 0)

    def _id(self, name: str) -> str:
        """Unlike a heading's, so that a heading of the same name keeps its own."""
        slug = heading_id(f"stat block {name}")
        self._ids[slug] += 1
        return slug if self._ids[slug] == 1 else f"{slug}_{self._ids[slug] - 1}"
