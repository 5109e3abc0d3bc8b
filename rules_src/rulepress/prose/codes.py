"""Telling a die from a code that is written alike, as room D6 and the saving throw W12 are."""

import re

from rulepress.prose.die_letters import LETTERS
from rulepress.text.words import ANY_LANGUAGE

_said = ANY_LANGUAGE.pattern
ROLL_A = rf"\b(?:{_said('roll')}|{_said('roll', 'doubtful_roll')} {_said('articles')})"
"""The “roll” or “roll a” before dice."""
NEIGHBOURHOOD = 50
"""How many characters on each side of some dice may bear on them."""

_OTHER_LETTER = re.compile(rf"(?i)(?<![^\W\dx])[{LETTERS}](?=[0-9%])")
_BEFORE_CAPITAL = re.compile(rf"(?i)(?:{ROLL_A}|\b{_said('before_a_die')}) $")
_AFTER_CAPITAL = re.compile(
    rf"(?i)(?: (?-i:[A-Z]{{3}}))? {_said('damage', 'health', 'counted', 'table', 'roll_at_end')}\b"
)
_BEFORE_A_PLACE = re.compile(rf"(?i)\b{_said('before_a_place')} $")
_A_FIELD = re.compile(rf"(?i)\b{_said('damage', 'health')}:? $")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_A_NAME = re.compile(rf"\b(?!(?i:{_said('small_words')}) )[A-Z]\w* $")  # Vault D12
_A_CODE = re.compile(r"\b[A-CE-Z][0-9]{1,3}\b")  # among the saving throws D12 W13 P14
_D_CODE = re.compile(r"\bD(?!(?:100|66|20|12|10|[3468])\b)[0-9]+\b")
_POLYHEDRAL = ("D4", "D6", "D8", "D10", "D12")
_BEYOND_MOST_MAPS = ("D20", "D100")


def with_capital_d(page: str, letters: str) -> str:
    """A page's `die_letters`, with D among them unless the page has codes such as D1 and D9."""
    return letters if _D_CODE.search(page) else f"{letters}D"


def is_dice(match: re.Match[str], letters: str) -> bool:
    """A capital with no count before it needs its neighbours to show it to be a die."""
    written = match[0]
    if any(letter.lower() not in letters for letter in _OTHER_LETTER.findall(written)):
        return False
    letter, is_bare = written[0], written[1:].isdecimal()
    if not letter.isupper() or (letter == "D" and not is_bare):
        return True
    before = match.string[max(0, match.start() - NEIGHBOURHOOD) : match.start()]
    after = match.string[match.end() : match.end() + NEIGHBOURHOOD]
    if _BEFORE_CAPITAL.search(before) or _AFTER_CAPITAL.match(after):
        return True
    if before.endswith("(") and after.startswith((")", ",")):
        return letter in f"D{letters}"
    if letter not in letters or _BEFORE_A_PLACE.search(before):
        return False
    if letter == "D":
        is_likely = written in _BEYOND_MOST_MAPS or (
            written in _POLYHEDRAL and not _A_NAME.search(before)
        )
        return is_likely and not _A_CODE.search(f"{before} {after}")
    # Where dice are written in capitals, “W6 Wölfe” counts something, but “W4 ist leer” does not.
    if counted := _NEXT_WORD.match(after):
        return counted[1].lower() not in ANY_LANGUAGE["small_words"] or not is_bare
    return not is_bare or not (before or after) or bool(_A_FIELD.search(before))
