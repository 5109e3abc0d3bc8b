"""A cursor over dice notation, and errors that point at a place in it."""

import re

from rulepress.dice.limits import LARGEST_TOTAL, MOST_CHARACTERS
from rulepress.errors import RulepressError, excerpt
from rulepress.text.numbers import DASHES

# One character for one, so that a position means the same before and after.
_SPELLINGS = DASHES | str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×x", "abcdefghijklmnopqrstuvw*yz**")
NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"


class NotationError(RulepressError):
    """Dice that cannot be read. `position` counts characters from 0."""

    def __init__(self, text: str, position: int, advice: str) -> None:
        place = "at the end" if position >= len(text) else f"at character {position + 1}"
        super().__init__(f"{excerpt(text)}, {place}: {advice}" if text.strip() else advice)
        self.position = position


class Scanner:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotationError(
                text, MOST_CHARACTERS, f"dice may be {MOST_CHARACTERS} characters long at most."
            )
        self.text = text
        self.plain = text.translate(_SPELLINGS).rstrip()
        self.position = 0

    @property
    def finished(self) -> bool:
        return self.position == len(self.plain)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.plain, self.position)
        if match:
            self.position = match.end()
        return match

    def number(self, digits: str) -> int:
        value = int(digits.replace(",", ""))
        if value > LARGEST_TOTAL:
            raise self.error(
                f"numbers may be {LARGEST_TOTAL:,} at most.", self.position - len(digits)
            )
        return value

    def error(self, advice: str, position: int | None = None) -> NotationError:
        rest = self.text[self.position if position is None else position :]
        return NotationError(self.text, len(self.text) - len(rest.lstrip()), advice)
