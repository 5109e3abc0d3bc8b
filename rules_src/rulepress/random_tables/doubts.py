"""Why something that looks like a random table is offered to its author, and does not roll."""

import re
from collections.abc import Sequence

from rulepress.errors import excerpt
from rulepress.random_tables import surroundings
from rulepress.random_tables.instructions import is_an_order
from rulepress.random_tables.layouts import Layout
from rulepress.random_tables.surroundings import Setting
from rulepress.text.words import ANY_LANGUAGE

NO_DICE = "It names no dice."
STEPS = "Its rows may be steps to follow in turn."
ODDS = "Its rows may be the chances with so many dice."
_DICE = ANY_LANGUAGE.finder("several_dice")
_ROUND_SHARE = re.compile(r"[0-9]*[05] ?%")
_IN_ORDER = ANY_LANGUAGE.finder("in_order")
_TABLE = ANY_LANGUAGE.finder("table")
_ABOUT_ROLLING = ANY_LANGUAGE.finder("about_rolling")
_A_CHANCE = re.compile(r"[~≈<>]? ?(?:[0-9.,]+ ?%|[0-9]+/[0-9]+|0?[.,][0-9]+)")
_SHORT_DICE = (4, 6, 8)
_LONG_DICE = (10, 12)
_TOO_MANY_FOR_STEPS = 20
_WORDS_IN_A_NAME = 4


def unclear_words(sentence: str, dice: str) -> str:
    example = f"2{dice.removeprefix('1')}" if re.fullmatch("1?d[0-9]+", dice) else "2d6"
    return (
        f"The words “{sentence}” were not understood. If they mean other dice, name those: "
        f"{example}kh1 is the higher of two, and {example}kl1 the lower."
    )


def misfit(dice: str) -> str:
    return f"Its rows do not fit {dice}. Correct the rows or the dice."


def unread_row(text: str) -> str:
    return f"{excerpt(text)} is no total or range. Correct it first, as in 3 or 3-5."


def are_steps(layout: Layout, words: str) -> bool:
    """Whether rows that merely count may be for reading in turn, whatever dice `words` mention."""
    column = "".join(layout.columns[:1])
    if not _counts(layout) or _TABLE.search(words):
        return False
    if not is_an_order(words):
        return any(map(_IN_ORDER.search, [words, column]))
    # An order wins, unless it is for something else: “Roll d6 for initiative” over the steps.
    is_other = not column or (_IN_ORDER.search(column) and column.lower() not in words.lower())
    return bool(is_other and _IN_ORDER.search(words))


def are_odds(layout: Layout, name: str) -> bool:
    """Under “Dice (d6)”, the numbers say how many are thrown, beside the chance of success."""
    results = [cell.text for entry in layout.entries for cell in entry.results if cell.text]
    is_counted = bool(name) and not surroundings.says_roll(name) and _counts(layout)
    if not (is_counted and results and all(map(_A_CHANCE.fullmatch, results))):
        return False
    return bool(_DICE.search(name)) or not all(map(_ROUND_SHARE.fullmatch, results))


def may_be_results(items: Sequence[str], setting: Setting) -> bool:
    """Of a numbered list that names no die. A short one is more often a list of steps."""
    above = [setting.heading, *setting.before[:1]]
    if any(map(_IN_ORDER.search, above)):
        return False
    if len(items) in _SHORT_DICE:
        are_names = all(len(item.split()) <= _WORDS_IN_A_NAME for item in items)
        return are_names or any(map(_ABOUT_ROLLING.search, above))
    return len(items) in _LONG_DICE or len(items) >= _TOO_MANY_FOR_STEPS


def _counts(layout: Layout) -> bool:
    return all(span.low == span.high for entry in layout.entries for span in entry.spans)
