"""Some books print the same entries twice. Only one of the printings is a list."""

import posixpath
from collections.abc import Sequence

from rulepress.text.words import Words, language_of
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import Guess

_SHARE_REPEATED = 0.8
_FIELDS_COMPARED = 3
_FEWEST_TRANSLATED = 30  # shorter tables are often as long as each other by chance
_LAST_LATIN_LETTER = "\u024f"


def without_reprints(guesses: Sequence[Guess]) -> list[Guess]:
    """`guesses` are in reading order. Of two tables, that which stands among other lists stays."""
    kept = [one for one in guesses if not any(_is_compiled(one, other) for other in guesses)]
    tables = [one for one in kept if one.shape == "row"]
    kept = [one for one in kept if one.shape != "row"]
    homes = {posixpath.dirname(one.place) for one in kept}
    for table in sorted(tables, key=lambda one: posixpath.dirname(one.place) not in homes):
        if not any(_has_its_names(table, one) or _is_translated(table, one) for one in kept):
            kept.append(table)
    return [one for one in guesses if one in kept]


def _is_compiled(guess: Guess, other: Guess) -> bool:
    """Each entry has a page of its own, and is printed again with all of its initial."""
    if guess.is_of_pages or not other.is_of_pages:
        return False
    ours, theirs = ({*map(_texts, one.family.members)} for one in (guess, other))
    return len(ours & theirs) >= _SHARE_REPEATED * max(len(ours), len(theirs))


def _texts(found: FoundEntry) -> tuple[str, ...]:
    return tuple(field.text for field in found.entry.fields.values())[:_FIELDS_COMPARED]


def _has_its_names(table: Guess, other: Guess) -> bool:
    """As an index has, or another edition's table. Prices for the same beasts share no label."""
    ours, theirs = (
        {one.entry.name.casefold() for one in each.family.members} for each in (table, other)
    )
    labels = {label for one in other.family.members for label in one.entry.fields}
    is_alike = not labels.isdisjoint(table.family.labels)
    return is_alike and len(ours & theirs) >= _SHARE_REPEATED * len(ours)


def _is_translated(table: Guess, other: Guess) -> bool:
    return (
        other.shape == "row"
        and len(table.family.members) == len(other.family.members) >= _FEWEST_TRANSLATED
        and _language(table) != _language(other)
    )


def _language(guess: Guess) -> Words | None:
    """None for another alphabet than the Latin."""
    text = " ".join(text for one in guess.family.members for text in _texts(one))
    is_latin = 2 * sum(letter <= _LAST_LATIN_LETTER for letter in text) > len(text)
    return language_of(text) if is_latin else None
