"""What a book's own ways of writing dice mean, such as `dX+dX` for the higher of two dice."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt

Forms = Mapping[str, str]
"""What the book writes, and the notation that it stands for. N, X, Y and Z stand for numbers."""

BEFORE_DICE = " (...)"
"""Ends a form that counts only where a bracket with dice follows, as in “bite +2 (1d6)”."""

_BLANK = re.compile("[NXYZ]")
# DEX and INT are words, though NWX is not.
_PART = re.compile(r"\b(?=(?:[NXYZ]*[A-MO-W]){2})[A-Z]{3,}\b|\s+|.")
_SIGNED_BLANK = re.compile(r"(?:^|[^\sNXYZ0-9]\s+)\+[NXYZ]\b")
_A_DIE = re.compile(r"(?<![^\W\dNXYZ])[^\W\dNXYZ][NXYZ0-9%]\b|[dD][0-9]")
_NUMBER = re.compile("[0-9]+")


@lru_cache(maxsize=256)
def form_pattern(written: str) -> re.Pattern[str]:
    """Matches a form in either letter case, with or without spaces around its signs."""
    pattern, seen = "", set()
    words = written.removesuffix(BEFORE_DICE).strip()
    for part in _PART.findall(words):
        if part in seen:
            pattern += f"(?P={part})"
        elif _BLANK.fullmatch(part):
            pattern += f"(?P<{part}>[0-9]+)"
            seen.add(part)
        elif part.isspace():
            pattern += r"\s?"
        elif part.isalnum():
            pattern += part
        elif part == "+" and not seen and is_a_bonus_alone(written):
            pattern += r"(?:\+ ?|(?P<minus>[-−–]))"
        else:
            pattern += " ?" * bool(pattern) + re.escape(part) + " ?" * (part in "+-*×/")
    if written.endswith(BEFORE_DICE):
        pattern += r"(?=\s?\([0-9]*[^\W\d][0-9])"
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=256)
def is_a_bonus_alone(written: str) -> bool:
    """Whether it has a signed number and no die, as “+N to hit” has."""
    plain = _PART.sub(lambda part: part[0].lower() if part[0][1:] else part[0], written)
    return bool(_SIGNED_BLANK.search(plain)) and not _A_DIE.search(plain)


def filled(meaning: str, match: re.Match[str]) -> str:
    if match.groupdict().get("minus"):
        bonus = next(filter(_BLANK.fullmatch, match.groupdict()))
        meaning = meaning.replace(bonus, f"-{bonus}").replace("+-", "-")
    return _BLANK.sub(lambda blank: match[blank[0]], meaning)


def form_line(written: str, meaning: str) -> str:
    """A line for [dice_forms], for any numbers if the meaning has the same ones in that order."""
    written, numbers = " ".join(written.split()), _NUMBER.findall(written)
    blanks = "XYZ" if len(numbers) < len("NXYZ") else "NXYZ"
    blanks = (
        "X" * len(numbers) if len(set(numbers)) == 1 else blanks
    )  # d6+d6 says nothing of d20+d4
    if numbers == _NUMBER.findall(meaning) and len(numbers) <= len(blanks):
        written, meaning = (_NUMBER.sub("{}", one).format(*blanks) for one in (written, meaning))
    return f'"{written}" = "{meaning}"'


def meaning_of(text: str, forms: Forms) -> str | None:
    """The notation for text that is wholly one of the book's forms."""
    for written, meaning in forms.items():
        if match := form_pattern(written).fullmatch(text):
            return filled(meaning, match)
    return None


def form_fault(written: str, meaning: str) -> str | None:
    """What is wrong with a form, and its fix."""
    if not re.search(r"[^\sNXYZ0-9]", written):
        return 'A form needs a letter or a sign beside its numbers, as in "dX+dX".'
    if unknown := set(_BLANK.findall(meaning)) - set(_PART.findall(written)):
        return (
            f"{excerpt(meaning)} uses {min(unknown)}, which {excerpt(written)} lacks. "
            "Use the same capitals on both sides."
        )
    try:
        parse(_BLANK.sub("6", meaning))
    except RulepressError as error:
        return f"With 6 for each capital, this is {error}"
    return None
