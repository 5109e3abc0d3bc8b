"""How well some dice fit the numbers that a table prints."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse_plain
from rulepress.errors import RulepressError
from rulepress.random_tables.layouts import Layout
from rulepress.random_tables.spans import with_zero_as
from rulepress.random_tables.table import Span

_MARKED_ZERO = re.compile(r"1?d(10+)")


@lru_cache(maxsize=256)
def totals_of(dice: str) -> list[int]:
    return list(Odds(parse_plain(dice)).distribution)


def has_odds(dice: str) -> bool:
    try:
        return len(totals_of(dice)) > 1
    except RulepressError:
        return False


def spans_on(layout: Layout, dice: str) -> list[tuple[Span, ...]]:
    """Each row's totals, with 0 and 00 as the top of a d10 or d100 that has no other row for it."""
    spans = [entry.spans for entry in layout.entries]
    if die := _MARKED_ZERO.fullmatch(dice):
        top = int(die[1])
        if not any(span.holds(top) and span.low for row in spans for span in row):
            return [tuple(one for span in row for one in with_zero_as(top, span)) for row in spans]
    return spans


def has_the_ends_of(dice: str, layout: Layout) -> bool:
    spans = [span for row in spans_on(layout, dice) for span in row]
    ends = [end for span in spans for end in span.ends]
    least, *_, most = totals_of(dice)
    open_below = any(span.low is None for span in spans) and least <= min(ends) < most
    open_above = any(span.high is None for span in spans) and least < max(ends) <= most
    return (min(ends) == least or open_below) and (max(ends) == most or open_above)


def fit(layout: Layout, dice: str, *, modified: bool = False) -> float:
    """The lesser of two shares: of the totals that have a row, and of the rows within reach."""
    rows, totals = spans_on(layout, dice), totals_of(dice)
    reached = [{total for span in row for total in _within(span, totals)} for row in rows]
    with_a_row = len(set().union(*reached)) / len(totals)
    return with_a_row if modified else min(with_a_row, sum(map(bool, reached)) / len(rows))


def is_a_misfit(layout: Layout, dice: str) -> bool:
    """Whether most rows or most totals are astray, which is more than a slip."""
    spans = (span for entry in layout.entries for span in entry.spans)
    expects_a_modifier = any(None in span for span in spans)
    return fit(layout, dice, modified=expects_a_modifier) < 1 / 2


def _within(span: Span, totals: list[int]) -> list[int]:
    start = None if span.low is None else bisect_left(totals, span.low)
    stop = None if span.high is None else bisect_right(totals, span.high)
    return totals[start:stop]
