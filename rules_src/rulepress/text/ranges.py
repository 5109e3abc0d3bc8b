"""The one grammar of a range of numbers: 3, 4-5, 4 to 5, 18+, 3 or less, <3.

These are the spellings that Rulepress itself writes. A book's own words are put into them at build
time, by random_tables/spans.py, since the browser has no word lists.
"""

import re

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012–—\u2015−\ufe63\uff0d", "-"))
_NUMBER = r"([+-]?\d{1,6})"
_RANGE = (
    rf"(>=|=>|≥|<=|=<|≤|>|<) ?{_NUMBER}"
    rf"|{_NUMBER} ?(?:(\+|or ?more)|(-|or ?less)|(?:-+?|to|\.\.\.?|…|~) ?{_NUMBER})?"
)


def tidied(text: str) -> str:
    """In small letters, with one kind of dash and one kind of space."""
    return " ".join(text.translate(_DASHES).lower().split())


def read_range(text: str) -> tuple[int | None, int | None] | None:
    """The ends of `tidied` text, where None is an open end. 96-00 is left backwards."""
    if not (match := re.fullmatch(_RANGE, text)):
        return None
    sign, bound, first, upwards, downwards, last = match.groups()
    if sign:
        step = sign in "<>"
        return (int(bound) + step, None) if sign.strip("=") in ">≥" else (None, int(bound) - step)
    low, high = int(first), int(last or first)
    if high < low and f"-{last}" in text:  # 1--6 has a long dash, though -3--1 has a minus
        high = abs(high)
    return None if downwards else low, None if upwards else high
