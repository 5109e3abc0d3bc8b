"""Numbers as a reader sees and types them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from rulepress.errors import RulepressError, excerpt

MINUS = "−"
DASHES = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-"))
# Thousands come in threes, so "1.750" is whole and "1.75" is not.
_WHOLE = re.compile(r"[+-]?([0-9]{1,15}|[1-9][0-9]{0,2}([,.'’\s])[0-9]{3}(\2[0-9]{3}){0,3})")


def number(value: int) -> str:
    return f"{value:,}".replace("-", MINUS)


def signed(value: int) -> str:
    return f"{value:+,}".replace("-", MINUS)


def typeset(notation: str) -> str:
    """Dice notation with true signs. The parser reads the result too."""
    # A hyphen stays in 2-in-6, in 1-2 on 1d6, and in a label such as men-at-arms.
    minus = r"(?i)(?<!in)-(?!in|\s*\d+\s*on|(?<=[a-z]{2}-)[a-z]{2})"
    notation = re.sub(minus, MINUS, notation.strip())
    notation = re.sub(r"\*(?!\**$)", "×", notation)  # a star at the end marks a footnote
    return notation.replace(">=", "≥").replace("<=", "≤")


def round_half_up(value: Fraction, places: int = 0) -> Fraction:
    scale: int = 10**places
    magnitude = Fraction(int(abs(value) * scale + Fraction(1, 2)), scale)
    return magnitude if value >= 0 else -magnitude


def decimal(value: Fraction, places: int = 2, *, trim: bool = True) -> str:
    rounded = round_half_up(value, places)
    whole, part = divmod(int(abs(rounded) * 10**places), 10**places)
    digits = f"{part:0{places}}" if places else ""
    digits = digits.rstrip("0") if trim else digits
    return f"{MINUS if rounded < 0 else ''}{whole:,}{'.' if digits else ''}{digits}"


@lru_cache(maxsize=1024)  # a table of odds repeats a few chances many times
def percent(chance: Fraction, places: int = 0) -> str:
    """Round half up, but let only certainty read 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    step = Fraction(1, 10**places)
    rounded = round_half_up(chance * 100, places)
    prefix = "<" if rounded == 0 else ">" if rounded == 100 else ""
    return f"{prefix}{decimal(min(max(rounded, step), 100 - step), places, trim=False)}%"


def chance_in_words(chance: Fraction) -> str:
    return "cannot fail" if chance == 1 else "cannot succeed" if chance == 0 else percent(chance)


def chance_with_fraction(chance: Fraction) -> str:
    """The percentage, and the exact fraction where it is short enough to read."""
    readable = 1 < chance.denominator < 10**20
    return f"{percent(chance)} ({chance})" if readable else chance_in_words(chance)


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{number(count)} {singular if count == 1 else plural or singular + 's'}"


def whole_number(typed: object) -> int | None:
    """Read 1750, 1,750, 1.750 or 1 750; None for anything that is not a whole number."""
    text = str(typed).strip().translate(DASHES)
    return int(re.sub(r"[^0-9-]", "", text)) if _WHOLE.fullmatch(text) else None


def number_between(label: str, typed: object, lowest: int, highest: int) -> int:
    value = whole_number(typed)
    if value is None or not lowest <= value <= highest:
        found = f", not {excerpt(typed, 20)}" if typed != "" else ""
        raise RulepressError(
            f"{label} must be a whole number from {number(lowest)} to {number(highest)}{found}."
        )
    return value


def first_few(names: Sequence[str], most: int = 8) -> str:
    rest = [f"{len(names) - most} more"] if len(names) > most else []
    return listed([*names[:most], *rest])
