"""Where the faces of a roll come from. Random, typed and test dice share one path."""

import re
from collections.abc import Callable, Iterable
from random import SystemRandom

from rulepress.errors import RulepressError, excerpt
from rulepress.text.numbers import DASHES, counted

DiceSource = Callable[[int, int], list[int]]
"""Given a number of dice and their sides, returns the faces."""

_RANDOM = SystemRandom()
_WORD = re.compile(r"[+-]1(?![0-9])|[+-]|[^\s,;.+-]+")
_ZEROS = {10: "0", 100: "00"}  # how these dice show their highest face
# A phone's keypad has no signs, so digits can stand for them.
_FUDGE_FACES = {"+": 1, "+1": 1, "1": 1, "0": 0, "-": -1, "-1": -1, "2": -1}
_FUDGE_ADVICE = "Type +, − or 0 for each; on a keypad, 1 is + and 2 is −."


def random_dice(count: int, sides: int) -> list[int]:
    return [_RANDOM.randint(1, sides) for _ in range(count)]


def unsummed_dice(source: DiceSource, count: int, sides: int) -> list[int]:
    """Dice that are never added up, so that a typed 11 can only be two ones."""
    if isinstance(source, TypedDice):
        source.split_run(count, sides)
    return source(count, sides)


def fudge_dice(source: DiceSource, count: int) -> list[int]:
    """Faces of −1, 0 or 1. Any source but a person is asked for three-sided dice."""
    if isinstance(source, TypedDice):
        return source.fudge(count)
    return [face - 2 for face in source(count, 3)]


class MoreDiceNeededError(RulepressError):
    """Typed dice ran out. The message asks for the next ones."""


class TypedDice:
    """Faces that someone rolled on a table, handed out in order. Fudge dice show −1, 0 or 1."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._waiting = [str(face) for face in faces]
        self._used = 0

    @classmethod
    def from_text(cls, text: str) -> "TypedDice":
        dice = cls(())
        dice._waiting = _WORD.findall(text.translate(DASHES))
        return dice

    def __call__(self, count: int, sides: int) -> list[int]:
        self.split_run(count, sides, above=count * sides)
        faces: list[int] = []
        while self._waiting and len(faces) < count:
            if word := self._waiting.pop(0).removeprefix("+"):  # 3 + 5 is two dice
                faces.append(_face(word, sides))
        return self._handed_out(faces, count, f"d{sides}")

    def fudge(self, count: int) -> list[int]:
        faces: list[int] = []
        while self._waiting and len(faces) < count:
            word = self._waiting.pop(0)
            if word in _FUDGE_FACES:
                faces.append(_FUDGE_FACES[word])
            elif set(word) <= _FUDGE_FACES.keys():
                self._waiting[:0] = word
            else:
                raise RulepressError(f"A Fudge die cannot show {excerpt(word)}. {_FUDGE_ADVICE}")
        return self._handed_out(faces, count, "dF", _FUDGE_ADVICE)

    def split_run(self, count: int, sides: int, above: int = 0) -> None:
        """456 is three dice, if it is `above` what might be their total. Keypads lack a space."""
        run = self._waiting[0] if self._waiting else ""
        if sides < 10 and len(run) == count and run.isdecimal() and int(run) > above:
            self._waiting[:1] = run

    def require_all_used(self) -> None:
        if self._waiting:
            raise RulepressError(
                f"This roll takes {counted(self._used, 'die', 'dice')}, "
                f"but you typed {self._used + len(self._waiting)}."
            )

    def _handed_out(self, faces: list[int], count: int, die: str, advice: str = "") -> list[int]:
        self._used += len(faces)
        if not (missing := count - len(faces)):
            return faces
        if self._used:
            request = f"Roll {missing}{die} more."
        else:
            shown = "they show" if count > 1 else "it shows"
            request = f"Roll {missing}{die} and type what {shown}."
        raise MoreDiceNeededError(f"{request} {advice}".rstrip())


def _face(word: str, sides: int) -> int:
    if not re.fullmatch(r"[0-9]{1,4}", word):
        raise RulepressError(f"{excerpt(word)} is not a face. Type numbers, such as 3 5 6.")
    face = sides if word == _ZEROS.get(sides) else int(word)
    if not 1 <= face <= sides:
        raise RulepressError(
            f"A d{sides} cannot show {word}. Type each die, with a space or a point between."
        )
    return face
