"""Reads one page: finds its random tables and its dice, and marks them up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, count

from rulepress.errors import RulepressError
from rulepress.random_tables.clues import without_dice
from rulepress.random_tables.faults import Fault, faults
from rulepress.random_tables.reading import Reading, read_list, read_table
from rulepress.random_tables.spans import spans_in_words
from rulepress.random_tables.table import RandomTable
from rulepress_macros.pages.anchors import heading_id, loose
from rulepress_macros.pages.rolls import marking
from rulepress_macros.pages.rolls.checking import Erratum, errata
from rulepress_macros.pages.rolls.dice import add_buttons
from rulepress_macros.pages.rolls.document import HEADINGS, Document, Element, Text
from rulepress_macros.pages.rolls.found import Found, Slip, Survey
from rulepress_macros.pages.rolls.grids import Grid
from rulepress_macros.pages.rolls.labels import subject_in_cell, subject_in_prose, table_name
from rulepress_macros.pages.rolls.outline import Block, Outline, Section

_DECLARES = re.compile(r"(?i)<!--+\s*roll\s*:")
_NO_DICE_IN = {*HEADINGS, "summary", "caption", "thead"}
_PAGES_REMEMBERED = 4_096


@dataclass(frozen=True)
class Wanted:
    tables: bool
    dice: bool
    forms: tuple[tuple[str, str], ...] = ()


@lru_cache(maxsize=_PAGES_REMEMBERED)  # a preview reads every page again at each save
def survey(html: str, page: str, title: str, wanted: Wanted) -> Survey:
    """A declared table rolls even where none is looked for."""
    if not (wanted.tables or wanted.dice or _DECLARES.search(html)):
        return Survey(html)
    return _Surveyor(html, page, wanted).read(title)


class _Surveyor:
    def __init__(self, html: str, page: str, wanted: Wanted) -> None:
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
        names = _names([(table_name(block, self._forms), ones) for block, ones in printed])
        keys: list[tuple[Block, str]] = []
        for (block, readings), own_names in zip(printed, names, strict=True):
            named = [
                replace(reading, table=replace(reading.table, name=name))
                for reading, name in zip(readings, own_names, strict=True)
            ]
            self._survey.likely += [self._found(block, one, "") for one in named if one.likely]
            if rolling := [reading for reading in named if not reading.likely]:
                keys.append((block, self._add(block, rolling)))
        self._survey.targets = _targets(keys)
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
        for index, reading in enumerate(readings):
            key = f"{self._page}#{anchor}" + (f"/{index + 1}" if index else "")
            keyed = replace(reading, table=replace(reading.table, key=key))
            found.append(self._found(block, keyed, anchor, known, name))
        every_fault = [fault for reading in readings for fault in faults(reading)] if known else []
        for erratum in known:
            if not any(map(erratum.covers, every_fault)):
                self._survey.slips.append(_needless(erratum, found[0]))
        self._survey.tables += found
        self._survey.slips += [slip for one in found for slip in one.slips]
        self._without_dice.update(
            marking.mark_up(self._document, grid, found, readings[0].header_row)
        )
        for paragraph in block.before[:1] if len(found) == 1 else ():
            self._lead_ins[paragraph] = found[0].table
        return found[0].table.key

    def _anchor(self, name: str) -> str:
        stem = f"roll-{heading_id(name)}".rstrip("-")
        choices = chain([stem], (f"{stem}-{number}" for number in count(2)))
        anchor = next(one for one in choices if one not in self._anchors)
        self._anchors.add(anchor)
        return anchor

    def _found(
        self,
        block: Block,
        reading: Reading,
        anchor: str,
        known: Sequence[Erratum] = (),
        printed_name: str = "",
    ) -> Found:
        grid, table = self._grid(block.element), reading.table
        if reading.likely:
            return Found(table, self._page, block.element.line, anchor, table.name)
        slips, notes = [], []
        for fault in faults(reading):
            if erratum := next((one for one in known if one.covers(fault)), None):
                notes.append(erratum.note or f"This table {fault.what}")
            else:
                slips.append(_slip(table, fault, grid.line(fault.place)))
        links = {
            grid.in_page(cell.place): addresses
            for row in table.rows
            for cell in row.cells
            if (addresses := marking.addresses(grid.cell(cell.place)))
        }
        return Found(
            marking.placed_in_page(table, grid),
            self._page,
            block.element.line,
            anchor,
            printed_name or table.name,
            links,
            tuple(slips),
            tuple(dict.fromkeys(notes)),
            reading.inferred,
        )

    def _add_dice(self, block: Block) -> None:
        element = block.element
        if any(one.tag in _NO_DICE_IN or one in self._without_dice for one in element.lineage()):
            return
        if "admonition-title" in element.classes:
            return
        subject = partial(self._subject, block)
        table = self._lead_ins.get(element)
        self._survey.dice += add_buttons(self._document, element, self._forms, subject, table)

    def _subject(self, block: Block, text: Text) -> str:
        """Whom or what the dice in a block belong to."""
        element = block.element
        heading = without_dice(block.section.heading, self._forms)
        table = next((one for one in element.lineage() if one.tag == "table"), None)
        if table is None or element.tag not in ("td", "th"):
            return subject_in_prose(heading, block, text)
        return subject_in_cell(heading, self._grid(table), element, text)


def _names(printed: list[tuple[str, list[Reading]]]) -> list[list[str]]:
    """A different name for each table: namesakes gain their column's heading, or a number."""
    shared = Counter(name for name, _ in printed)
    used: Counter[str] = Counter()
    names = []
    for name, readings in printed:
        own = []
        for table in (reading.table for reading in readings):
            detail = table.name or (table.columns[0] if shared[name] > 1 else "")
            full = f"{name}: {detail}" if detail and detail != name else name
            used[full.casefold()] += 1
            number = used[full.casefold()]
            own.append(f"{full} {number}" if number > 1 else full)
        names.append(own)
    return names


def _targets(keys: list[tuple[Block, str]]) -> dict[str, str]:
    """A heading stands for the first table under it, or for the only one in its subsections."""
    targets: dict[str, str] = {}
    within: dict[Section, list[str]] = {}
    for block, key in keys:
        for fragment in (key.partition("#")[2], block.element.get("id"), block.section.anchor):
            if fragment:
                targets.setdefault(loose(fragment), key)
        for section in block.section.lineage():
            within.setdefault(section, []).append(key)
    for section, (key, *others) in within.items():
        if section.level > 1 and section.anchor and not others:
            targets.setdefault(loose(section.anchor), key)
    if len(keys) == 1 and keys[0][0].section.level <= 1:
        targets[""] = keys[0][1]  # the page is the table
    return targets


def _slip(table: RandomTable, fault: Fault, line: int | None) -> Slip:
    fix = fault.fix
    if fault.totals:
        totals = spans_in_words([fault.totals]).replace("–", "-")
        fix += f" To keep it, put <!-- erratum {totals}: why --> on the line before the table."
    return Slip(line, f"“{table.name}” {fault.what}", fix)


def _needless(erratum: Erratum, found: Found) -> Slip:
    name = found.table.name
    if not erratum.totals:
        fix = "Write it as <!-- erratum 4: why -->."
        return Slip(found.line, f"The erratum of “{name}” names no totals.", fix)
    what = f"“{name}” has an erratum for {erratum.written}, where nothing is wrong."
    return Slip(found.line, what, "Remove the erratum.")
