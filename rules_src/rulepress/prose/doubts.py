"""The formulas that have two meanings, and the lines of [dice_forms] that would settle each."""

import re

from rulepress.prose.codes import NEIGHBOURHOOD, ROLL_A
from rulepress.prose.forms import form_line
from rulepress.prose.formulas import MEASURE
from rulepress.prose.phrase import Doubt, Phrase
from rulepress.text.words import ANY_LANGUAGE, NUMBERS

_said = ANY_LANGUAGE.pattern
_ONE_DIE = re.compile(r"(?i)d[0-9]+")
_DICE_WITH_NO_COUNT = re.compile(r"(?i)d[0-9]+(?:\s?\+\s?d[0-9]+)+")
_SUM_TIMES = re.compile(r"(?i)([^(x×*]*d[0-9%]+\s?[-+−–][^(x×*]*?)\s?[x×*]\s?([0-9,]+)")
# What is surely part of a formula that ends before it: 1d6 x 1.5, 1d6 x 2 500, 1d6/2, rounded up.
_UNREAD = re.compile(
    r"(?i)\s?[x×*]\s?[0-9½][0-9.,/]*(?<![.,])"
    r"|(?:(?<=[-+x×* ][0-9])|(?<=[-+x×* ][0-9]{2}))['’ \xa0\u2009\u202f][0-9]{3}\b"
    rf"|(?<=[0-9]/[0-9]),? \(?{_said('rounded_up')}\b"
)
# And what may be: 1d6 plus 2, 1d6/2 wolves, 3d6! damage.
_MAY_GO_ON = re.compile(
    rf"(?i) {_said('plus_or_minus')} [0-9]+\b(?! \()|/[234](?= (?!{MEASURE})[^\W\d])"
    r"|!(?=[-+0-9]| (?-i:[a-z]))"
)
_DASH_AND_NUMBER = re.compile(r" [-–] ([0-9]+)(?= [^\W\d])")
_NUMBER_AND_DASH = re.compile(r"(?<=[^\W\d] )([0-9]+0) [-–] $")
_SMALL_FACTOR = re.compile(r"(?i)(?<![\w.,/])([2-9])\s?[x×*]\s?$")
_HOW_MANY = re.compile(rf"(?i)(?:\b({_said(*NUMBERS[1:])})|{ROLL_A} ([2-9])) $")
_NAMES_A_KIND = re.compile(
    rf"(?i)\b(?:{_said(*NUMBERS[1:])}|[2-9]) (?:\S+ ){{0,2}}{_said('several_dice')} \($"
)


def with_doubt(text: str, phrase: Phrase, *, careful: bool) -> Phrase:
    """Only `careful` reading doubts a form whose plain reading is one of its likely meanings."""
    start, end, dice = phrase.start, phrase.end, phrase.notation
    if rest := _UNREAD.match(text, end) or (careful and _MAY_GO_ON.match(text, end)):
        return phrase._replace(end=rest.end(), doubt=Doubt("Its last part was not understood."))
    if match := _SUM_TIMES.fullmatch(dice):
        what = "It may multiply the whole sum, or only its last part."
        return _asking(text, phrase, what, f"({match[1]})*{match[2]}", dice)
    if not careful:
        return phrase
    if _DICE_WITH_NO_COUNT.fullmatch(dice):
        apart = tuple(_ONE_DIE.findall(dice))
        what = "Some games keep the highest of such dice, and others add them."
        return _asking(text, phrase, what, f"max({','.join(apart)})", dice, apart=apart)
    reach = max(0, start - NEIGHBOURHOOD)
    if match := _SMALL_FACTOR.search(text, reach, start):
        what = "It may be one roll multiplied, or several rolls."
        meanings = f"{match[1]}*({dice})", f"{match[1]}#{dice}"
        return _asking(text, phrase._replace(start=match.start()), what, *meanings)
    what = "Its dash may be a minus sign, or a pause."
    if match := _NUMBER_AND_DASH.search(text, reach, start):
        return _asking(text, phrase._replace(start=match.start()), what, f"{match[1]}-{dice}", dice)
    if match := _DASH_AND_NUMBER.match(text, end):
        return _asking(text, phrase._replace(end=match.end()), what, f"{dice}-{match[1]}", dice)
    return phrase


def with_count_in_words(text: str, phrase: Phrase) -> Phrase:
    """“Two d6” and “two ten-sided dice (d10)” are more than the one die that they spell."""
    if phrase.doubt or not _ONE_DIE.fullmatch(phrase.notation):
        return phrase
    reach = max(0, phrase.start - NEIGHBOURHOOD)
    if _NAMES_A_KIND.search(text, reach, phrase.start):
        return phrase._replace(doubt=Doubt("It names a kind of dice, and not how many to roll."))
    if match := _HOW_MANY.search(text, reach, phrase.start):
        word = match.lastindex or 0
        count = ANY_LANGUAGE.value(match[word], *NUMBERS)
        whole = phrase._replace(start=match.start(word))
        what, dice = "The dice may be added, or read one by one.", phrase.notation
        return _asking(
            text, whole, what, f"{count}{dice}", f"{count}#{dice}", apart=(dice,) * count
        )
    return phrase


def _asking(
    text: str, phrase: Phrase, what: str, *meanings: str, apart: tuple[str, ...] = ()
) -> Phrase:
    written = _plainly(text[phrase.start : phrase.end])
    answers = tuple(form_line(written, _plainly(one)) for one in meanings)
    return phrase._replace(doubt=Doubt(what, answers, apart))


def _plainly(text: str) -> str:
    """A form matches whatever the letter case and the spaces, so one answer serves for all."""
    return re.sub(r"\s?([+×*])\s?", r"\1", text.lower())
