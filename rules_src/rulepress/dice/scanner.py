"""A cursor over dice notation, and errors that point at a place in it."""

import re
from string import ascii_lowercase, ascii_uppercase

from rulepress.dice.limits import LARGEST_TOTAL, MOST_CHARACTERS
from rulepress.errors import RulepressError, excerpt
from rulepress.text.numbers import DASHES

NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
LETTER = r"[^\W\d_¼½¾]"
WORD_END = rf"(?!{LETTER})"

_SPELLINGS = DASHES | str.maketrans(f"{ascii_uppercase}×÷", f"{ascii_lowercase}*/")
# An x multiplies unless it is part of a word, such as max or xp.
_TIMES = re.compile(rf"(?:(?<!{LETTER})|(?<=[kd][hl])|(?<=df)|(?<=-[lh]))x(?:{WORD_END}|(?=d))")
_PUNCTUATION = re.compile(r"(?P<list>(?:max|min)\s*\(|\{)|[()}]|,(?!0[0-9]{2})")


class NotationError(RulepressError):
    """Dice that cannot be read. `position` counts characters from 0."""

    def __init__(self, text: str, position: int, advice: str) -> None:
        place = "at the end" if position >= len(text) else f"at character {position + 1}"
        super().__init__(f"{excerpt(text)}, {place}: {advice}" if text.strip() else advice)
        self.position = position


def _plain(text: str) -> str:
    """One spelling for each sign, character for character, so that positions mean the same.

    A comma between the items of a list becomes a semicolon: max(d6,100) has no 6,100 in it.
    """
    plain = text.translate(_SPELLINGS).rstrip()
    if "x" in plain:
        plain = _TIMES.sub("*", plain)
    if "," not in plain:
        return plain
    letters, in_list = list(plain), [False]
    for mark in _PUNCTUATION.finditer(plain):
        if mark["list"] or mark[0] == "(":
            in_list.append(bool(mark["list"]))
        elif mark[0] != ",":
            in_list = in_list[:-1] or [False]
        elif in_list[-1]:
            letters[mark.start()] = ";"
    return "".join(letters)


class Scanner:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise NotationError(
                text, MOST_CHARACTERS, f"dice may be {MOST_CHARACTERS} characters long at most."
            )
        self.text = text
        self.plain = _plain(text)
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
