"""What an operation did to a character."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rulepress.characters.character import Character
from rulepress.dice.roll import Die
from rulepress.dice.sources import MoreDiceNeededError


@dataclass(frozen=True)
class Change:
    character: Character
    message: str = ""
    dice: tuple[Die, ...] = ()
    workings: dict[str, str] = field(default_factory=dict)
    """How each part that was rolled came out, by its key."""
    shifted: tuple[str, ...] = ()
    """The keys that were moved by an amount, rather than set."""


@contextmanager
def rolling_for(purpose: str) -> Iterator[None]:
    """Has a prompt for real dice say what they are for."""
    try:
        yield
    except MoreDiceNeededError as error:
        raise MoreDiceNeededError(f"For {purpose}: {error}") from None
