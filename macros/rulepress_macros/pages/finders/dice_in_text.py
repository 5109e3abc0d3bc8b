"""Finds the dice that are written in a page's text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulepress.dice.notation import parse
from rulepress.prose.die_letters import die_letters
from rulepress.prose.mentions import ROLL_A, mentions
from rulepress.random_tables.surroundings import without_dice
from rulepress.random_tables.table import RandomTable
from rulepress.text.words import ANY_LANGUAGE, language_of
from rulepress_macros.pages.dice_titles import dice_title
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.labels import (
    Subject,
    subject_in_cell,
    subject_in_prose,
)
from rulepress_macros.pages.outline import Block, blocks, is_left_alone
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.found import PrintedTable
from rulepress_macros.pages.tree import HEADINGS, Element, Run

_NO_BUTTON_IN = {*HEADINGS, "a", "button", "caption", "kbd", "label", "summary", "thead"}
_A_FIGURE = re.compile(r"[0-9%]")
_ROLL = re.compile(rf"(?i)(?:{ROLL_A}|\b{ANY_LANGUAGE.pattern('rolls_it')}) $")
_NEIGHBOURHOOD = 80  # characters on each side that a title is made from
_grid_of = lru_cache(maxsize=1)(Grid)


class DiceInText(NamedTuple):
    run: Run
    start: int
    """Within the text of its run."""
    end: int
    notation: str
    title: str
    table: str = ""
    """The key of the table that it leads in to, which it rolls instead."""

    @property
    def written(self) -> str:
        return str(self.run.node)[self.start : self.end]


def find(page: Page, found: Findings) -> Iterator[DiceInText]:
    if not page.options.dice:
        return
    printed = found.of(PrintedTable)
    lead_ins = {one.lead_in: one.tables[0].table for one in printed if len(one.tables) == 1}
    excused = {row for one in printed for row in one.headers}
    letters = die_letters(page.text, "".join(one.letters for one in printed))
    for block in blocks(page, found):
        element = block.element
        if (block.declared or "").lower() == "no" and element.tag != "table":
            excused.add(element)
        if "admonition-title" not in element.classes:
            yield from _in_block(page, block, letters, lead_ins.get(element), excused)


def _in_block(
    page: Page, block: Block, letters: str, table: RandomTable | None, excused: set[Element]
) -> Iterator[DiceInText]:
    runs = list(block.element.runs(inline=True))
    texts = [run.spoken for run in runs]
    line, forms = "".join(texts), page.options.forms
    if not (forms or _A_FIGURE.search(line)):
        return
    found = mentions(line, forms, letters)
    starts, ends = [one.start for one in found], [one.end for one in found]
    offset = 0
    for run, text in zip(runs, texts, strict=True) if found else ():
        start, offset = offset, offset + len(text)
        within = found[bisect_left(starts, start) : bisect_right(ends, offset)]
        if not (within and isinstance(run.node, str) and _may_hold_buttons(run.parent, excused)):
            continue
        subject = _subject(page, block, run)
        for one in within:
            before = line[max(0, one.start - _NEIGHBOURHOOD) : one.start]
            after = line[one.end : one.end + _NEIGHBOURHOOD]
            title = dice_title(
                language_of(page.text), subject, before, line[one.start : one.end], after
            )
            dice = DiceInText(run, one.start - start, one.end - start, one.notation, title)
            if table and _ROLL.search(before) and parse(one.notation).root == table.expression.root:
                dice = dice._replace(table=table.key)
            yield dice


def _may_hold_buttons(element: Element, excused: set[Element]) -> bool:
    return not any(
        one.tag in _NO_BUTTON_IN or one in excused or is_left_alone(one) or one.is_unread
        for one in element.lineage()
    )


def _subject(page: Page, block: Block, run: Run) -> Subject:
    element = block.element
    heading = without_dice(block.section.heading, page.options.forms)
    table = next((one for one in element.lineage() if one.tag == "table"), None)
    if table is None or element.tag not in ("td", "th"):
        return subject_in_prose(heading, block, run)
    return subject_in_cell(heading, _grid_of(table), element, run)
