"""What a result asks for in words: dice to roll, and further rolls on a table.

An order is read in one language at a time, since “se” is an if in Italian but not in Spanish.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulepress.prose.die_letters import LETTERS
from rulepress.prose.forms import Forms
from rulepress.prose.mentions import amounts
from rulepress.random_tables.instructions import sentences
from rulepress.random_tables.limits import MOST_AT_ONCE
from rulepress.random_tables.surroundings import Setting
from rulepress.random_tables.table import Cell, Place
from rulepress.text.words import ANY_LANGUAGE, LANGUAGES, NUMBERS, Words, language_of

_VERBS = ("roll", "doubtful_roll", "roll_at_end")
_MULTIPLES = ("once", "twice", "thrice")
_ANY_VERB = re.compile(rf"\b{ANY_LANGUAGE.pattern('reroll', *_VERBS)}\b")
_BARE = Setting()
_DICE = rf"[0-9]*[d{LETTERS}][0-9]+(?: ?[-+−–] ?[0-9]+)?"


class _Order(NamedTuple):
    times: int
    table: str | None = None
    """The name of the table to roll on, if it is not the result's own."""
    once: bool = False
    dice: str = ""
    """Those that say how many times, as they are written."""


def read_cell(
    text: str, place: Place, forms: Forms, letters: str = "", setting: Setting = _BARE
) -> Cell:
    dice = amounts(text, forms, letters, careful=setting.careful)
    if dice and setting.careful:
        condition = _condition(language_of(setting.page))
        dice = tuple(one for one in dice if not condition.search(sentences(text[: one.start])[-1]))
    written = [text[one.start : one.end].lower() for one in dice]
    for order in _orders(text):
        if order.dice and order.dice not in written:
            return Cell(text, place, dice, times=0)  # the reader rolls the count, and so the rest
        rolled = written.index(order.dice) if order.dice else None
        return Cell(text, place, dice, (), order.table is None, order.times, order.once, rolled)
    return Cell(text, place, dice)


def tables_named(text: str) -> list[str]:
    """The Omens of “Roll on the Omens table”, in small letters."""
    return [order.table for order in _orders(text) if order.table]


def _orders(text: str) -> Iterator[_Order]:
    lowered = text.lower()
    for sentence in sentences(lowered) if _ANY_VERB.search(lowered) else ():
        speaking = (words for words in LANGUAGES.values() if _verb(words).search(sentence))
        orders = (_grammar(words).order(sentence, lowered) for words in speaking)
        if order := next(filter(None, orders), None):
            yield order


class _Grammar:
    def __init__(self, words: Words) -> None:
        said = words.pattern
        opening = rf"(?:^|[,;:(–—-] ?|\b{said('then')} )"
        count = rf"(?:{_DICE}|[2-9]|{said(*NUMBERS)})"
        how = rf"(?: (?:{said('again', *_MULTIPLES)}|{said('times', number=count)})\b)*"
        self._words = words
        self._verb_last = re.compile(
            rf" ({said('roll_at_end')})(?=$|[,;:)!.]| \(| {said('then')} )"
        )
        self._last_clause = re.compile(rf"(?:.*[,;:(–—] ?)?(?:.*\b{said('then')} )?")
        self._order = re.compile(
            rf"{opening}(?P<verb>(?P<reroll>{said('reroll')})|{said(*_VERBS)})\b"
            rf"(?P<how>{how})(?P<rest>.*)"
        )
        self._how = re.compile(how)
        self._count = re.compile(rf"\b(?:({said(*_MULTIPLES)})\b|({count}))")
        self._plainly_ends = re.compile(rf"$|[,;:)!.]| ?[(–—-]| {said('goes_on')}\b")
        self._elsewhere = re.compile(
            rf" {said('before_a_table')}(?: |(?<=['’]))(.*?)(?:[ -]{said('table')}\b|[.,;:!()]|$)"
        )
        self._keep = words.finder("keep")
        self._one_of_them = words.finder("highest", "lowest", "better_or_worse")
        self._ignoring = words.finder("ignoring")

    def order(self, sentence: str, whole: str) -> _Order | None:
        if verb := self._verb_last.search(sentence):
            clause = self._last_clause.sub("", sentence[: verb.start()], count=1)
            earlier = sentence[: verb.start() - len(clause)]
            sentence = f"{earlier}{verb[1]} {clause}".rstrip() + sentence[verb.end() :]
        found = self._order.search(sentence)
        if not found or _condition(self._words).search(sentence, 0, found.start("verb")):
            return None
        elsewhere = self._elsewhere.match(found["rest"])
        later = self._how.match(found["rest"], elsewhere.end()) if elsewhere else None
        count = self._count.search(found["how"] + (later[0] if later else ""))
        times, dice = 1, count[0] if count and re.fullmatch(_DICE, count[0]) else ""
        if count and not dice:
            times = self._words.value(count[0], *(_MULTIPLES if count[1] else NUMBERS))
        times = min(times, MOST_AT_ONCE)
        if elsewhere:
            return _Order(times, elsewhere[1], dice=dice)
        repeats = (found["reroll"] or found["how"]) and self._plainly_ends.match(found["rest"])
        if repeats and not (self._keep.search(sentence) and self._one_of_them.search(sentence)):
            return _Order(times, once=bool(self._ignoring.search(whole)), dice=dice)
        return None


_grammar = cache(_Grammar)  # compiled only for the languages that a book has


@cache
def _verb(words: Words) -> re.Pattern[str]:
    return words.finder("reroll", *_VERBS)


@cache
def _condition(words: Words) -> re.Pattern[str]:
    """After these, a roll is something that may happen in play, and no part of the result."""
    return words.finder("conditions")
