"""How many of something a table's result gives. In doubt it gives none, and the reader is asked."""

import re

from rulepress.random_tables.table import Cell, Lead
from rulepress.text.words import ANY_LANGUAGE, NUMBERS, Words

_FIGURE = "[0-9]{1,4}"
# Between a count and a name there may be one word, as in “2d4 hungry wolves”.
_BEFORE_A_NAME = re.compile(r"(?: ?[x×])? (?:([^\W\d]+) )?$")
_AFTER_A_NAME = re.compile(rf" ?[x×] ?(?=[0-9d])({_FIGURE}(?=$|[,;.)](?![0-9])| [^\W\d]{{2}}))?")
_A_COUNT = re.compile(rf"(?<![\w.,/+–-]){_FIGURE}$")
_A_WORD = re.compile(r"(?<![\w-])[^\W\d]+$")
# The same count another way: “7 (2d6)” or “2d6 (7)”.
_RESTATED = re.compile(r" ?\((?:[0-9]+|[0-9]*[^\W\d][0-9]+(?: ?[-+−–x×*] ?[0-9]+)*)\)$")
# What makes a count the end of a range, a sum or a longer number: “2 to 5”, “1d6 + 1”, “1 000”.
_JOINER = r"(?: ?[-+−–—x×*/] ?| (?:[^\W\d]+ )?)$"


def in_figures(lead: Lead, cell: Cell, language: Words) -> Lead:
    """With the dice or the number beside it."""
    return _before(lead, cell, language) or _after(lead, cell) or lead


def _before(lead: Lead, cell: Cell, language: Words) -> Lead | None:
    gap = _BEFORE_A_NAME.search(cell.text[: lead.start])
    if not gap or not _describes(gap[1] or ""):
        return None
    text = cell.text[: gap.start()]
    for index, dice in enumerate(cell.dice):
        if dice.end <= len(text) and not _RESTATED.sub("", text[dice.end :]).strip(")"):
            is_whole = _is_whole(text[: dice.start], language)
            return lead._replace(counted_by=index) if is_whole else None
    text = _RESTATED.sub("", text).removesuffix(")")
    if (count := _A_COUNT.search(text)) and _is_whole(text[: count.start()], language):
        return lead._replace(how_many=int(count[0]))
    return None


def in_words(lead: Lead, cell: Cell, language: Words) -> Lead:
    """“Two wolves”. It is too weak a sign to make a word a link, so it is read afterwards."""
    text = cell.text[: lead.start].lower().removesuffix(" ")
    word = _A_WORD.search(text)
    if not (lead.fighter and word and re.fullmatch(language.pattern(*NUMBERS), word[0])):
        return lead
    if not _is_whole(text[: word.start()], language) or cell.text[lead.start - 1] != " ":
        return lead
    return lead._replace(how_many=language.value(word[0], *NUMBERS), counted_by=None)


def _after(lead: Lead, cell: Cell) -> Lead | None:
    """“Wolf × 3”. What follows a name in brackets may as well be its level, page or damage."""
    times = _AFTER_A_NAME.match(cell.text, lead.end)
    if not times:
        return None
    for index, dice in enumerate(cell.dice):
        if dice.start == (times.start(1) if times[1] else times.end()):
            return lead._replace(counted_by=index)
    return lead._replace(how_many=int(times[1])) if times[1] else None


def _describes(word: str) -> bool:
    """Unlike those in “2 of”, “2 HD” and “2 dozen”."""
    others = (*ANY_LANGUAGE["small_words"], *ANY_LANGUAGE["multitudes"])
    return not word.isupper() and word.lower() not in others


def _is_whole(before: str, language: Words) -> bool:
    number = rf"(?:[0-9]|\b{language.pattern(*NUMBERS)})"
    return not re.search(number + _JOINER, before.lower())
