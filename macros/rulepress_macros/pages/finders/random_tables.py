"""Reads one page: finds its random tables and its dice, and marks them up."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, count

from rulepress.errors import RulepressError
from rulepress.random_tables.reading import Reading, read_list, read_table
from rulepress.random_tables.surroundings import without_dice
from rulepress.random_tables.table import RandomTable
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.finders.dice_in_text import add_buttons
from rulepress_macros.pages.labels import (
    Subject,
    subject_in_cell,
    subject_in_prose,
    table_name,
)
from rulepress_macros.pages.outline import Block, Outline
from rulepress_macros.pages.tables import marking
from rulepress_macros.pages.tables.document import HEADINGS, Document, Element, Text
from rulepress_macros.pages.tables.errata import checked, errata, needless
from rulepress_macros.pages.tables.found import Found, Slip, Survey
from rulepress_macros.pages.tables.grids import Grid
from rulepress_macros.pages.tables.lines import SourceLines
from rulepress_macros.pages.tables.naming import distinct_names, link_targets

_COMMENTED = re.compile(r"(?i)<!--+\s*roll\s*:")
_MAY_ROLL = re.compile(r"<table|[dDwWkKzZкд][0-9%]|[0-9]dF|[0-9][- ]in[- ][0-9]|ercentile")
_NO_DICE_IN = {*HEADINGS, "summary", "caption", "thead"}
_PAGES_REMEMBERED = 4_096


@dataclass(frozen=True)
class Wanted:
    tables: bool
    dice: bool
    forms: tuple[tuple[str, str], ...] = ()


@lru_cache(maxsize=_PAGES_REMEMBERED)  # a preview reads every page again at each save
def survey(html: str, page: str, title: str, source: str, wanted: Wanted) -> Survey:
    """A declared table rolls even where none is looked for."""
    may_roll = wanted.forms or _MAY_ROLL.search(html)
    if not (((wanted.tables or wanted.dice) and may_roll) or _COMMENTED.search(html)):
        return Survey(html)
    return _Surveyor(html, page, source, wanted).read(title)


class _Surveyor:
    def __init__(self, html: str, page: str, source: str, wanted: Wanted) -> None:
        self._lines = SourceLines(source)
        self._document = Document(html)
        self._page, self._wanted, self._forms = page, wanted, dict(wanted.forms)
        self._survey = Survey(html)
        self._grids: dict[Element, Grid] = {}
        self._without_dice: set[Element] = set()
        self._lead_ins: dict[Element, RandomTable] = {}
        self._anchors = set(re.findall(r' id="(roll[^"]*)"', html))

    def read(self, title: str) -> Survey:
        blocks = list(Outline(self._document.root, title).blocks())
        printed = [(block, readings) for block in blocks if (readings := self._readings(block))]
        names = distinct_names(printed, self._forms)
        keys: list[tuple[Block, str]] = []
        for (block, readings), own_names in zip(printed, names, strict=True):
            named = [
                replace(reading, table=replace(reading.table, name=name))
                for reading, name in zip(readings, own_names, strict=True)
            ]
            self._lines.note(self._grid(block.element))
            self._survey.likely += [
                Found(one.table, self._page, block.element.line) for one in named if one.likely
            ]
            if rolling := [reading for reading in named if not reading.likely]:
                keys.append((block, self._add(block, rolling)))
        self._survey.targets = link_targets(keys)
        for block in blocks if self._wanted.dice else ():
            self._add_dice(block)
        self._survey.html = self._document.changed()
        return self._survey

    def _readings(self, block: Block) -> list[Reading]:
        element, declared = block.element, block.declared
        if declared is not None and declared.lower() == "no":
            if element.tag != "table":
                self._without_dice.add(element)
            return []
        if element.tag not in ("table", "ol", "ul"):
            if declared is not None:
                what = f"<!-- roll: {declared} --> has no table or list straight after it."
                self._survey.slips.append(
                    Slip(element.line, what, "Move it to the line before one.")
                )
            return []
        if declared == "":
            fix = "Write <!-- roll: 2d6 --> or <!-- roll: no -->."
            self._survey.slips.append(Slip(element.line, "This comment names no dice.", fix))
        if not (self._wanted.tables or declared):
            return []
        grid = self._grid(element)
        try:
            if not grid.is_list:
                return read_table(grid.texts, block.setting, self._forms)
            start = element.get("start")
            first = int(start) if start.isdecimal() else 1
            items = [text for (text,) in grid.texts]
            return read_list(
                items, first if element.tag == "ol" else None, block.setting, self._forms
            )
        except RulepressError as error:
            self._survey.slips.append(Slip(element.line, "This table cannot roll.", str(error)))
            return []

    def _grid(self, element: Element) -> Grid:
        if element not in self._grids:
            self._grids[element] = Grid(element)
        return self._grids[element]

    def _add(self, block: Block, readings: list[Reading]) -> str:
        """Makes one printed table roll, and returns the key of the first table in it."""
        grid = self._grid(block.element)
        name = table_name(block, self._forms) if readings[1:] else readings[0].table.name
        anchor = self._anchor(name)
        known = errata(block.comments)
        found = []
        for number, reading in enumerate(readings, 1):
            key = f"{self._page}#{anchor}" + (f"/{number}" if number > 1 else "")
            table = replace(marking.placed_in_page(reading.table, grid), key=key)
            links = marking.links(reading.table, grid)
            slips, notes = checked(reading, known, grid)
            where = self._page, block.element.line, anchor, name
            found.append(Found(table, *where, links, slips, notes, reading.inferred))
        self._survey.slips += needless(known, readings, name, block.element.line)
        self._survey.tables += found
        self._survey.slips += [slip for one in found for slip in one.slips]
        headers = {one.header_row for one in readings if one.header_row is not None}
        self._without_dice.update(marking.mark_up(self._document, grid, found, headers))
        for paragraph in block.before[:1] if len(found) == 1 else ():
            self._lead_ins[paragraph] = found[0].table
        return found[0].table.key

    def _anchor(self, name: str) -> str:
        stem = f"roll-{heading_id(name)}".rstrip("-")
        choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
        anchor = next(one for one in choices if one not in self._anchors)
        self._anchors.add(anchor)
        return anchor

    def _add_dice(self, block: Block) -> None:
        element = block.element
        if any(one.tag in _NO_DICE_IN or one in self._without_dice for one in element.lineage()):
            return
        if "admonition-title" in element.classes:
            return
        subject = partial(self._subject, block)
        table = self._lead_ins.get(element)
        self._survey.dice += add_buttons(self._document, element, self._forms, subject, table)

    def _subject(self, block: Block, text: Text) -> Subject:
        element = block.element
        heading = without_dice(block.section.heading, self._forms)
        table = next((one for one in element.lineage() if one.tag == "table"), None)
        if table is None or element.tag not in ("td", "th"):
            return subject_in_prose(heading, block, text)
        return subject_in_cell(heading, self._grid(table), element, text)
