"""Where the faces of a roll come from. Random, typed and test dice share one path."""

import re
from collections.abc import Callable, Iterable
from random import SystemRandom

from rulepress.errors import RulepressError, excerpt
from rulepress.text.numbers import counted

DiceSource = Callable[[int, int], list[int]]
"""Given a number of dice and their sides, returns the faces."""

_RANDOM = SystemRandom()


def random_dice(count: int, sides: int) -> list[int]:
    return [_RANDOM.randint(1, sides) for _ in range(count)]


class MoreDiceNeededError(RulepressError):
    """Typed dice ran out. The message asks for the next ones."""


class TypedDice:
    """Faces that someone rolled on a table, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    @classmethod
    def from_text(cls, text: str) -> "TypedDice":
        words = [word for word in re.split(r"[\s,;.+]+", text) if word]
        for word in words:
            if not re.fullmatch(r"[0-9]{1,4}", word):
                raise RulepressError(f"{excerpt(word)} is not a face. Type numbers, such as 3 5 6.")
        return cls(100 if word == "00" else int(word) for word in words)

    def __call__(self, count: int, sides: int) -> list[int]:
        self._split_run(count, sides)
        faces = self._faces[self._used : self._used + count]
        for face in faces:
            if not 1 <= face <= sides:
                raise RulepressError(
                    f"A d{sides} cannot show {face}. "
                    "Type each die, with a space or a point between."
                )
        if missing := count - len(faces):
            raise MoreDiceNeededError(
                f"Roll {missing}d{sides} more, and type them after the others."
                if self._faces
                else (
                    f"Roll {missing}d{sides} and type what "
                    f"{'they show' if count > 1 else 'it shows'}."
                )
            )
        self._used += count
        return faces

    def _split_run(self, count: int, sides: int) -> None:
        """456 is three dice, since it cannot be their total. Some keypads have no space."""
        for run in self._faces[self._used : self._used + 1]:
            if sides < 10 and run > count * sides and len(str(run)) == count:
                self._faces[self._used : self._used + 1] = map(int, str(run))

    def require_all_used(self) -> None:
        if self._used < len(self._faces):
            raise RulepressError(
                f"This roll takes {counted(self._used, 'die', 'dice')}, "
                f"but you typed {len(self._faces)}."
            )
