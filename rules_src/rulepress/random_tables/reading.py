"""Deciding whether printed rows are a random table, and for which dice.

A table rolls if its author named dice in it or near it, or says to roll on it and leaves no doubt.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulepress.errors import RulepressError
from rulepress.prose.die_letters import LETTERS, die_letters, letters_in
from rulepress.prose.forms import Forms, meaning_of
from rulepress.random_tables import surroundings
from rulepress.random_tables.dice_fit import fit, has_odds, has_the_ends_of, spans_on, totals_of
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
from rulepress.random_tables.spans import are_percentile, read_spans
from rulepress.random_tables.surroundings import Clue, Setting
from rulepress.random_tables.table import RandomTable, Row
from rulepress.text.numbers import number

_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "2d4", "d66", "d666")
_BEYOND_DOUBT = {dice for dice in _USUAL_DICE if dice.startswith("d")}
_TWO_DIGITS = {"d44": "d4*10+d4", "d88": "d8*10+d8"}
_AND_A_MODIFIER = re.compile(r"(?i)\s*\+\s*(?!d[0-9%]|max|min)[^\W\d][\w ]*$")
_NUMBERED_ITEM = re.compile(
    rf"([0-9][-–—0-9,+ ]*?)(?:[:.)]|\s[-–—=])?\s+(?=[^-–—0-9\s]|[0-9]+(?:d|(?i:[{LETTERS}])[0-9]))"
)
_KEEPS = re.compile(r"[kd][hl]")
_LOOSE_FIT = 0.7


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
    likely: bool = False
    """No dice are named, so it does not roll. The table has those that would fit."""
    letters: str = ""
    """The k of a header's k6, which is evidence for `die_letters` on the rest of the page."""


def read_table(grid: Rows, setting: Setting, forms: Forms) -> list[Reading]:
    """The random tables in rows of cell text: none, one, or several that are printed together."""
    if setting.declared.lower() == "no":
        return []
    found = numbered_cells(grid) or layouts(grid)
    if setting.declared and not found:
        found = [numbered(grid, totals_of(_declared(setting, forms).dice))]
        if len(found[0].entries) < 2:
            raise RulepressError("Give it two rows or more.")
    elif not found and _is_unreadable(grid, forms):
        raise RulepressError("Under its dice, write one total or a range a row, as in 3 or 3-5.")
    readings = []
    for layout in found:
        if reading := _read(layout, setting, forms, alone=len(found) == 1):
            readings.append(reading)
    return readings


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
        totals = totals_of(_declared(setting, forms).dice)
        grid = [[str(total), item] for total, item in zip(in_turn(totals), items, strict=False)]
    elif first is not None:
        grid = [[str(total), item] for total, item in enumerate(items, first)]
    else:
        return []
    # Steps are numbered too, so only a heading or a lead-in counts, and the length must be right.
    sentences = map(surroundings.last_sentence, setting.before[:1])
    lead_in = tuple(one for one in sentences if first is None or surroundings.points_onward(one))
    setting = replace(setting, before=lead_in, openings=(), page="")
    return [
        reading
        for reading in read_table(grid, setting, forms)
        if setting.declared
        or (_is_exact(reading.table) and not (reading.likely or reading.inferred))
    ]


def _read(layout: Layout, setting: Setting, forms: Forms, *, alone: bool) -> Reading | None:
    if _are_targets(layout) and not (
        setting.declared or surroundings.dice_in_label(layout.heading, forms)
    ):
        return None
    clue = _clue(layout, setting, forms, alone=alone)
    if square := tens_and_units(layout):
        # Under one d6, the six columns may as well be six levels of a dungeon.
        has_two = len(surroundings.dice_in_label(layout.heading, forms)) == 2
        square.heading = "d66" if has_two else layout.heading
        if (own := _clue(square, setting, forms, alone=alone)) and own.dice.endswith("d66"):
            layout, clue = square, own
    dice = clue.dice if clue else _likely_dice(layout)
    if dice is None:
        return None
    if len(layout.entries) > MOST_ROWS:
        raise RulepressError(
            f"This table has {number(len(layout.entries))} rows, and {number(MOST_ROWS)} is the "
            "most that can roll. Split it, or put <!-- roll: no --> on the line before it."
        )
    words = (layout.heading, *setting.before[:1], clue.text if clue else "")
    own_letters = letters_in(clue.text) if clue else ""
    letters = die_letters(setting.page, own_letters)
    rows = [
        Row(
            spans,
            entry.number.place,
            tuple(read_cell(*cell, forms, letters) for cell in entry.results),
        )
        for entry, spans in zip(layout.entries, spans_on(layout, dice), strict=True)
    ]
    rows.sort(key=lambda row: row.spans[0].ends[0])
    name = surroundings.without_dice(layout.heading, forms)
    table = RandomTable(
        "" if alone else (layout.columns[0] if surroundings.is_for_a_roll(name) else name),
        dice,
        layout.columns,
        tuple(rows),
        by_column=len(layout.columns) > 1 and surroundings.is_by_column(*words, setting.heading),
    )
    inferred = (
        clue is None
        and dice in _BEYOND_DOUBT
        and fit(layout, dice) == 1
        and surroundings.is_rolled_on(layout.heading, setting)
    )
    return Reading(
        table,
        surroundings.is_modified(*words),
        layout.header_row,
        tuple(layout.unread),
        inferred,
        likely=clue is None and not inferred,
        letters=own_letters,
    )


def _clue(layout: Layout, setting: Setting, forms: Forms, *, alone: bool) -> Clue | None:
    heading = layout.heading
    own = surroundings.dice_in_label(heading, forms)
    if setting.declared and (alone or not own):
        return _declared(setting, forms)
    if surroundings.is_for_something_else(heading):
        return None
    own += [_TWO_DIGITS[dice] for dice in own if dice in _TWO_DIGITS]
    if own := [dice for dice in own if has_odds(dice)]:
        best = max(own, key=lambda dice: fit(layout, dice))
        # "Roll 2d6 and use the lowest" may stand above a header that says only d6.
        for clue in surroundings.clues(Setting(before=setting.before[:1]), [], forms):
            if (
                _KEEPS.search(clue.dice)
                and has_odds(clue.dice)
                and totals_of(clue.dice) == totals_of(best)
            ):
                return clue
        is_sure = fit(layout, best) or not surroundings.without_dice(heading, forms)
        return Clue(best, heading, True) if is_sure else None
    if are_percentile([entry.number.text for entry in layout.entries]):
        return Clue("d100", heading, True)
    if not surroundings.is_for_a_roll(heading):
        return None
    labels = [*layout.titles, *layout.columns[:1]]
    nearby = [clue for clue in surroundings.clues(setting, labels, forms) if has_odds(clue.dice)]
    for clue in nearby:
        if has_the_ends_of(clue.dice, layout):
            return clue
    for clue in nearby:
        modified = surroundings.is_modified(heading, clue.text)
        if clue.direct and fit(layout, clue.dice, modified=modified) >= _LOOSE_FIT:
            return clue
    return None


def _declared(setting: Setting, forms: Forms) -> Clue:
    written = _AND_A_MODIFIER.sub("", setting.declared)
    dice = surroundings.usual_spelling(meaning_of(written, forms) or written)
    totals_of(dice)  # refuses what is not plain dice with exact odds
    return Clue(dice, setting.declared, True)


def _likely_dice(layout: Layout) -> str | None:
    if not surroundings.is_for_a_roll(layout.heading) or len(layout.entries) > MOST_ROWS:
        return None
    highest = max(end for entry in layout.entries for span in entry.spans for end in span.ends)
    unusual = [f"d{highest}"] if layout.heading and highest > 1 else []
    for dice in filter(has_odds, (*_USUAL_DICE, *unusual)):
        if has_the_ends_of(dice, layout) and fit(layout, dice) >= _LOOSE_FIT:
            return dice
    return (
        unusual[0]
        if unusual and surroundings.says_roll(layout.heading) and has_odds(unusual[0])
        else None
    )


def _are_targets(layout: Layout) -> bool:
    """11+, 26+ and 51+ are numbers to beat, of which the reader picks one."""
    spans = [span for entry in layout.entries for span in entry.spans]
    return all(span.high is None for span in spans) or all(span.low is None for span in spans)


def _is_unreadable(grid: Rows, forms: Forms) -> bool:
    """Whether it is headed by dice alone, above what were meant for their totals."""
    heading, *cells = [row[0] for row in grid if row and row[0].strip()] or [""]
    if not surroundings.dice_in_label(heading, forms) or surroundings.without_dice(heading, forms):
        return False
    numbers = [
        cell for cell in cells if cell[0].isdigit() and not surroundings.dice_in_label(cell, forms)
    ]
    return len(numbers) == len(cells) > 1


def _is_exact(table: RandomTable) -> bool:
    least, *_, most = totals_of(table.dice)
    return table.extent == (least, most) or None in table.rows[-1].spans[-1]
