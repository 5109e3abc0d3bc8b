"""Finding dice in running text, without taking room D6 or a d20-based game for a roll."""

import re
from functools import lru_cache

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError
from rulepress.random_tables.forms import Forms, filled, form_pattern
from rulepress.random_tables.table import Mention

_USUAL_SIDES = r"(?:1000|100|666|66|30|24|20|16|14|12|10|[2-8])"
_COUNT = r"[1-9][0-9]{0,2}"
_DICE = (
    rf"(?:{_COUNT}(?:d(?:[1-9][0-9]{{0,3}}|%|(?-i:F))|w{_USUAL_SIDES})|d(?:{_USUAL_SIDES}|%))"
    r"(?:[kd][hl][0-9]*)?"
)
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_UNIT = r"(?:hp|[cegps]p|ft|xp)\b"
_END = rf"(?=\W|$|{_UNIT})(?![.,][0-9]|-[^\W\d_]|%|['’]s\b)"
_SPACE = r"[ \xa0]?"
# With spaces round it, a dash is a minus only where no sentence could be going on after it.
_TERM = (
    rf"{_SPACE}[+−]{_SPACE}(?:{_DICE}|{_NUMBER})|[-–](?:{_DICE}|{_NUMBER})"
    rf"| - {_NUMBER}(?=[).,;]|$| damage| {_UNIT})|{_SPACE}[x×*]{_SPACE}{_NUMBER}"
)
_SUM = rf"{_DICE}(?:(?:{_TERM}){_END})*"
_CHANCE = (
    rf"[0-9]+(?:[-–][0-9]+)? on (?:an? )?{_DICE}"
    rf"|[1-9][0-9]?(?:-in-{_USUAL_SIDES}| in 6| in {_USUAL_SIDES}(?= chance))"
)
# Not inside a word, an address or a file's name, though 1d4/1d4 and 2×d6 hold dice.
_START = r"(?<![\w#@^=\\])(?<![^\W\d][-/.])(?<![0-9][.,])"
_FOUND = re.compile(rf"{_START}(?:(?P<chance>{_CHANCE})|{_SUM}){_END}", re.IGNORECASE)
_ANY_DIE = re.compile(r"(?<![\w.])d[1-9][0-9]{1,3}\b")
_STARTS = re.compile(_START)
_ENDS = re.compile(_END, re.IGNORECASE)
_SUM_GOES_ON = re.compile(rf"(?:(?:{_TERM}){_END})*", re.IGNORECASE)
_MAY_HOLD_DICE = re.compile(r"[dD][0-9%]|[0-9](?:dF|[wW][0-9]|[- ]in[- ][0-9])")
# A bare D6 may be a room or a saving throw, so its neighbours must show it to be a die.
_BEFORE_CAPITAL = re.compile(r"(?i)(?:\b(?:roll|rolls|rolling|throw|takes?|deals?)(?: an?)?|\ba) $")
_AFTER_CAPITAL = re.compile(
    r"(?i)(?: (?-i:[A-Z]{3}))? (?:damage|dmg|hp|rounds|turns|hours|days|table)\b"
)
_SMALL_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_HOW_MANY = rf"[1-9]\b|{'|'.join(_SMALL_NUMBERS)}"
_KEPT = re.compile(
    r"(?i),? \(?(?:and |then )?(?:(?P<drop>drop|discard|ignor)|keep|tak|us|pick|choos)(?:e|p?ing)?"
    rf" (?:only )?(?:the )?(?:(?P<before>{_HOW_MANY}) )?"
    rf"(?:(?P<low>lowest|lower|worst)|highest|higher|best)\b(?: (?P<after>{_HOW_MANY}))?"
)
_OPENS_BRACKET = re.compile(r"\([^()]{0,40}$")
_WEAPON = re.compile(r"(?i)(?: \w+)? (?:damage|dmg)\b")
_ENOUGH_BEFORE = 50


def mentions(text: str, forms: Forms, *, any_sides: bool = False) -> list[Mention]:
    """The dice in a text, in order. The book's own forms come before the usual reading.

    In prose a bare d47 is more likely a code than a die, but above a table it is a die.
    """
    found = _own_forms(text, forms)
    if any_sides:
        found += [Mention(*match.span(), match[0]) for match in _ANY_DIE.finditer(text)]
    if _MAY_HOLD_DICE.search(text):
        found += [
            Mention(match.start(), match.end(), _notation(match))
            for match in _FOUND.finditer(text)
            if _is_meant(match)
        ]
    kept: list[Mention] = []
    for mention in sorted(found, key=lambda one: (one.start, -one.end)):
        if (not kept or mention.start >= kept[-1].end) and _can_be_rolled(mention.notation):
            kept.append(mention)
    return kept


def amounts(text: str, forms: Forms) -> tuple[Mention, ...]:
    """The dice that settle how much a result gives, unlike an awl's (d4), which is for later."""
    return tuple(
        mention
        for mention in mentions(text, forms)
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


def _notation(match: re.Match[str]) -> str:
    """With what the words after it add, as in “4d6, drop the lowest”."""
    kept = _KEPT.match(match.string, match.end())
    if not kept or not re.fullmatch(r"(?i)(?:[2-9]|[1-9][0-9]+)d[0-9]+", match[0]):
        return re.sub(r" on an? ", " on ", match[0])
    count = (kept["before"] or kept["after"] or "1").lower()
    rule = ("d" if kept["drop"] else "k") + ("l" if kept["low"] else "h")
    return f"{match[0]}{rule}{_SMALL_NUMBERS.get(count, count)}"


def _is_meant(match: re.Match[str]) -> bool:
    if match["chance"]:
        numbers = [int(number) for number in re.findall("[0-9]+", match[0])]
        return "in" not in match[0] or numbers[0] < numbers[1]
    if not re.fullmatch("D[0-9]+", match[0]):
        return True
    before = match.string[max(0, match.start() - _ENOUGH_BEFORE) : match.start()]
    after = match.string[match.end() : match.end() + _ENOUGH_BEFORE]
    alone_in_brackets = before.endswith("(") and after.startswith((")", ","))
    return bool(alone_in_brackets or _BEFORE_CAPITAL.search(before) or _AFTER_CAPITAL.match(after))


@lru_cache(maxsize=1024)
def _can_be_rolled(notation: str) -> bool:
    try:
        parse(notation)
    except RulepressError:
        return False
    return True
