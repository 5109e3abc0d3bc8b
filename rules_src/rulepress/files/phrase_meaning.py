"""Checks on the phrases that a book ties to its mechanics."""

from collections.abc import Iterator

from rulepress.characters.moves import Move
from rulepress.diagnostics import Diagnostic
from rulepress.errors import excerpt, suggestion
from rulepress.prose.moves import STAT, TARGET, pieces
from rulepress.rules.rulebook import Rulebook

_LONGEST = 80


def phrase_faults(book: Rulebook) -> Iterator[Diagnostic]:
    for written, key in book.phrases.items():
        place = f"phrases.{written}"
        parts = pieces(written)
        if key not in (known := [*book.mechanics, *book.rolls]):
            what = f"There is no mechanic or roll with the key {excerpt(key)}."
            yield Diagnostic(place, what, suggestion(key, known))
        elif TARGET in parts and not any(one.asked for one in Move(book, key).questions()):
            yield Diagnostic(
                place,
                f"{TARGET} stands for a target, and {key} asks for none.",
                f"Give the mechanic the key ask, or leave out {TARGET}.",
            )
        if len(written) > _LONGEST or not set(parts) - {STAT, TARGET}:
            yield Diagnostic(
                place,
                f"A phrase needs words or signs of its own, and {_LONGEST} characters at most.",
                f'Write it as the book does, such as "roll +{STAT}".',
            )
        elif parts.count(STAT) > 1 or parts.count(TARGET) > 1:
            what = f"A phrase may have {STAT} only once, and {TARGET} only once."
            yield Diagnostic(place, what, "Shorten it.")
