"""What a result asks for in words: dice to roll, and further rolls on a table."""

import re
from collections.abc import Iterator

from rulepress.random_tables.forms import Forms
from rulepress.random_tables.limits import MOST_AT_ONCE
from rulepress.random_tables.mentions import amounts
from rulepress.random_tables.table import Cell, Place

_COUNTS = {"once": 1, "twice": 2, "thrice": 3, "two": 2, "three": 3, "four": 4, "five": 5}
_HERE = r" on (?:this|the same) (?:table|chart|list|column)"
_ORDER = re.compile(
    r"(?:^|[,;:(–—-] ?|\b(?:and|then) )(?P<verb>re-?roll|roll)"
    rf"(?P<first>(?:{_HERE}| again)*)"
    r"(?: (?P<count>once|twice|thrice|(?:two|three|four|five|[2-9])(?=(?: more)? times)))?"
    rf"(?P<last>(?: more| times| again|{_HERE})*)"
    r"(?P<rest>.*)"
)
# After these, the roll is something that may happen in play, and no part of this result.
_CONDITION = re.compile(r"\b(?:if|when|whenever|may|can|unless|each|every|until)\b")
_PLAINLY_ENDS = re.compile(r"$|[,;:)!.]| ?[(–—-]| (?:and|but|ignoring|combining|re-?rolling)\b")
_ELSEWHERE = re.compile(r" (?:on|in|from|for) (?:the |an? )?(?P<name>.*?)(?: table\b|[.,;:!()]|$)")
_ONE_OF_THEM = re.compile(r"\b(?:take|keep|use|choose|pick)\b.*\b(?:high|low|better|best|wors)")
_IGNORING = re.compile(r"\b(?:ignor|disregard|re-?rolling)")


def read_cell(text: str, place: Place, forms: Forms) -> Cell:
    dice = amounts(text, forms)
    for order in _orders(text):
        count = order["count"] or "1"
        times = min(_COUNTS.get(count) or int(count), MOST_AT_ONCE)
        if _ELSEWHERE.match(order["rest"]):
            return Cell(text, place, dice, times=times)
        repeats = order["verb"] != "roll" or order["first"] or order["count"] or order["last"]
        if repeats and _PLAINLY_ENDS.match(order["rest"]) and not _ONE_OF_THEM.search(order.string):
            once = bool(_IGNORING.search(text.lower()))
            return Cell(text, place, dice, again=True, times=times, once=once)
    return Cell(text, place, dice)


def tables_named(text: str) -> list[str]:
    """The Omens of “Roll on the Omens table”, in small letters."""
    matches = (_ELSEWHERE.match(order["rest"]) for order in _orders(text))
    return [match["name"] for match in matches if match]


def _orders(text: str) -> Iterator[re.Match[str]]:
    lowered = text.lower()
    for sentence in re.split(r"(?<=[.!?]) ", lowered) if "roll" in lowered else ():
        order = _ORDER.search(sentence)
        if order and not _CONDITION.search(sentence, 0, order.start("verb")):
            yield order
