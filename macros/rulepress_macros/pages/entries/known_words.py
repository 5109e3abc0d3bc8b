"""Ticks for words that a language's file knows, such as sizes: their forms and their order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rulepress.text.words import LANGUAGES

_SCALES = ("sizes", "rarities")
_LONGEST_ENDING = 3


def commonest_forms(values: Iterable[str]) -> dict[str, str]:
    """For each value, the one that stands for it in any case or gender: Großer for großes."""
    commonest: dict[tuple[str, ...], str] = {}
    return {
        value: commonest.setdefault(tuple(map(_stem, value.casefold().split())), value)
        for value, _ in Counter(values).most_common()
    }


def in_natural_order(values: Sequence[str]) -> list[str]:
    """From the least, if most of them are on one scale. Otherwise, none."""
    scales = (words.in_order(key) for words in LANGUAGES.values() for key in _SCALES)
    best = max((_steps(values, scale) for scale in scales), key=len)
    if 2 * len(best) <= len(values):
        return []
    return [*sorted(best, key=lambda one: (best[one], len(one))), *sorted({*values} - {*best})]


def _steps(values: Sequence[str], scale: Sequence[str]) -> dict[str, int]:
    return {
        value: step
        for step, known in enumerate(scale)
        for value in values
        if any(_is_a_form(word, known) for word in value.casefold().split())
    }


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return next((known for known in _INFLECTED if _is_a_form(word, known)), word)


def _is_a_form(word: str, known: str) -> bool:
    pattern = known.casefold().replace("/", "|").replace("*", rf"\w{{,{_LONGEST_ENDING}}}")
    return bool(re.fullmatch(pattern, word))


_INFLECTED = [
    known
    for words in LANGUAGES.values()
    for key in (*_SCALES, "alignments")
    for known in words.in_order(key)
    if "*" in known or "/" in known
]
