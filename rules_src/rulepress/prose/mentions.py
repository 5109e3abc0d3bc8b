"""Finding dice in running text, without taking room D6 or a d20-based game for a roll."""

import re
from functools import cache, lru_cache

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError
from rulepress.prose.die_letters import (
    LETTERS,
    NOT_A_POSTCODE,
    USUAL_SIDES,
    die_letters,
    with_d,
)
from rulepress.prose.forms import Forms, filled, form_pattern
from rulepress.random_tables.spans import FOOTNOTE
from rulepress.random_tables.table import Mention
from rulepress.text.words import ANY_LANGUAGE, LANGUAGES, NUMBERS, Words

_said = ANY_LANGUAGE.pattern
ROLL_A = rf"\b(?:{_said('roll')}|{_said('roll', 'doubtful_roll')} {_said('articles')})"
"""The “roll” or “roll a” before dice."""

_COUNT = r"[1-9][0-9]{0,2}"
_DICE = (
    rf"(?:{_COUNT}d(?:[1-9][0-9]{{0,3}}|(?-i:F))|(?:{_COUNT})?[d{LETTERS}](?:{USUAL_SIDES}|%))"
    r"(?:[kd][hl][0-9]*)?"
)
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_UNIT = rf"{_said('units')}\b"
_END = rf"(?=\W|$|{_UNIT}|{FOOTNOTE.pattern})(?![.,][0-9]|-[^\W\d_]|%|{_said('possessive')}\b)"
_SPACE = r"[ \xa0]?"
# With spaces round it, a dash is a minus only where no sentence could be going on after it.
_TERM = (
    rf"{_SPACE}[+−]{_SPACE}(?:{_DICE}|{_NUMBER})|[-–](?:{_DICE}|{_NUMBER})"
    rf"| - {_NUMBER}(?=[).,;]|$| {_said('damage')}| {_UNIT})|{_SPACE}[x×*]{_SPACE}{_NUMBER}"
)
_SUM = rf"{_DICE}(?:(?:{_TERM}){_END})*"
# Spanish has one word for “on” and “in”, and “2 en 1d4 días” is no chance.
_ON = (
    rf"(?P<faces>[0-9]+(?:[-–][0-9]+)?) {_said('chance_on')} (?P<die>{_DICE})"
    rf"(?! {_said('counted')}\b)"
)
# Not inside a word, an address or a file's name, though 1d4/1d4 and 2×d6 hold dice.
_START = rf"{NOT_A_POSTCODE}(?<![\w#@^=\\])(?<![^\W\d][-/.])(?<![0-9][.,])"
_FOUND = re.compile(rf"{_START}(?:{_ON}|{_SUM}){_END}", re.IGNORECASE)
_ANY_DIE = re.compile(r"(?<![\w.])d[1-9][0-9]{1,3}\b")
_STARTS = re.compile(_START)
_ENDS = re.compile(_END, re.IGNORECASE)
_SUM_GOES_ON = re.compile(rf"(?:(?:{_TERM}){_END})*", re.IGNORECASE)
_MAY_HOLD_DICE = re.compile(rf"[dD{LETTERS}{LETTERS.upper()}][0-9%]|[0-9]dF")
_MAY_HOLD_A_CHANCE = re.compile(r"[0-9][- ](?:[^\W\d]+[- ]){1,2}[0-9]")
_CHANCE = ANY_LANGUAGE.finder("chances")
_ONE_IN = re.compile(rf"{_START}([1-9][0-9]?)([- ])[^0-9]+({USUAL_SIDES}){_END}", re.IGNORECASE)
_OTHER_LETTER = re.compile(rf"(?i)(?<![^\W\dx])[{LETTERS}](?=[0-9%])")
# A bare D6 may be a room or a saving throw, so its neighbours must show it to be a die.
_BEFORE_CAPITAL = re.compile(rf"(?i)(?:{ROLL_A}|\b{_said('before_a_die')}) $")
_AFTER_CAPITAL = re.compile(
    rf"(?i)(?: (?-i:[A-Z]{{3}}))? {_said('damage', 'health', 'counted', 'table', 'roll_at_end')}\b"
)
_BEFORE_A_PLACE = re.compile(rf"(?i)\b{_said('before_a_place')} $")
_A_FIELD = re.compile(rf"(?i)\b{_said('damage', 'health')}:? $")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_OPENS_BRACKET = re.compile(r"\([^()]{0,40}$")
_WEAPON = re.compile(rf"(?i)(?: \w+)? {_said('damage')}\b")
_ENOUGH_BEFORE = 50


def mentions(
    text: str, forms: Forms, letters: str = "", *, any_sides: bool = False
) -> list[Mention]:
    """The dice in a text, in order. The book's own forms come before the usual reading.

    In prose a bare d47 is more likely a code than a die, but above a table it is a die.
    `letters` are the `die_letters` of the page, without which the text must speak for itself.
    """
    found = _own_forms(text, forms)
    if any_sides:
        found += [Mention(*match.span(), match[0]) for match in _ANY_DIE.finditer(text)]
    if _MAY_HOLD_DICE.search(text):
        letters = letters or die_letters(text)
        found += [
            Mention(match.start(), match.end(), _notation(match))
            for match in _FOUND.finditer(text)
            if _is_meant(match, letters)
        ]
    if _MAY_HOLD_A_CHANCE.search(text):
        found += _chances(text)
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda one: (one.start, -one.end)):
        if (not kept or mention.start >= kept[-1].end) and _can_be_rolled(mention.notation):
            kept.append(mention)
    return kept


def amounts(
    text: str, forms: Forms, letters: str = "", *, careful: bool = False
) -> tuple[Mention, ...]:
    """The dice that settle how much a result gives, unlike an awl's (d4), which is for later."""
    return tuple(
        mention
        for mention in mentions(text, forms, letters)
        if parse(mention.notation).condition is None
        and not _OPENS_BRACKET.search(text, max(0, mention.start - _ENOUGH_BEFORE), mention.start)
        and not _WEAPON.match(text, mention.end)
    )


def _own_forms(text: str, forms: Forms) -> list[Mention]:
    found = []
    for written, meaning in forms.items():
        for match in form_pattern(written).finditer(text):
            if _STARTS.match(text, match.start()) and _ENDS.match(text, match.end()):
                rest = _SUM_GOES_ON.match(text, match.end())
                assert rest is not None  # it may be empty
                found.append(Mention(match.start(), rest.end(), filled(meaning, match) + rest[0]))
    return found


def _chances(text: str) -> list[Mention]:
    """The numbers of “a 1 in 8 chance”, and what lies between them."""
    found = []
    for phrase in _CHANCE.finditer(text):
        match = _ONE_IN.search(text, phrase.start())
        if match and match.end() <= phrase.end() and int(match[1]) < int(match[3]):
            found.append(Mention(*match.span(), match.expand(r"\1\2in\2\3")))
    return found


def _notation(match: re.Match[str]) -> str:
    """With what the words after it add, as in “4d6, drop the lowest”."""
    if match["faces"]:
        return f"{match['faces']} on {with_d(match['die'])}"
    dice = with_d(match[0])
    if re.fullmatch(r"(?i)(?:[2-9]|[1-9][0-9]+)d[0-9]+", dice):
        for words in LANGUAGES.values():
            if kept := _kept(words).match(match.string, match.end()):
                count = words.value(kept["before"] or kept["after"] or "1", *NUMBERS)
                return f"{dice}{'d' if kept['drop'] else 'k'}{'l' if kept['low'] else 'h'}{count}"
    return dice


@cache
def _kept(words: Words) -> re.Pattern[str]:
    """In one language, since the “due” of “keep the best due to luck” is two only in Italian."""
    said = words.pattern
    how_many, filler = rf"(?:[1-9]|{said(*NUMBERS)})\b", rf"(?:{said('the')} )*"
    return re.compile(
        rf"(?i),? \(?(?:{said('then')} )?(?:(?P<drop>{said('drop')})|{said('keep')})"
        rf" {filler}(?:(?P<before>{how_many}) {filler})?"
        rf"(?:(?P<low>{said('lowest')})|{said('highest')})\b(?: (?P<after>{how_many}))?"
    )


def _is_meant(match: re.Match[str], letters: str) -> bool:
    if any(letter.lower() not in letters for letter in _OTHER_LETTER.findall(match[0])):
        return False
    letter, is_bare = match[0][0], match[0][1:].isdecimal()
    if not letter.isupper() or (letter == "D" and not is_bare):
        return True
    before = match.string[max(0, match.start() - _ENOUGH_BEFORE) : match.start()]
    after = match.string[match.end() : match.end() + _ENOUGH_BEFORE]
    if _BEFORE_CAPITAL.search(before) or _AFTER_CAPITAL.match(after):
        return True
    if before.endswith("(") and after.startswith((")", ",")):
        return letter in f"D{letters}"
    if letter not in letters or _BEFORE_A_PLACE.search(before):
        return False
    # Where dice are written in capitals, “W6 Wölfe” counts something, but “W4 ist leer” does not.
    if counted := _NEXT_WORD.match(after):
        return counted[1].lower() not in ANY_LANGUAGE["small_words"] or not is_bare
    return not is_bare or not (before or after) or bool(_A_FIELD.search(before))


@lru_cache(maxsize=1024)
def _can_be_rolled(notation: str) -> bool:
    try:
        parse(notation)
    except RulepressError:
        return False
    return True
