"""Words of a book that roll something, or that would if their meaning were sure."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Doubt(NamedTuple):
    what: str
    """A whole sentence."""
    answers: tuple[str, ...] = ()
    """Lines for [dice_forms], one for each thing that it might mean."""
    apart: tuple[str, ...] = ()
    """Dice that can be shown meanwhile, without a total."""


class Phrase(NamedTuple):
    start: int
    end: int
    notation: str
    """With a character's value by name, as in d6+edge, if it needs one."""
    request: Mapping[str, object] | None = None
    """What its button asks of Python, if that is more than plain dice. The title is added."""
    doubt: Doubt | None = None


def first_of_each(phrases: Iterable[Phrase]) -> list[Phrase]:
    """In order. Of two that overlap, the earlier wins, then the longer, then the first given."""
    kept: list[Phrase] = []
    for phrase in sorted(phrases, key=lambda one: (one.start, -one.end)):
        if not kept or phrase.start >= kept[-1].end:
            kept.append(phrase)
    return kept
