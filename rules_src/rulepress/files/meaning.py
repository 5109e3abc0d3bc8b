"""Checks that types alone cannot make, on the rulebook's settings and mechanics."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulepress.characters.records import RESERVED_KEYS
from rulepress.diagnostics import Diagnostic
from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse_plain
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.mechanics.mechanic import Mechanic
from rulepress.prose.forms import form_fault
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import MOST_SCORES, NOT_ROLLED, ScoreRange

MOST_TOTALS = 1_000


def rulebook_faults(book: Rulebook) -> Iterator[Diagnostic]:
    for key, name in book.attributes.items():
        if key in RESERVED_KEYS or not re.fullmatch(r"[a-z][a-z0-9_]*", key):
            yield Diagnostic(
                f"attributes.{key}",
                "This key goes into links.",
                f"Use small letters a to z, and none of {', '.join(RESERVED_KEYS)}.",
            )
        if not name.strip():
            yield Diagnostic(f"attributes.{key}", "Give the attribute a name.")
    yield from _range_faults("scores", book.scores)
    if book.scores.dice.lower() != NOT_ROLLED:
        yield from dice_faults("scores.dice", book.scores.dice)
    yield from dice_faults("fight.order", book.fight.order)
    for written, meaning in book.dice_forms.items():
        if advice := form_fault(written, meaning):
            yield Diagnostic(f"dice_forms.{written}", advice)
    yield from key_faults("lookups", book.lookups)
    for key, lookup in book.lookups.items():
        yield from within(f"lookups.{key}", lookup.faults())
    yield from key_faults("lists", book.lists)
    for key, declared in book.lists.items():
        if not (declared.from_ or declared.labels or declared.tag):
            fix = 'Add from = ["a folder or page"], labels = ["a field"] or tag = "a tag".'
            yield Diagnostic(f"lists.{key}", "This does not say which entries it holds.", fix)
    yield from key_faults("mechanics", book.mechanics)
    for key, mechanic in book.mechanics.items():
        yield from within(f"mechanics.{key}", _mechanic_faults(book, mechanic))


def rulebook_doubts(book: Rulebook) -> Iterator[Diagnostic]:
    """What an earlier release let pass: it warns, and the book still builds."""
    scores = book.scores
    if scores.dice.lower() != NOT_ROLLED and not scores.are_rolled:
        yield Diagnostic(
            "scores.dice",
            f"{scores.dice} can roll outside {scores.lowest} to {scores.highest}, so readers "
            "cannot roll their scores.",
            f'Give dice that fit, or write dice = "{NOT_ROLLED}".',
        )


def within(table: str, faults: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    return (replace(one, at=f"{table}.{one.at}" if one.at else table) for one in faults)


def lookup_faults(book: Rulebook, key: str | None, scores: ScoreRange) -> Iterator[Diagnostic]:
    """A lookup that is named must have a row for every score that it can be given."""
    if key is None:
        return
    if key not in book.lookups:
        yield Diagnostic(
            "lookup", f"There is no lookup {excerpt(key)}.", suggestion(key, book.lookups)
        )
    elif not any(book.lookups[key].faults()) and (
        missing := book.lookups[key].missing(scores.every)
    ):
        yield Diagnostic(
            "lookup", f"lookups.{key} has no row for a score of {missing[0]}.", "Add one."
        )


def key_faults(table: str, keys: Iterable[str]) -> Iterator[Diagnostic]:
    for key in keys:
        if not re.fullmatch(r"[\w-]+", key):
            yield Diagnostic(
                f"{table}.{key}", "A key may have only letters, digits, _ and -.", "Rename it."
            )


def dice_faults(key: str, notation: str | None) -> Iterator[Diagnostic]:
    if notation is None:
        return
    try:
        if len(Odds(parse_plain(notation)).distribution) > MOST_TOTALS:
            yield Diagnostic(
                key, f"A rule's dice may have {MOST_TOTALS:,} totals at most.", "Use smaller dice."
            )
    except RulepressError as error:
        yield Diagnostic(key, str(error))


def _range_faults(key: str, scores: ScoreRange) -> Iterator[Diagnostic]:
    if not 1 <= len(scores.every) <= MOST_SCORES:
        yield Diagnostic(
            key, f"Set lowest and highest so that there are 1 to {MOST_SCORES} scores."
        )


def _mechanic_faults(book: Rulebook, mechanic: Mechanic) -> Iterator[Diagnostic]:
    notations = mechanic.notations().items()
    faults = [fault for key, notation in notations for fault in dice_faults(key, notation)]
    yield from faults or mechanic.faults()
    yield from _range_faults("scores", mechanic.scores) if mechanic.scores else ()
    yield from lookup_faults(book, mechanic.lookup, mechanic.scores or book.scores)
