"""A booklet to fold: half-size pages, two to a side, in the order for stapling."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_PAGES = 64
"""Sixteen sheets, past which a fold will not lie flat nor a desk stapler go through."""
_PAGES_TO_A_SHEET = 4
_USUAL_LETTERS_TO_A_PAGE = 2200
_MOST_LETTERS_TO_A_PAGE = 4000
TOO_THICK = (
    f"This is not offered, because at half size it runs to more than {MOST_PAGES} pages "
    f"({MOST_PAGES // _PAGES_TO_A_SHEET} sheets), which is too thick to fold and staple."
)


def sheets(pages: int) -> int:
    return -(-pages // _PAGES_TO_A_SHEET)


def sides(pages: int) -> list[tuple[int | None, int | None]]:
    """The left and right page of each side of paper, outermost first. None is a blank page."""
    last = sheets(pages) * _PAGES_TO_A_SHEET
    found = []
    for low in range(1, last // 2 + 1):
        high = last + 1 - low
        first, second = (page if page <= pages else None for page in (low, high))
        found.append((second, first) if low % 2 else (first, second))
    return found


class Guess(NamedTuple):
    fewest: int
    likely: int


def guess(texts: Iterable[str]) -> Guess:
    """How many half-size pages this would take, without setting it."""
    letters = sum(len(text) - text.count("\n") for text in texts)
    return Guess(letters // _MOST_LETTERS_TO_A_PAGE, letters // _USUAL_LETTERS_TO_A_PAGE)
