"""Which dice a column of numbers is for: those that are declared, named nearby, or that fit."""

import re

from rulepress.prose.forms import Forms, meaning_of
from rulepress.random_tables import surroundings
from rulepress.random_tables.dice_fit import fit, has_odds, has_the_ends_of, totals_of
from rulepress.random_tables.instructions import KEEPS, with_dice
from rulepress.random_tables.layouts import Layout
from rulepress.random_tables.limits import MOST_ROWS
from rulepress.random_tables.spans import are_percentile
from rulepress.random_tables.surroundings import Clue, Setting

USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6", "2d4", "d66", "d666")
_TWO_DIGITS = {"d44": "d4*10+d4", "d88": "d8*10+d8"}
_AND_A_MODIFIER = re.compile(r"(?i)\s*\+\s*(?!d[0-9%]|max|min)[^\W\d][\w ]*$")
_LOOSE_FIT = 0.7


def find_clue(layout: Layout, setting: Setting, forms: Forms, *, alone: bool) -> Clue | None:
    heading = layout.heading
    own = [layout.dice] if layout.dice else surroundings.dice_in_label(heading, forms)
    if setting.declared and (alone or not own):
        return declared(setting, forms)
    if surroundings.is_for_something_else(heading):
        return None
    own += [_TWO_DIGITS[dice] for dice in own if dice in _TWO_DIGITS]
    if own := [dice for dice in own if has_odds(dice)]:
        best = max(own, key=lambda dice: fit(layout, dice))
        is_sure = fit(layout, best) or not surroundings.without_dice(heading, forms)
        told = as_told(layout, best, setting, forms)
        return told or (Clue(best, heading, True) if is_sure else None)
    if are_percentile([entry.number.text for entry in layout.entries]):
        return as_told(layout, "d100", setting, forms) or Clue("d100", heading, True)
    if not _may_be_totals(layout):
        return None
    labels = [*layout.titles, *layout.columns[:1]]
    nearby = [clue for clue in surroundings.clues(setting, labels, forms) if has_odds(clue.dice)]
    for clue in nearby:
        if has_the_ends_of(clue.dice, layout):
            return as_told(layout, clue.dice, setting, forms) or _plainest(clue, nearby)
    for clue in nearby:
        modified = surroundings.is_modified(heading, clue.text)
        if clue.direct and fit(layout, clue.dice, modified=modified) >= _LOOSE_FIT:
            return clue
    return None


def declared(setting: Setting, forms: Forms) -> Clue:
    written = _AND_A_MODIFIER.sub("", setting.declared)
    dice = surroundings.usual_spelling(meaning_of(written, forms) or written)
    totals_of(dice)  # refuses what is not plain dice with exact odds
    return Clue(dice, setting.declared, True)


def likely_dice(layout: Layout) -> str | None:
    if not _may_be_totals(layout) or len(layout.entries) > MOST_ROWS:
        return None
    highest = max(end for entry in layout.entries for span in entry.spans for end in span.ends)
    unusual = [f"d{highest}"] if layout.heading and highest > 1 else []
    if dice := usual_dice(layout, *unusual):
        return dice
    is_rolled = unusual and surroundings.says_roll(layout.heading) and has_odds(unusual[0])
    return unusual[0] if is_rolled else None


def usual_dice(layout: Layout, *others: str) -> str | None:
    """The first of the usual dice, or of `others`, that its rows fit."""
    for dice in filter(has_odds, (*USUAL_DICE, *others)):
        if has_the_ends_of(dice, layout) and fit(layout, dice) >= _LOOSE_FIT:
            return dice
    return None


def _may_be_totals(layout: Layout) -> bool:
    return layout.is_one_of_several or surroundings.is_for_a_roll(layout.heading)


def as_told(layout: Layout, dice: str, setting: Setting, forms: Forms) -> Clue | None:
    """“Roll 2d6 and use the lowest” or “two d6” may stand above a header that says only d6."""
    lead_in = Setting(before=tuple(with_dice(one, dice) for one in setting.before[:1]))
    told = [clue for clue in surroundings.clues(lead_in, [], forms) if has_odds(clue.dice)]
    for clue in told:
        if KEEPS.search(clue.dice) and totals_of(clue.dice) == totals_of(dice):
            return _plainest(clue, told)
        is_exact = has_the_ends_of(clue.dice, layout) and fit(layout, clue.dice) == 1
        if clue.direct and is_exact and fit(layout, dice) < 1:
            return clue
    return None


def _plainest(clue: Clue, others: list[Clue]) -> Clue:
    """In “Roll d6. At night, roll 2d6 and take the lower”, the second is only an exception."""
    if not KEEPS.search(clue.dice):
        return clue
    rivals = (one for one in others if one.text == clue.text and not KEEPS.search(one.dice))
    return next(
        (
            one
            for one in rivals
            if totals_of(one.dice) == totals_of(clue.dice)
            and surroundings.is_ordered(one.dice, one.text)
        ),
        clue,
    )
