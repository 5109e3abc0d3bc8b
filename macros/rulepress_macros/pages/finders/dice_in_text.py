"""Finds the dice and attacks that are written in a page's text, and the phrases in doubt."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rulepress.dice.notation import parse
from rulepress.prose.attacks import bonuses, is_attack
from rulepress.prose.codes import ROLL_A, with_capital_d
from rulepress.prose.die_letters import die_letters
from rulepress.prose.mentions import phrases
from rulepress.prose.moves import is_move, move_phrases
from rulepress.prose.phrase import Phrase, first_of_each
from rulepress.random_tables.table import RandomTable
from rulepress.text.words import ANY_LANGUAGE, language_of
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.dice_titles import attack_title, dice_title
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.labels import Subject, owner_heading, subject_in_cell, subject_in_prose
from rulepress_macros.pages.outline import Block, blocks, is_left_alone
from rulepress_macros.pages.page import Page, PageOptions
from rulepress_macros.pages.stat_blocks.rolls import options_for, subject_in_stat_block
from rulepress_macros.pages.tables.found import PrintedTable
from rulepress_macros.pages.tree import HEADINGS, Element, Run

_NO_BUTTON_IN = {*HEADINGS, "a", "button", "caption", "kbd", "label", "summary", "thead"}
_said = ANY_LANGUAGE.pattern
_A_FIGURE = re.compile(r"[0-9%]")
_ROLL = re.compile(rf"(?i)(?:{ROLL_A}|\b{_said('rolls_it')}) $")
_COUNTS_SOMETHING_ELSE = re.compile(rf"(?i)\)? {_said('counted', 'amounts')}\b")
_IN_ANOTHER_FIELD = re.compile(rf"(?i)\b{_said('health', 'before_no_average')}[\s:0-9(]*$")
_NEIGHBOURHOOD = 80  # characters on each side that a title is made from
_AS_SPACES = str.maketrans("\n\xa0\u2009\u202f", "    ")  # a line may wrap anywhere in a phrase
_MOST_DAMAGE = 6
_grid_of = lru_cache(maxsize=1)(Grid)


class Piece(NamedTuple):
    """Part of the text of a run. A phrase has several if only some of it is bold."""

    run: Run
    start: int
    end: int


class DiceInText(NamedTuple):
    phrase: Phrase
    block: Block
    pieces: tuple[Piece, ...]
    line: int | None
    before: str
    written: str
    after: str
    subject: Subject = ()
    title: str = ""
    table: str = ""
    """The key of the table that it leads in to, which it rolls instead."""
    damage: tuple["DiceInText", ...] = ()
    """The dice that follow an attack."""


def find(page: Page, found: Findings) -> Iterator[DiceInText]:
    """Python-Markdown keeps no lines, so its phrases are looked for in the page's order."""
    line, reached = 1, 0
    for dice in _in_page(page, found):
        if dice.line or (place := page.authored.find(dice.written, reached)) < 0:
            yield dice
        else:
            line, reached = line + page.authored.count("\n", reached, place), place + 1
            yield dice._replace(line=line)


def _in_page(page: Page, found: Findings) -> Iterator[DiceInText]:
    if not (page.options.dice or page.options.moves.wordings):
        return
    printed = found.of(PrintedTable)
    lead_ins = {one.lead_in: one.tables[0].table for one in printed if len(one.tables) == 1}
    excused = {row for one in printed for row in one.headers}
    excused |= {cell for one in found.of(ClassTable) for cell in one.rolled_cells()}
    letters = die_letters(page.text, "".join(one.letters for one in printed))
    letters = with_capital_d(page.text, letters) if page.options.careful else letters
    for block in blocks(page, found):
        element = block.element
        if (block.declared or "").lower() == "no" and element.tag != "table":
            excused.add(element)
        if "admonition-title" not in element.classes:
            placed = _in_block(options_for(block, page.options), block, letters, excused)
            leading = (_leading_in(one, lead_ins.get(element)) for one in placed)
            yield from _with_damage([_titled(page, one) for one in leading])


def _phrases(text: str, options: PageOptions, letters: str) -> list[Phrase]:
    forms, careful = options.forms, options.careful
    found = move_phrases(text, options.moves)
    if options.dice and (forms or _A_FIGURE.search(text)):
        found += bonuses(text, forms, careful=careful)
        found += phrases(text, forms, letters, careful=careful)
    return first_of_each(found)


def _in_block(
    options: PageOptions, block: Block, letters: str, excused: set[Element]
) -> Iterator[DiceInText]:
    runs = list(block.element.runs(inline=True))
    texts = [run.spoken for run in runs]
    text = "".join(texts)
    found = _phrases(text.translate(_AS_SPACES), options, letters)
    starts = [0, *accumulate(map(len, texts))] if found else []
    line, counted_to = _first_line(block) if found else None, 0
    for phrase in found:
        start, end = phrase.start, phrase.end
        line, counted_to = line and line + text.count("\n", counted_to, start), start
        pieces = tuple(
            Piece(runs[at], max(0, start - starts[at]), min(end, starts[at + 1]) - starts[at])
            for at in range(bisect_right(starts, start) - 1, bisect_left(starts, end))
            if texts[at]
        )
        if all(_may_be_a_button(piece.run, excused) for piece in pieces):
            before = text[max(0, start - _NEIGHBOURHOOD) : start]
            after = text[end : end + _NEIGHBOURHOOD]
            written = text[start:end].replace("\n", " ")
            yield DiceInText(phrase, block, pieces, line, before, written, after)


def _first_line(block: Block) -> int | None:
    return next(filter(None, (one.line for one in block.element.lineage())), None)


def _may_be_a_button(run: Run, excused: set[Element]) -> bool:
    return isinstance(run.node, str) and not any(
        one.tag in _NO_BUTTON_IN or one in excused or is_left_alone(one) or one.is_unread
        for one in run.parent.lineage()
    )


def _leading_in(dice: DiceInText, table: RandomTable | None) -> DiceInText:
    phrase = dice.phrase
    if not (table and _ROLL.search(dice.before)) or phrase.request or not phrase.notation:
        return dice
    if parse(phrase.notation).root != table.expression.root:
        return dice
    # The table has settled what its dice mean.
    return dice._replace(table=table.key, phrase=phrase._replace(doubt=None))


def _titled(page: Page, dice: DiceInText) -> DiceInText:
    if page.options.reference and (subject := subject_in_stat_block(dice.block)):
        return dice._replace(subject=subject, title=": ".join(subject))
    words, subject = language_of(page.text), _subject(page, dice.block, dice.pieces[0].run)
    if is_attack(dice.phrase):
        title = attack_title(words, subject, dice.before) or dice.written
    elif is_move(dice.phrase):
        title = ": ".join([name for name in subject if name][-2:]) or dice.written
    else:
        title = dice_title(words, subject, dice.before, dice.written, dice.after)
    return dice._replace(subject=subject, title=title)


def _subject(page: Page, block: Block, run: Run) -> Subject:
    element = block.element
    heading = owner_heading(block.section, page.options.forms)
    table = next((one for one in element.lineage() if one.tag == "table"), None)
    if table is None or element.tag not in ("td", "th"):
        return subject_in_prose(heading, block, run)
    return subject_in_cell(heading, _grid_of(table), element, run)


def _with_damage(found: list[DiceInText]) -> list[DiceInText]:
    """Each attack takes the dice that follow it under the same label, up to the next attack."""
    place = None
    for at, dice in enumerate(found):
        if is_attack(dice.phrase):
            place = at
        elif place is not None and dice.subject == found[place].subject and _is_damage(dice):
            attack = found[place]
            found[at] = damage = dice._replace(title=attack.title)
            found[place] = attack._replace(damage=(*attack.damage, damage)[:_MOST_DAMAGE])
    return found


def _is_damage(dice: DiceInText) -> bool:
    return not (
        dice.phrase.request
        or dice.phrase.doubt
        or parse(dice.phrase.notation).condition
        or _COUNTS_SOMETHING_ELSE.match(dice.after)
        or _IN_ANOTHER_FIELD.search(dice.before)
    )
