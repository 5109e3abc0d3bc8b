"""Checks on the phrases that a book ties to its mechanics."""

from collections.abc import Iterator

from rulepress.diagnostics import Diagnostic
from rulepress.errors import excerpt, suggestion
from rulepress.prose.moves import STAT
from rulepress.rules.rulebook import Rulebook

_LONGEST = 80


def phrase_faults(book: Rulebook) -> Iterator[Diagnostic]:
    for written, key in book.phrases.items():
        place = f"phrases.{written}"
        if key not in (known := [*book.mechanics, *book.rolls]):
            what = f"There is no mechanic or roll with the key {excerpt(key)}."
            yield Diagnostic(place, what, suggestion(key, known))
        if len(written) > _LONGEST or not written.replace(STAT, "").strip():
            yield Diagnostic(
                place,
                f"A phrase needs words or signs of its own, and {_LONGEST} characters at most.",
                f'Write it as the book does, such as "roll +{STAT}".',
            )
        elif written.count(STAT) > 1:
            yield Diagnostic(place, f"A phrase may have {STAT} only once.", "Shorten it.")
