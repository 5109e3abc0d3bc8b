"""Finds names in running text: as whole words, in the singular or the plural, the longest first."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Generic, NamedTuple, TypeVar

from rulepress.text.words import ANY_LANGUAGE, Words
from rulepress_macros.pages.anchors import loose

Thing = TypeVar("Thing")

_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*")
_WITHIN_A_NAME = re.compile(r"\s*[-'’&/]?\s*")
_SHORTEST_SINGULAR = 3  # letters, so that “as” is no plural
_folded = lru_cache(maxsize=50_000)(loose)


class Mention(NamedTuple, Generic[Thing]):
    start: int
    end: int
    things: list[Thing]
    """All that have the name."""


@dataclass
class _Branch(Generic[Thing]):
    """The names that begin with certain words."""

    things: list[Thing] = field(default_factory=list)
    onward: dict[str, "_Branch[Thing]"] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)
    """What those names have before the last of those words, such as the comma of “Wolf, dire”."""


class Names(Generic[Thing]):
    def __init__(self, named: Iterable[tuple[str, Thing]], language: Words) -> None:
        self._language = language
        self._root: _Branch[Thing] = _Branch()
        for name, thing in named:
            branch, reached = self._root, 0
            for word in _WORD.finditer(name):
                branch = branch.onward.setdefault(_folded(word[0]), _Branch())
                branch.marks.add(name[reached : word.start()].strip())
                reached = word.end()
            if sum(map(str.isalpha, name)) > 1 and thing not in branch.things:
                branch.things.append(thing)

    def within(self, text: str) -> Iterator[Mention[Thing]]:
        words, at = [*_WORD.finditer(text)], 0
        while at < len(words):
            # A plural follows a figure, even in a book that is too terse to show its language.
            is_counted = at > 0 and words[at - 1][0][-1].isdecimal()
            language = ANY_LANGUAGE if is_counted else self._language
            found = self._from(self._root, words, at, language)
            last, things = max(found, key=lambda one: one[0], default=(at, []))
            if things:
                yield Mention(words[at].start(), words[last].end(), things)
            at = last + 1

    def _from(
        self, branch: _Branch[Thing], words: list[re.Match[str]], at: int, language: Words
    ) -> Iterator[tuple[int, list[Thing]]]:
        """Each name that goes on from here, with its last word. What is spelled so comes first."""
        for form in _singulars(_folded(words[at][0]), language):
            if not (onward := branch.onward.get(form)):
                continue
            if branch is not self._root:
                between = words[at].string[words[at - 1].end() : words[at].start()]
                if not (_WITHIN_A_NAME.fullmatch(between) or between.strip() in onward.marks):
                    continue
            if onward.things:
                yield at, onward.things
            if at + 1 < len(words):
                yield from self._from(onward, words, at + 1, language)


@lru_cache(maxsize=50_000)
def _singulars(word: str, language: Words) -> tuple[str, ...]:
    """The word itself, then all that it could be the plural of."""
    forms = (
        word.removesuffix(many) + one for one, many in _plurals(language) if word.endswith(many)
    )
    return word, *(form for form in forms if len(form) >= _SHORTEST_SINGULAR)


@cache
def _plurals(language: Words) -> list[tuple[str, str]]:
    """How a singular ends and how its plural does, the least change first."""
    changes = (change.rpartition(">") for change in language["endings"] | language["plurals"])
    pairs = {(loose(one), loose(many)) for one, _, many in changes}
    return sorted(pairs, key=lambda pair: (len("".join(pair)), pair))
