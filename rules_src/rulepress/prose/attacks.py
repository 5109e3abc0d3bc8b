"""Attacks: the forms, such as “+N to hit”, in which a book prints a bonus and no die."""

import re
from collections.abc import Iterable, Iterator

from rulepress.dice.expression import Arithmetic, Dice
from rulepress.dice.notation import parse
from rulepress.prose.codes import NEIGHBOURHOOD
from rulepress.prose.forms import BEFORE_DICE, Forms, filled, form_line, is_a_bonus_alone
from rulepress.prose.formulas import START
from rulepress.prose.mentions import is_notation, matches
from rulepress.prose.phrase import Doubt, Phrase
from rulepress.text.words import ANY_LANGUAGE

_said = ANY_LANGUAGE.pattern
_D20 = Dice(1, 20)
_SIGNED = r"[-+−–][0-9]{1,2}"
_A_SIGNED_NUMBER = re.compile(_SIGNED)
_WORDINGS = _said("attacks", number=_SIGNED, space=r"\s")
_USUAL_WORDING = re.compile(rf"(?i){START}{_WORDINGS}(?!\w)")
_OTHER_WORDING = re.compile(
    r"(?<!\S)\+[0-9]{1,2}(?:(?P<words>(?: [^\W\d]+\.?){1,2})(?=[,;:]| [(—–])|(?= \([0-9]*d[0-9]))"
)
_DICE_SOON = re.compile(r"[^+]{0,80}?[0-9 (][dDWk][0-9]")
_DAMAGE_SOON = re.compile(rf"{_DICE_SOON.pattern}|[^+]{{0,80}}?[0-9] (?:\w+ )?{_said('damage')}\b")
# “It gains +1 to hit” and “+1 to hit and damage” change a roll, and are none themselves.
_BEFORE_A_MODIFIER = re.compile(rf"(?i)\b{_said('before_a_modifier')} $")
_AFTER_A_MODIFIER = re.compile(
    rf"(?i) (?:{_said('after_a_modifier')}"
    rf"|(?:{_said('either')}|&) (?:\S+ ){{0,2}}{_said('damage')})\b"
)


def bonuses(text: str, forms: Forms, *, careful: bool = False) -> list[Phrase]:
    """With `careful` reading, a usual wording that the book has not declared is in doubt."""
    if not _A_SIGNED_NUMBER.search(text):
        return []
    declared = list(_declared(text, forms))
    taken = _places((one.start, one.end) for one in declared)
    return declared + [
        Phrase(*match.span(), "", doubt=Doubt("It names no die.", (line_for(_form(match[0])),)))
        for match in (_usual_wordings(text) if careful else ())
        if taken.isdisjoint(range(*match.span()))
    ]


def is_attack(phrase: Phrase) -> bool:
    return bool(phrase.request and phrase.request["action"] == "roll_attack")


def line_for(form: str) -> str:
    """For [dice_forms]."""
    return form_line(form, "d20+N")


def usual_forms(text: str) -> Iterator[str]:
    """The form of each attack that is worded as the language files know."""
    return (_form(match[0]) for match in _usual_wordings(text))


def other_forms(text: str) -> Iterator[str]:
    """The form of each other bonus that dice soon follow, as damage follows an attack."""
    usual = _places(match.span() for match in _usual_wordings(text))
    for match in filter(_is_rolled, _OTHER_WORDING.finditer(text)):
        if _DICE_SOON.match(text, match.end()) and match.start() not in usual:
            yield f"+N{match['words'] or BEFORE_DICE}"


def _declared(text: str, forms: Forms) -> Iterator[Phrase]:
    for form in filter(is_a_bonus_alone, forms):
        for match in filter(_is_rolled, matches(text, form)):
            if is_notation(notation := filled(forms[form], match)):
                request = {"action": "roll_attack"} if _is_on_a_d20(notation) else None
                yield Phrase(*match.span(), notation, request)


def _usual_wordings(text: str) -> Iterator[re.Match[str]]:
    """In “Attack: +4 to hit”, the words after the bonus say more than its label."""
    for match in _USUAL_WORDING.finditer(text):
        bonus = _A_SIGNED_NUMBER.search(text, *match.span())
        assert bonus is not None
        if _is_rolled(chosen := _USUAL_WORDING.match(text, bonus.start()) or match):
            yield chosen


def _places(spans: Iterable[tuple[int, int]]) -> set[int]:
    return {place for span in spans for place in range(*span)}


def _form(written: str) -> str:
    return " ".join(_A_SIGNED_NUMBER.sub("+N", written).split())


def _is_rolled(match: re.Match[str]) -> bool:
    text, start = match.string, match.start()
    is_a_penalty = "+" not in match[0] and not _DAMAGE_SOON.match(text, match.end())
    return not (
        is_a_penalty
        or _BEFORE_A_MODIFIER.search(text, max(0, start - NEIGHBOURHOOD), start)
        or _AFTER_A_MODIFIER.match(text, match.end())
    )


def _is_on_a_d20(notation: str) -> bool:
    expression = parse(notation)
    match expression.root:
        case Arithmetic("+" | "-", die, int()) if die == _D20:
            return expression.condition is None and expression.repeats == 1
    return False
