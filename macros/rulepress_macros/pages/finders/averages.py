"""Finds the averages that a page prints beside its dice, as in “11 (2d6+3)”, and their errata."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress.dice.exact import Odds
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.notation import parse
from rulepress.random_tables.table import Span
from rulepress.text.words import ANY_LANGUAGE
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.outline import blocks
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.errata import Erratum, errata
from rulepress_macros.pages.tree import Comment

_said = ANY_LANGUAGE.pattern
_PRINTED = re.compile(
    rf"(?i)(?<![\w/.,+−–-])([0-9]{{1,3}}(?:,[0-9]{{3}})?|[0-9]{{4}})(?: ?{_said('health')})? ?\($"
)
# As in “HD 3 (3d8)”, “STR 12 (3d6)” and “on 5 or 6 (1d6)”.
_NO_AVERAGE = re.compile(
    rf"(?i)\b(?:{_said('before_no_average', 'chance_on')}|[0-9]+ {_said('either')}"
    rf"|(?!{_said('health', 'damage')})(?-i:[A-Z]{{2,3}})):? $"
)


class Average(NamedTuple):
    dice: DiceInText
    written: str
    printed: int
    mean: Fraction
    erratum: Erratum | None = None

    @property
    def is_right(self) -> bool:
        """A half may be rounded either way."""
        return abs(self.printed - self.mean) <= Fraction(1, 2)


def find(page: Page, found: Findings) -> Iterator[Average | Diagnostic]:
    averages = list(filter(None, map(_average, found.of(DiceInText))))
    if not (page.options.careful and averages):
        return
    above = {block.element: block.comments for block in blocks(page, found) if block.comments}
    used: dict[Erratum, int | None] = {}
    known: dict[Erratum, int | None] = {}
    for element, group in groupby(averages, lambda one: one.dice.block.element):
        within = [run.node.text for run in element.runs() if isinstance(run.node, Comment)]
        here = errata(
            [*within, *(one for each in element.lineage() for one in above.get(each, ()))]
        )
        for average in group:
            printed = Span(average.printed, average.printed)
            erratum = next((one for one in here if one.covers(printed)), None)
            if erratum:
                (known if average.is_right else used)[erratum] = average.dice.line
            yield average if average.is_right else average._replace(erratum=erratum)
    for erratum in known.keys() - used.keys():
        what = f"There is an erratum for {erratum.written}, where nothing is wrong."
        yield Diagnostic(known[erratum], what, "Remove the erratum.")


def _average(dice: DiceInText) -> Average | None:
    match = _PRINTED.search(dice.before) if dice.after.startswith(")") else None
    if not match or dice.phrase.request or dice.phrase.doubt:
        return None
    if _NO_AVERAGE.search(dice.before, 0, match.start()) or not (
        mean := _mean(dice.phrase.notation)
    ):
        return None
    return Average(dice, f"{match[0]}{dice.written})", int(match[1].replace(",", "")), mean)


@lru_cache(maxsize=1024)
def _mean(notation: str) -> Fraction | None:
    expression = parse(notation)
    try:
        return None if expression.condition else Odds(expression).mean
    except NoExactOddsError:
        return None
