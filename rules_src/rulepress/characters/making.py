"""What a record remembers of its making: whether that is over, and how each part was rolled."""

from collections.abc import Iterable

from rulepress.characters.change import Change
from rulepress.characters.character import Character
from rulepress.history import MOST_APPLIED, Ledger, Record, Step
from rulepress.rules.sheet.fields import Items, Track, maximum_key

MAKING = "_making"
"""True from a character's start in this browser until it is played. It may be rolled afresh."""
ROLLED = "_rolled."
"""Before a part's key, where the record says how that part was rolled."""


def written_by_hand(character: Character, ledger: Ledger) -> set[str]:
    """The scores, notes and choices that the player gave, and no roll."""
    scores = _changed_keys(ledger) & character.scores.keys()
    given = {*filter(character.text, character.values), *scores}
    return {key for key in given if not ledger.fields.get(ROLLED + key)}


def set_by_hand(parts: Iterable[str], record: Record) -> list[str]:
    """The parts that the player changed, and that no roll accounts for."""
    changed = _changed_keys(Ledger.read(record))
    unrolled = (key for key in parts if not record.get(ROLLED + key))
    return [key for key in unrolled if changed & {key, maximum_key(key)}]


def _changed_keys(ledger: Ledger) -> set[str]:
    return {key for step in ledger.steps for key in step.changes}


def is_only_the_roll(ledger: Ledger, step: Step) -> bool:
    """Whether this roll brought the character into being, and nothing else was made of it."""
    is_first = len(ledger.applied) <= MOST_APPLIED and ledger.applied[0] == step.id
    is_roll = any(key.startswith(ROLLED) for key in step.changes)
    return is_first and is_roll and ledger.steps == (step,) and MAKING in ledger.fields


def starts_play(change: Change, key: str) -> bool:
    """Whether a change by hand, to this key, shows that the character is finished."""
    character = change.character
    tracks = (name for name, rule in character.fields.items() if isinstance(rule, Track))
    is_track = any(key in (one, maximum_key(one)) for one in tracks if one not in character.scores)
    return bool(change.shifted) or is_track or key == "xp"


def outdated_workings(change: Change, changed: list[str], record: Record) -> list[str]:
    """The record's workings that no longer tell how their part came to be as it is."""
    character = change.character
    # A wound leaves the roll for hit points true, as one more item leaves the roll for a list.
    replaced = {
        key
        for key in changed
        if key in character.scores
        or not (key in change.shifted or isinstance(character.fields.get(key), Items))
    }
    return [
        ROLLED + key
        for key in (*character.scores, *character.values)
        if record.get(ROLLED + key) and replaced & {key, maximum_key(key)}
    ]
