"""What a book's own ways of writing dice mean, such as `dX+dX` for the higher of two dice."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt

Forms = Mapping[str, str]
"""What the book writes, and the notation that it stands for. N, X, Y and Z stand for numbers."""

_BLANK = re.compile("[NXYZ]")


@lru_cache(maxsize=256)
def form_pattern(written: str) -> re.Pattern[str]:
    """Matches a form in either letter case, with or without spaces around its signs."""
    pattern, seen = "", set()
    for character in "".join(written.split()):
        if character in seen:
            pattern += f"(?P={character})"
        elif _BLANK.match(character):
            pattern += f"(?P<{character}>[0-9]+)"
            seen.add(character)
        elif character.isalnum():
            pattern += character
        else:
            pattern += f" ?{re.escape(character)}" + " ?" * (character in "+-*×/")
    return re.compile(pattern, re.IGNORECASE)


def filled(meaning: str, match: re.Match[str]) -> str:
    return _BLANK.sub(lambda blank: match[blank[0]], meaning)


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
    if unknown := set(_BLANK.findall(meaning)) - set(written):
        return (
            f"{excerpt(meaning)} uses {min(unknown)}, which {excerpt(written)} lacks. "
            "Use the same capitals on both sides."
        )
    try:
        parse(_BLANK.sub("6", meaning))
    except RulepressError as error:
        return f"With 6 for each capital, this is {error}"
    return None
