"""The errors that a user is meant to read."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

Found = TypeVar("Found")


class RulepressError(ValueError):
    """Bad input. The message says where it is and how to fix it."""


def excerpt(value: object, length: int = 60) -> str:
    """Quote what someone typed, short enough for a message."""
    text = str(value)
    return f"“{text if len(text) <= length else text[:length] + '…'}”"


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    folded = {choice.casefold(): choice for choice in known}
    matches = get_close_matches(name.casefold(), folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str]) -> str:
    choices = list(known)
    if match := nearest(name, choices):
        return f"Did you mean “{match}”?"
    return f"Use one of: {', '.join(choices[:30])}." if choices else "None is defined."


def find(what: str, name: object, known: Mapping[str, Found]) -> Found:
    """Look a name up in any letter case, or say what was probably meant."""
    if isinstance(name, str) and name in known:
        return known[name]
    for key, value in known.items():
        if key.casefold() == str(name).casefold():
            return value
    raise RulepressError(f"There is no {what} {excerpt(name)}. {suggestion(str(name), known)}")
