"""Where a formula begins and ends in running text: 10 + 1d6, (1d4+1) x 10, 1d6 – 1 damage."""

import re
from collections.abc import Iterator

from rulepress.prose.codes import is_dice
from rulepress.prose.die_letters import LETTERS, NOT_A_POSTCODE, USUAL_SIDES, with_d
from rulepress.prose.phrase import Phrase
from rulepress.random_tables.spans import FOOTNOTE
from rulepress.text.words import ANY_LANGUAGE

_said = ANY_LANGUAGE.pattern
_UNIT = rf"{_said('units')}\b"
START = rf"{NOT_A_POSTCODE}(?<![\w#@^=\\])(?<![^\W\d][-/.])(?<![0-9][.,])"
"""Not inside a word, an address or a file's name, though 1d4/1d4 and 2×d6 hold dice."""
END = rf"(?=\W|$|{_UNIT}|{FOOTNOTE.pattern})(?![.,][0-9]|-[^\W\d_]|%|{_said('possessive')}\b)"

_COUNT = r"[1-9][0-9]{0,2}"
_DICE = (
    rf"(?:{_COUNT}d(?:[1-9][0-9]{{0,3}}|(?-i:F))|(?:{_COUNT})?[d{LETTERS}](?:{USUAL_SIDES}|%))"
    r"(?:[kd][hl][0-9]*)?"
)
MEASURE = rf"{_said('damage', 'health', 'units', 'counted', 'amounts', 'not_rolled')}s?\b"
_THOUSANDS = r"[. \xa0\u2009\u202f](?=000\b)"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_FACTOR = rf"(?:[0-9]{{1,3}}(?:{_THOUSANDS}000)+|{_NUMBER})"
_PLUS, _TIMES = r"\s?[+−]\s?", r"\s?[x×*]\s?"
# Not the 1 of “+ 1/2 level”, nor the 2 of “+ 2 × level”.
_WHOLE_NUMBER = rf"{_NUMBER}(?!/(?:[0-9]+|{_said('not_rolled')})\b|(?:\s?[×*]| x) [^\W\d]{{2}})"
_TERM = (
    rf"(?:{_PLUS}|[-–])(?:{_DICE}|{_WHOLE_NUMBER})|\s?\+\s?[-–−]{_NUMBER}"
    # With spaces round it, a dash is a minus only where no sentence could be going on after it.
    rf"|\s[-–]\s{_NUMBER}(?=[).,;]|$| \(| {MEASURE})"
    rf"|{_TIMES}(?:{_DICE}|{_FACTOR}(?: ?%)?)"
    # 1d6/10 ft and 1d4/2 levels are rates.
    rf"|(?:/|\s?÷\s?| / )[234](?=[).,;]|$| \(| {_said('damage', 'health')}\b)"
)
_TERMS = rf"(?:(?:{_TERM}){END})*+"  # never given back, so that an unclosed bracket fails quickly
# A small factor may be a number of attacks, as in “claw (1d4+1) x 2”.
_LARGE = r"(?=[0-9]{2}|[0-9][,. ]000)"
_LEAD = rf"(?<![/+−–-])(?:{_NUMBER}{_PLUS}|{_LARGE}{_NUMBER}(?:{_TIMES}|-))"
_SUM = rf"(?:{_LEAD})?{_DICE}{_TERMS}"
_BRACKET = rf"\({_SUM}\)"
_WITH_BRACKETS = (
    rf"(?:{_LARGE}|(?![0-9]{_TIMES}\({_DICE}\))){_NUMBER}{_TIMES}{_BRACKET}"
    rf"|{_BRACKET}(?={_TIMES}(?:{_LARGE}|[0-9] \w)|\s?[/÷]\s?[234]\b)"
    rf"|(?<!\w ){_BRACKET}(?={_TIMES}[0-9])|{_NUMBER}{_PLUS}{_BRACKET}"
)
_FORMULA = re.compile(
    rf"(?i)(?=[0-9(d{LETTERS}]){START}(?:(?:{_WITH_BRACKETS}){_TERMS}|{_SUM}){END}"
)
_MORE_TERMS = re.compile(_TERMS, re.IGNORECASE)
_NOT_NOTATION = re.compile(rf"{_THOUSANDS}|(?<=[0-9]) ?%")


def formulas(text: str, letters: str) -> Iterator[Phrase]:
    for match in _FORMULA.finditer(text):
        if is_dice(match, letters):
            yield Phrase(*match.span(), _notation(match[0]))


def with_later_terms(text: str, phrase: Phrase) -> Phrase:
    """One of a book's own forms, with the +2 that follows it."""
    rest = _MORE_TERMS.match(text, phrase.end)
    assert rest is not None  # it may be empty
    return phrase._replace(end=rest.end(), notation=phrase.notation + _notation(rest[0]))


def _notation(written: str) -> str:
    return with_d(_NOT_NOTATION.sub("", written)).replace("\n", " ")
