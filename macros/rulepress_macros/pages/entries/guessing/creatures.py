"""Whole stat blocks make a list, even if they are too few or too scattered to be guessed as one."""

from collections.abc import Sequence
from dataclasses import replace

from rulepress.entries.declaration import ListDeclaration
from rulepress.text.words import Words
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import Guess, declarations
from rulepress_macros.pages.entries.guessing.families import Family, shared_labels
from rulepress_macros.pages.entries.hit_point_fields import by_labels
from rulepress_macros.pages.entries.members import chosen
from rulepress_macros.pages.entries.shapes.fields import KIND

_FEWEST_FIELDS = 5
_NAME = "Creatures"


def with_creatures(
    guessed: list[ListDeclaration], candidates: Sequence[FoundEntry], language: Words
) -> list[ListDeclaration]:
    """A list of them that has no name but the whole book's is named for what it holds."""
    vague = {"Entries", *(one.entry.name for one in candidates if _is_home(one))}
    named, has_any = [], False
    for guess in guessed:
        entries = chosen(guess, candidates)
        are_creatures = 2 * sum(bool(by_labels(one, language)) for one in entries) > len(entries)
        if are_creatures and not has_any and guess.name in vague:
            guess = replace(guess, name=_NAME)
        named.append(guess)
        has_any |= are_creatures
    return named if has_any else [*named, *_stat_blocks(candidates, language)]


def _is_home(found: FoundEntry) -> bool:
    return found.shape == "page" and found.page in ("index.md", "README.md")


def _stat_blocks(candidates: Sequence[FoundEntry], language: Words) -> list[ListDeclaration]:
    """A line with its kind, and dice for its hit points, tell a creature from a character."""
    creatures = [
        one
        for one in candidates
        if KIND in one.entry.fields
        and len(one.entry.fields) >= _FEWEST_FIELDS
        and (health := by_labels(one, language))
        and health.dice
    ]
    if not creatures:
        return []
    guess = Guess("", Family(creatures, shared_labels(creatures)))
    return [replace(one, name=_NAME) for one in declarations([guess], candidates)]
