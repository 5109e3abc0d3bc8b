"""One or two whole stat blocks, which are too few to be known by the labels that they share."""

from collections.abc import Sequence
from dataclasses import replace

from rulepress.entries.declaration import ListDeclaration
from rulepress.text.words import Words
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import Guess, declarations
from rulepress_macros.pages.entries.guessing.families import FEWEST, Family, shared_labels
from rulepress_macros.pages.entries.hit_point_fields import by_labels
from rulepress_macros.pages.entries.shapes.fields import KIND

_FEWEST_FIELDS = 5


def few_creatures(candidates: Sequence[FoundEntry], language: Words) -> list[ListDeclaration]:
    """A line with its kind, and dice for its hit points, tell a creature from a character."""
    creatures = [
        one
        for one in candidates
        if KIND in one.entry.fields
        and len(one.entry.fields) >= _FEWEST_FIELDS
        and (health := by_labels(one, language))
        and health.dice
    ]
    if not 0 < len(creatures) < FEWEST:
        return []
    guess = Guess("", Family(creatures, shared_labels(creatures)))
    return [replace(one, name="Creatures") for one in declarations([guess], candidates)]
