"""Deciding whether printed rows are a random table, and for which dice.

A table rolls only if the words that say how were understood, and its rows fit those dice.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulepress.errors import RulepressError
from rulepress.prose.die_letters import LETTERS, die_letters, letters_in
from rulepress.prose.forms import Forms
from rulepress.random_tables import doubts, surroundings
from rulepress.random_tables.dice_choice import (
    USUAL_DICE,
    as_told,
    declared,
    find_clue,
    likely_dice,
    usual_dice,
)
from rulepress.random_tables.dice_fit import fit, has_odds, is_a_misfit, spans_on, totals_of
from rulepress.random_tables.instructions import (
    adds_its_dice,
    is_an_order,
    is_by_column,
    not_understood,
)
from rulepress.random_tables.layouts import (
    Layout,
    Printed,
    Rows,
    in_turn,
    layouts,
    numbered,
    tens_and_units,
)
from rulepress.random_tables.limits import MOST_ROWS
from rulepress.random_tables.numbered_cells import numbered_cells
from rulepress.random_tables.results import read_cell
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.surroundings import Clue, Setting
from rulepress.random_tables.table import RandomTable, Row
from rulepress.random_tables.ticks import with_ticks_named
from rulepress.text.numbers import number

_BEYOND_DOUBT = {dice for dice in USUAL_DICE if dice.startswith("d")}
_PLUS = re.compile(r"(?<![0-9])\+(?=[0-9])")
_NUMBERED_ITEM = re.compile(
    rf"([0-9][-–—0-9,+ ]*?)(?:[:.)]|\s[-–—=])?\s+(?=[^-–—0-9\s]|[0-9]+(?:d|(?i:[{LETTERS}])[0-9]))"
)


@dataclass(frozen=True)
class Reading:
    table: RandomTable
    """Named for what sets it apart from others in the same rows, if anything does."""
    modified: bool = False
    """The book adds something to the dice, so rows beyond their reach are no fault."""
    header_row: int | None = None
    unread: tuple[Printed, ...] = ()
    inferred: bool = False
    """No dice are named, but the page says to roll on it, and its rows fit one common die."""
    doubt: str = ""
    """Why it does not roll, if it does not."""
    letters: str = ""
    """The k of a header's k6, which is evidence for `die_letters` on the rest of the page."""
    instead: str = ""
    """The dice to offer, where its rows do not fit those that it names."""

    @property
    def likely(self) -> bool:
        return bool(self.doubt)


def read_table(grid: Rows, setting: Setting, forms: Forms) -> list[Reading]:
    """The random tables in rows of cell text: none, one, or several that are printed together."""
    if setting.declared.lower() == "no":
        return []
    corner = [text for row in grid[:1] for text in row[:1]]
    lead_in = Setting(before=setting.before[:1])
    nearby = [clue.dice for clue in surroundings.clues(lead_in, corner, forms)]
    grid = _without_plus_signs(
        grid, [*nearby, *surroundings.dice_in_label(setting.declared, forms)]
    )
    careful = setting.careful or bool(setting.declared)
    found = numbered_cells(grid) or layouts(grid, nearby, careful=careful)
    if setting.declared and not found:
        found = [numbered(grid, totals_of(declared(setting, forms).dice))]
        if len(found[0].entries) < 2:
            raise RulepressError("Give it two rows or more.")
    elif not found and _is_unreadable(grid, forms):
        raise RulepressError("Under its dice, write one total or a range a row, as in 3 or 3-5.")
    readings = []
    for layout in found:
        if reading := _read(layout, setting, forms, alone=len(found) == 1):
            readings.append(reading)
    return readings or _mistyped(grid, forms)


def read_list(
    items: Sequence[str], first: int | None, setting: Setting, forms: Forms
) -> list[Reading]:
    """A list that counts from `first`, or one of bullets that each begin with their totals."""
    if setting.declared.lower() == "no":
        return []
    matches = [_NUMBERED_ITEM.match(item) for item in items]
    if first is None and all(match and read_spans(match[1]) for match in matches):
        grid = [[match[1], match.string[match.end() :]] for match in matches if match]
    elif setting.declared and first in (None, 1):
        totals = totals_of(declared(setting, forms).dice)
        grid = [[str(total), item] for total, item in zip(in_turn(totals), items, strict=False)]
    elif first is not None:
        grid = [[str(total), item] for total, item in enumerate(items, first)]
    else:
        return []
    # Steps are numbered too, so only a heading or a lead-in counts, and the length must be right.
    sentences = map(surroundings.last_sentence, setting.before[:1])
    lead_in = tuple(one for one in sentences if first is None or surroundings.points_onward(one))
    readings = read_table(grid, replace(setting, before=lead_in, openings=(), page=""), forms)
    if setting.declared:
        return readings
    for reading in readings:
        if reading.doubt != doubts.NO_DICE and not reading.inferred:
            misfit = "" if _is_exact(reading.table) else doubts.misfit(reading.table.dice)
            return [replace(reading, doubt=reading.doubt or misfit)]
    if first == 1 and len(items) <= MOST_ROWS and doubts.may_be_results(items, setting):
        return [_offer(f"d{len(items)}", doubts.NO_DICE)]
    return [replace(one, inferred=False, doubt=doubts.NO_DICE) for one in readings if first is None]


def _read(layout: Layout, setting: Setting, forms: Forms, *, alone: bool) -> Reading | None:
    if _are_targets(layout) and not (
        setting.declared or surroundings.dice_in_label(layout.heading, forms)
    ):
        return None
    clue = find_clue(layout, setting, forms, alone=alone)
    if square := tens_and_units(layout):
        # Under one d6, the six columns may as well be six levels of a dungeon.
        has_two = len(surroundings.dice_in_label(layout.heading, forms)) == 2
        square.heading = "d66" if has_two else layout.heading
        if (own := find_clue(square, setting, forms, alone=alone)) and own.dice.endswith("d66"):
            layout, clue = square, own
    dice = clue.dice if clue else likely_dice(layout)
    if dice is None:
        return None
    if len(layout.entries) > MOST_ROWS:
        raise RulepressError(
            f"This table has {number(len(layout.entries))} rows, and {number(MOST_ROWS)} is the "
            "most that can roll. Split it, or put <!-- roll: no --> on the line before it."
        )
    words = list(dict.fromkeys([layout.heading, *setting.before[:1], clue.text if clue else ""]))
    modified = surroundings.is_modified(*words)
    inferred = (
        clue is None
        and dice in _BEYOND_DOUBT
        and fit(layout, dice) == 1
        and surroundings.is_rolled_on(layout.heading, setting)
    )
    if clue is None and (told := as_told(layout, dice, setting, forms)):
        dice = told.dice
    doubt, instead = "" if clue or inferred else doubts.NO_DICE, ""
    if setting.careful and not setting.declared:
        lead_in = "".join(setting.before[:1])
        may_overshoot = modified and not adds_its_dice(lead_in)
        if sentence := not_understood(lead_in, dice, setting.page):
            doubt = doubts.unclear_words(sentence, dice)
        elif clue and (other := _something_else(layout, clue, lead_in, forms)):
            doubt = other
        elif clue and not may_overshoot and is_a_misfit(layout, dice):
            doubt, instead = doubts.misfit(dice), usual_dice(layout) or dice
    own_letters = letters_in(clue.text) if clue else ""
    name = surroundings.without_dice(layout.heading, forms)
    table = RandomTable(
        "" if alone else (layout.columns[0] if surroundings.is_for_a_roll(name) else name),
        dice,
        layout.columns,
        _rows(layout, dice, setting, forms, die_letters(setting.page, own_letters)),
        by_column=is_by_column(
            [*words, setting.heading], dice, layout.columns, careful=setting.careful
        ),
    )
    if modified and not doubt and _starts_above_its_dice(table):
        table = replace(table, needs_modifier=True)
    return Reading(
        table,
        modified,
        layout.header_row,
        tuple(layout.unread),
        inferred and not doubt,
        doubt,
        own_letters,
        instead,
    )


def _rows(
    layout: Layout, dice: str, setting: Setting, forms: Forms, letters: str
) -> tuple[Row, ...]:
    read = partial(read_cell, forms=forms, letters=letters, setting=setting)
    rows = (
        Row(spans, entry.number.place, tuple(read(*cell) for cell in entry.results))
        for entry, spans in zip(with_ticks_named(layout), spans_on(layout, dice), strict=True)
    )
    return tuple(sorted(rows, key=lambda row: row.spans[0].ends[0]))


def _something_else(layout: Layout, clue: Clue, lead_in: str, forms: Forms) -> str:
    """What its rows may be, if not results."""
    if surroundings.dice_in_label(layout.heading, forms):
        are_odds = doubts.are_odds(layout, surroundings.without_dice(layout.heading, forms))
        return (
            doubts.ODDS if are_odds and not is_an_order(surroundings.last_sentence(lead_in)) else ""
        )
    are_steps = doubts.are_steps(layout, surroundings.last_sentence(clue.text))
    return doubts.STEPS if are_steps and not surroundings.says_roll(layout.heading) else ""


def _starts_above_its_dice(table: RandomTable) -> bool:
    """So that the dice alone may fall short of its first row."""
    return table.rows[0].spans[0].low is not None and table.extent[0] > totals_of(table.dice)[0]


def _without_plus_signs(grid: Rows, dice: Sequence[str]) -> Rows:
    """A column of +1 and +2 is one of totals only under dice that can fall below zero."""
    if not any(has_odds(one) and totals_of(one)[0] < 0 for one in dice):
        return grid
    return [
        [
            _PLUS.sub("", text) if 0 in (down, across) and down + across else text
            for across, text in enumerate(row)
        ]
        for down, row in enumerate(grid)
    ]


def _offer(dice: str, doubt: str) -> Reading:
    """Of a table or a list whose rows have not been read."""
    return Reading(RandomTable("", dice, ("",), ()), doubt=doubt)


def _under_dice(grid: Rows, forms: Forms) -> tuple[str, list[str]]:
    """The dice that alone head its first column, and the cells below, blank for dice."""
    heading, *cells = [row[0] for row in grid if row and row[0].strip()] or [""]
    dice = surroundings.dice_in_label(heading, forms)
    if not dice or surroundings.without_dice(heading, forms):
        return "", []
    return dice[0], ["" if surroundings.dice_in_label(cell, forms) else cell for cell in cells]


def _is_unreadable(grid: Rows, forms: Forms) -> bool:
    """Whether it is headed by dice alone, above what were meant for their totals."""
    _, cells = _under_dice(grid, forms)
    return len(cells) > 1 and all(cell[:1].isdigit() for cell in cells)


def _mistyped(grid: Rows, forms: Forms) -> list[Reading]:
    """A table that is headed by dice, though too few of its rows could be read."""
    dice, cells = _under_dice(grid, forms)
    figures = [cell for cell in cells if any(map(str.isdigit, cell))]
    unread = [cell for cell in cells if cell and not read_spans(cell)]
    return [_offer(dice, doubts.unread_row(unread[0]))] if figures[1:] and unread else []


def _are_targets(layout: Layout) -> bool:
    """11+, 26+ and 51+ are numbers to beat, of which the reader picks one."""
    spans = [span for entry in layout.entries for span in entry.spans]
    return all(span.high is None for span in spans) or all(span.low is None for span in spans)


def _is_exact(table: RandomTable) -> bool:
    least, *_, most = totals_of(table.dice)
    return table.extent == (least, most) or None in table.rows[-1].spans[-1]
