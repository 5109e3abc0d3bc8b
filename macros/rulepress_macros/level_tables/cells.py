"""What a column's cells look like, whatever its heading says."""

import re

from rulepress.rules.classes.columns import bare

LOWEST_FIRST_SAVE = 6
"""No game asks less of a first-level character; a lower number is a bonus."""


def filled(cells: list[str]) -> list[str]:
    """Without footnote marks, dashes and blanks."""
    return [text for text in map(bare, cells) if text]


def numbers(cells: list[str]) -> list[int]:
    return [int(text.rstrip("+")) for text in filled(cells) if _is_number(text)]


def words(cells: list[str]) -> list[str]:
    """The cells such as T, D+ or No, each once."""
    found = (cell for cell in cells if re.fullmatch(r"[^\W\d_][^\d]*", bare(cell)))
    return list(dict.fromkeys(found))


def are_numbers_and_words(cells: list[str]) -> bool:
    return all(_is_number(bare(cell)) or words([cell]) for cell in cells if bare(cell))


def are_figures(cells: list[str]) -> bool:
    """Numbers, chances or dice, as against names."""
    texts = filled(cells)
    return not texts or any(re.match(r"[+-]?\d", text) for text in texts)


def are_targets(cells: list[str]) -> bool:
    """Numbers to meet on a d20 start high and fall. One past 20 is taken for a slip."""
    found = numbers(cells)
    if not found or not are_numbers_and_words(cells) or not LOWEST_FIRST_SAVE <= found[0] <= 20:
        return False
    return [number for number in found if number <= 20][-1] <= found[0]


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}\+?", text))
