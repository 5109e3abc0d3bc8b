"""Finding dice in running text. A phrase is read whole, or it is in doubt."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError
from rulepress.prose.codes import NEIGHBOURHOOD
from rulepress.prose.die_letters import LETTERS, USUAL_SIDES, die_letters
from rulepress.prose.doubts import with_count_in_words, with_doubt
from rulepress.prose.forms import Forms, filled, form_pattern, is_a_bonus_alone
from rulepress.prose.formulas import END, START, formulas, with_later_terms
from rulepress.prose.phrase import Phrase, first_of_each
from rulepress.prose.qualifiers import qualified
from rulepress.random_tables.table import Mention
from rulepress.text.words import ANY_LANGUAGE

_ANY_DIE = re.compile(r"(?<![\w.])d[1-9][0-9]{1,3}\b")
_STARTS = re.compile(START)
_ENDS = re.compile(END, re.IGNORECASE)
_MAY_HOLD_DICE = re.compile(rf"[dD{LETTERS}{LETTERS.upper()}][0-9%]|[0-9]dF")
_MAY_HOLD_A_CHANCE = re.compile(r"[0-9][- ](?:[^\W\d]+[- ]){1,2}[0-9]")
_CHANCE = ANY_LANGUAGE.finder("chances")
_ONE_IN = re.compile(rf"{START}([1-9][0-9]?)([- ])[^0-9]+({USUAL_SIDES}){END}", re.IGNORECASE)
_ANOTHER_DIE = re.compile(r"(?i)\s?\+\s?d[0-9]")
_OPENS_BRACKET = re.compile(r"\([^()]{0,40}$")
_WEAPON = re.compile(rf"(?i)(?: \w+)? {ANY_LANGUAGE.pattern('damage')}\b")


def phrases(text: str, forms: Forms, letters: str = "", *, careful: bool = False) -> list[Phrase]:
    """The dice in prose, in order, with those in doubt. The book's own forms come first.

    `letters` are the `die_letters` of the page, without which the text must speak for itself.
    """
    usual = (with_count_in_words(text, one) for one in _usual(text, letters, careful))
    return first_of_each(filter(_can_be_rolled, [*_own(text, forms), *usual]))


def mentions(
    text: str, forms: Forms, letters: str = "", *, any_sides: bool = False
) -> list[Mention]:
    """The dice that the words around a table name.

    In prose a bare d47 is more likely a code than a die, but above a table it is a die.
    """
    found = [*_own(text, forms), *_usual(text, letters, careful=False)]
    if any_sides:
        found += [Phrase(*match.span(), match[0]) for match in _ANY_DIE.finditer(text)]
    return _sure(first_of_each(filter(_can_be_rolled, found)))


def amounts(
    text: str, forms: Forms, letters: str = "", *, careful: bool = False
) -> tuple[Mention, ...]:
    """The dice that settle how much a result gives, unlike an awl's (d4), which is for later."""
    return tuple(
        mention
        for mention in _sure(phrases(text, forms, letters, careful=careful))
        if parse(mention.notation).condition is None
        and not _OPENS_BRACKET.search(text, max(0, mention.start - NEIGHBOURHOOD), mention.start)
        and not _WEAPON.match(text, mention.end)
    )


def matches(text: str, form: str) -> Iterator[re.Match[str]]:
    """Where a form stands as whole words."""
    for match in form_pattern(form).finditer(text):
        if _STARTS.match(text, match.start()) and _ENDS.match(text, match.end()):
            yield match


def _sure(found: list[Phrase]) -> list[Mention]:
    return [Mention(one.start, one.end, one.notation) for one in found if not one.doubt]


def _own(text: str, forms: Forms) -> Iterator[Phrase]:
    for form, meaning in forms.items():
        for match in () if is_a_bonus_alone(form) else matches(text, form):
            # What d6+d6 means does not say what d6+d6+d6 does.
            if not ("+" in form and _ANOTHER_DIE.match(text, match.end())):
                yield with_later_terms(text, Phrase(*match.span(), filled(meaning, match)))


def _usual(text: str, letters: str, careful: bool) -> Iterator[Phrase]:
    if _MAY_HOLD_DICE.search(text):
        for formula in filter(_can_be_rolled, formulas(text, letters or die_letters(text))):
            phrase = with_doubt(text, formula, careful=careful)
            yield phrase if phrase.doubt else qualified(text, phrase, careful=careful)
    if _MAY_HOLD_A_CHANCE.search(text):
        yield from _chances(text)


def _chances(text: str) -> Iterator[Phrase]:
    """The numbers of “a 1 in 8 chance”, and what lies between them."""
    for phrase in _CHANCE.finditer(text):
        match = _ONE_IN.search(text, phrase.start())
        if match and match.end() <= phrase.end() and int(match[1]) < int(match[3]):
            yield Phrase(*match.span(), match.expand(r"\1\2in\2\3"))


def _can_be_rolled(phrase: Phrase) -> bool:
    return is_notation(phrase.notation)


@lru_cache(maxsize=1024)
def is_notation(text: str) -> bool:
    try:
        parse(text)
    except RulepressError:
        return False
    return True
