"""The W of W6 and the k of k6, which stand for a die only where there is evidence that they do."""

import re
from functools import cache, lru_cache

from rulepress.text.words import ANY_LANGUAGE, LANGUAGES, Words, language_of

LETTERS = "".join(sorted(ANY_LANGUAGE["die_letters"]))
USUAL_SIDES = r"(?:1000|100|666|66|30|24|20|16|14|12|10|[2-8])"
NOT_A_POSTCODE = r"(?<!(?-i:[A-Z][0-9][A-Z]) )"  # M5V 2W6

# Not the k of 4d6k3.
_LETTER = re.compile(rf"(?i)(?:(?<!\w)|(?<=[0-9]x))([0-9]*)([{LETTERS}])(?=[0-9%])")
_MAY_HOLD_ONE = re.compile(rf"[{LETTERS}{LETTERS.upper()}][0-9%]")
_CODE = re.compile(rf"\b([{LETTERS.upper()}])(?!{USUAL_SIDES}\b)[0-9]+\b")


@lru_cache(maxsize=64)
def die_letters(text: str, known: str = "") -> str:
    """The letters that a text shows to be dice, by its language or by the words beside them.

    `known` are from elsewhere, such as the header of a table that rolls. A capital is among those
    returned unless the text has codes, as where W9 shows that W4 may be a room.
    """
    letters = set(known.lower())
    if unsure := set(letters_in(text)) - letters:
        letters |= unsure & language_of(text)["die_letters"]
        for words in LANGUAGES.values():
            for letter in (unsure - letters) & words["die_letters"]:
                letters.update(letter if _evidence(words, letter).search(text) else "")
    codes = _CODE.findall(text) if letters else []
    return "".join(sorted(letters | ({letter.upper() for letter in letters} - set(codes))))


def letters_in(text: str) -> str:
    """Those that are written as dice are, whether or not they are dice."""
    found = _LETTER.findall(text) if _MAY_HOLD_ONE.search(text) else []
    return "".join(sorted({letter.lower() for _, letter in found}))


def with_d(dice: str) -> str:
    return _LETTER.sub(r"\1d", dice)


@cache
def _evidence(words: Words, letter: str) -> re.Pattern[str]:
    die = rf"[0-9]*{letter}(?:{USUAL_SIDES}(?![0-9])|%)"
    before = words.pattern("roll", "a_roll", "before_a_die")
    after = words.pattern("damage", "health", "counted", "roll_at_end")
    sure = rf"|\b{NOT_A_POSTCODE}[1-9]{die}" if letter in words["sure_die_letters"] else ""
    return re.compile(
        rf"(?i)\b{before}(?: {words.pattern('articles')})? {die}"
        rf"|\b{die}(?: ?[-+−] ?[0-9]+)? {after}\b{sure}"
    )
