"""Counts numbered paragraphs as Word does, through interruptions, cells and headings."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulepress_macros.sources.docx.names import W, child, value
from rulepress_macros.sources.docx.styles import Styles
from rulepress_macros.sources.numerals import number, numeral

_DEEPEST = 8


class Item(NamedTuple):
    depth: int
    kind: str
    """Such as bullet, decimal or lowerLetter."""
    number: int
    label: str

    @property
    def suits_a_list(self) -> bool:
        """A list in Markdown could not show 2.1, or Step 3."""
        return self.kind == "bullet" or len(re.findall(r"\w+", self.label)) == 1


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._lists = {one.get(f"{W}numId"): one for one in root.findall(f"{W}num")}
        self._schemes = {one.get(f"{W}abstractNumId"): one for one in root.iter(f"{W}abstractNum")}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def next_item(self, paragraph: Element) -> Item | None:
        style = self._styles.of_paragraph(paragraph)
        name, stated = (
            value(paragraph, "pPr", "numPr", one)
            or self._styles.setting(style, "pPr", "numPr", one)
            for one in ("numId", "ilvl")
        )
        if (own := self._lists.get(name)) is None or (scheme := self._scheme(own)) is None:
            return None
        levels = {number(one.get(f"{W}ilvl")): one for one in scheme.findall(f"{W}lvl")}
        changes = {number(one.get(f"{W}ilvl")): one for one in own.findall(f"{W}lvlOverride")}
        levels |= {at: level for at, one in changes.items() for level in one.findall(f"{W}lvl")}
        styled = (at for at, level in levels.items() if value(level, "pStyle") == style)
        depth = min(number(stated, next(styled, 0)), _DEEPEST)
        # Lists of one scheme count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(scheme, {})
        restart = value(changes.get(depth), "startOverride")
        if depth not in counts or (restart and (own, depth) not in self._begun):
            counts[depth] = number(restart or value(levels.get(depth), "start"))
        else:
            counts[depth] += 1
        self._begun.add((own, depth))
        for deeper in [at for at in counts if at > depth]:
            if depth < number(value(levels.get(deeper), "lvlRestart"), deeper):
                del counts[deeper]

        def figure(blank: re.Match[str]) -> str:
            level = levels.get(at := int(blank[1]) - 1)
            count = counts.setdefault(at, number(value(level, "start")))
            return numeral(count, value(level, "numFmt") or "")

        kind = value(levels.get(depth), "numFmt") or "decimal"
        label = re.sub(r"%([1-9])", figure, value(levels.get(depth), "lvlText") or "").strip()
        return Item(depth, kind, counts[depth], label) if label or kind == "bullet" else None

    def _scheme(self, own: Element) -> Element | None:
        scheme = self._schemes.get(value(own, "abstractNumId"))
        if (style := value(scheme, "numStyleLink")) and child(scheme, "lvl") is None:
            linked = self._lists.get(self._styles.setting(style, "pPr", "numPr", "numId"))
            return self._schemes.get(value(linked, "abstractNumId"))
        return scheme
