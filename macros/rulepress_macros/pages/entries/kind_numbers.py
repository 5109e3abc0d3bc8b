"""The number in an italic line, such as a spell's level, and the word that the book has for it."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulepress.entries.entry import Field
from rulepress.entries.numbers import span_in
from rulepress.text.words import ANY_LANGUAGE

_FROM_TO = ANY_LANGUAGE.pattern("from_to", number=r"\d{1,3}")
_FIGURE = rf"(?=\d)(?:{_FROM_TO}|\d+[-–]\d+)|\d{{1,3}}"
# A range, or a number with the ending of an ordinal: 3rd, 3e, “3.”.
_NUMBER = rf"(?<![\w+−/.,-])({_FIGURE})(?:-?[^\W\d]{{1,3}}\b|[.°])?(?![\w/%]|[.,]\d)-?"
_WORD = r"[^\W\d]+"


class Numbered(NamedTuple):
    label: str
    fields: list[Field | None]
    rests: Sequence[str]
    """Each line without its number and the words that go with that."""


def numbered(lines: Sequence[str]) -> Numbered:
    matches = [re.search(_NUMBER, line) for line in lines]
    with_number = [_words(re.sub(_NUMBER, " ", one.string)) for one in matches if one]
    common = common_words(with_number, 0.8)
    beside = Counter(word for one in matches if one for word in _beside(one) if word in common)
    if not beside or 2 * len(with_number) < sum(map(bool, lines)):
        return Numbered("", [None] * len(lines), lines)
    others = [_words(line) for line, match in zip(lines, matches, strict=True) if not match]
    instead = common_words(others, 0.7) - {word.casefold() for one in with_number for word in one}
    fields: list[Field | None] = []
    for line, match in zip(lines, matches, strict=True):
        fields.append(_figure(match[1]) if match else None)
        if not match and (words := [one for one in _words(line) if one.casefold() in instead]):
            fields[-1] = _named(line[line.index(words[0]) : line.rindex(words[-1])] + words[-1])
    label = max(beside, key=lambda word: (len(word) > 2, beside[word], len(word)))
    return Numbered(label.capitalize(), fields, [_rest(line, common | instead) for line in lines])


def common_words(phrases: Sequence[Sequence[str]], share: float) -> set[str]:
    counts = Counter(word for words in phrases for word in {one.casefold() for one in words})
    fewest = share * sum(map(bool, phrases))
    return {word for word, count in counts.items() if count >= fewest}


def _words(text: str) -> list[str]:
    return re.findall(_WORD, text)


def _beside(match: re.Match[str]) -> list[str]:
    line = match.string.casefold()
    return [*_words(line[: match.start()])[-1:], *_words(line[match.end() :])[:1]]


def _figure(text: str) -> Field:
    return Field(text, Fraction(text) if text.isdecimal() else None, (text,), span_in(text))


def _named(phrase: str) -> Field:
    """A cantrip is known to come before the first level. Other words have no number."""
    is_zero = ANY_LANGUAGE.finder("level_zero").search(phrase)
    return Field(phrase.capitalize(), Fraction(0) if is_zero else None, (phrase.capitalize(),))


def _rest(line: str, dropped: set[str]) -> str:
    line = re.sub(r"\b[^\W\d]['’]", "", re.sub(_NUMBER, " ", line, count=1))
    return re.sub(_WORD, lambda word: "" if word[0].casefold() in dropped else word[0], line)
