"""A roll's title in the log, from the words round its dice: “Bog newt: bite” for its 1d4."""

import re
from functools import cache
from itertools import dropwhile, takewhile

from rulepress.text.words import Words
from rulepress_macros.pages.labels import Subject

_MOST_WORDS = 4
_CLAUSE_BREAK = re.compile(r"[,;:.!?()\[\]|•·—–\n]| - ")
_OWNER = re.compile(r"(.*[^\W\d])\W*?(?:\([^()]*|\[|:)\s*$", re.DOTALL)
_BEFORE_A_BONUS = re.compile(r"[\s(:,.—–-]+$")
_COUNT = re.compile(r"^(?:\W|\d+\b|x\b)+", re.IGNORECASE)


def dice_title(words: Words, subject: Subject, before: str, written: str, after: str) -> str:
    """`before` and `after` are the rest of the line that the dice are written in."""
    field = ""
    if match := _in_field(words).match(before):
        field, before = match["field"], before[match.end() :]
    what = _owner(words, before) or _phrase(words, before, written, after) or field
    names = [name for name in subject if name]
    what = what.removeprefix(f"{names[-1]} ") if names else what
    if what and not (names and what.casefold() in names[-1].casefold()):
        names.append(what)
    return ": ".join(names[-2:]) or written


def attack_title(words: Words, subject: Subject, before: str) -> str:
    """“Goblin: Scimitar” from its label, or “Newt: bite” from the words just before its bonus."""
    names = [name for name in subject if name]
    if len(names) < 2:
        clause = _BEFORE_A_BONUS.sub("", before)
        field = _in_field(words).match(clause)
        what = _owner(words, f"{clause[field.end() :] if field else clause}:")
        names += [what] if what and what.casefold() not in "".join(names).casefold() else []
    return ": ".join(names[-2:])


@cache
def _in_field(words: Words) -> re.Pattern[str]:
    return re.compile(rf"(?s).*\b(?P<field>{words.pattern('fields_with_dice')})\b:?")


@cache
def _doer(words: Words) -> re.Pattern[str]:
    deals, either = words.pattern("deals"), words.pattern("either")
    return re.compile(rf"(.*\w) {deals}(?: [\w/+-]*\d[\w/+-]*| {either})*[ /]$")


def _owner(words: Words, before: str) -> str:
    """The bite of “bite (1d4)”, “Bite: 1d4” and “the bite does 1d4”."""
    match = _doer(words).match(before) or _OWNER.match(before)
    clause = _COUNT.sub("", _CLAUSE_BREAK.split(match[1])[-1]).split() if match else []
    joints = words["small_words"] - words["within_names"]
    last = max((at for at, word in enumerate(clause[:-1]) if word.lower() in joints), default=-1)
    name = _from_first_long_word(words, clause[last + 1 :][-_MOST_WORDS:])
    return " ".join(_from_first_long_word(words, name[::-1])[::-1])


def _phrase(words: Words, before: str, written: str, after: str) -> str:
    """The dice with a word or two on each side, as in “regenerate within 1d4 days”."""
    nearest = _CLAUSE_BREAK.split(before)[-1].split()[-2:]
    leading = _from_first_long_word(words, [one for one in nearest if not re.search(r"\d", one)])
    trailing = [
        *takewhile(
            lambda word: word.lower() not in words["small_words"] and word[0].isalpha(),
            _CLAUSE_BREAK.split(after)[0].split()[:2],
        )
    ]
    return " ".join([*leading, written, *trailing]) if leading or trailing else ""


def _from_first_long_word(words: Words, phrase: list[str]) -> list[str]:
    return [*dropwhile(lambda word: word.lower() in words["small_words"], phrase)]
