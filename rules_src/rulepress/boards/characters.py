"""A stored character's hit points, which a fight shows and its own record keeps."""

from typing import NamedTuple

from rulepress.characters.character import Character
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Track, maximum_key


class Health(NamedTuple):
    key: str
    maximum_key: str | None
    """None where the book sets the maximum."""
    hit_points: int | None
    maximum: int | None


def health_of(book: Rulebook, character: Character) -> Health | None:
    """None if its sheet has no track for damage to come off."""
    key = book.fight.track or HIT_POINTS
    if not isinstance(track := character.fields.get(key), Track):
        return None
    typed_in = maximum_key(key) if track.maximum is None else None
    return Health(key, typed_in, character.current(key), character.maximum(key))
