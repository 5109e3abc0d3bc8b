"""The faults that show only when a whole book has been read."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.prose.mentions import matches
from rulepress.text.numbers import decimal
from rulepress_macros.pages.entries.dataview_lists import query_faults
from rulepress_macros.pages.entries.faults import list_faults
from rulepress_macros.pages.finders.averages import Average
from rulepress_macros.pages.finders.dice_in_text import DiceInText
from rulepress_macros.pages.index import Index

_ENOUGH_TO_TELL = 5


def problems_in(index: Index, rulebook: Path) -> Iterator[Diagnostic]:
    """Those that name no page are in the file `rulebook`."""
    for check in _CHECKS:
        yield from (one if one.file else one.within(rulebook) for one in check(index))


def _idle_forms(index: Index) -> Iterator[Diagnostic]:
    pages = index.pages.values()
    is_careful = any(page.options.careful for page in pages)  # an older book still passes `check`
    for form in next((page.options.forms for page in pages), ()):
        if not any(any(matches(page.text, form)) for page in pages):
            yield Diagnostic(
                f"dice_forms.{form}",
                "No page has this form.",
                "Spell it as the pages do, with N, X, Y or Z for each number, or remove it.",
                Weight.WARNING if is_careful else Weight.NOTE,
            )


def _idle_phrases(index: Index) -> Iterator[Diagnostic]:
    used = {(one.phrase.request or {}).get("phrase") for _, one in index.all(DiceInText)}
    for wording in next((page.options.moves.wordings for page in index.pages.values()), ()):
        if wording.written not in used:
            yield Diagnostic(
                f"phrases.{wording.written}",
                "This phrase rolls on no page.",
                "Spell it as the pages do, with STAT for an attribute’s key or name, or remove it.",
            )


def _wrong_averages(index: Index) -> Iterator[Diagnostic]:
    """A book shows whether it prints averages. If it has few, only a near miss is taken for one."""
    averages = list(index.all(Average))
    right = sum(one.is_right for _, one in averages)
    for page, one in averages:
        if len(averages) < _ENOUGH_TO_TELL:
            is_an_average = abs(one.printed - one.mean) <= 1 + one.mean / 2
        else:
            is_an_average = 2 * right >= len(averages)
        if is_an_average and not (one.is_right or one.erratum):
            yield Diagnostic(
                one.dice.line,
                f"“{one.written}” has dice that average {decimal(one.mean)}.",
                "Correct the number or the dice. To keep both, put "
                f"<!-- erratum {one.printed}: why --> on the line before its paragraph.",
                file=page.file,
            )


_CHECKS: list[Callable[[Index], Iterable[Diagnostic]]] = [
    _idle_forms,
    _idle_phrases,
    _wrong_averages,
    lambda index: list_faults(index.lists, index.public),
    query_faults,
]
