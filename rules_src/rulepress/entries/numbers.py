"""The number that a field's text stands for. In doubt there is none."""

import re
import unicodedata
from fractions import Fraction

_VULGAR = "½⅓⅔¼¾⅕⅙⅛⅒"
_FIGURES = rf"""(?x)
    (?P<sign>[-+−–]?)[$€£¥]?
    (?: (?:(?P<whole>\d{{1,9}})\ ?)?(?P<vulgar>[{_VULGAR}])
      | (?:(?P<units>\d{{1,9}})\ )?(?P<over>\d{{1,3}})[/\u2044](?P<under>\d{{1,3}})
      | (?P<grouped>[1-9]\d{{0,2}}(?P<mark>[,.'’\ ])\d{{3}}(?:(?P=mark)\d{{3}}){{0,4}})
        (?:(?!(?P=mark))[.,](?P<cents>\d{{1,2}}))?(?!\d)
      | (?P<plain>\d{{1,15}})(?:[.,](?P<decimals>\d{{1,6}}))?
    )"""
# After these the figures were only the start of something else: dice, a range, a product, a time.
_GOES_ON = r"(?i)\d|[.,:/\u2044]\d|\ \d|\ ?[^\W\d]\ ?[\d%]|\ ?[-–—~×*/]\ ?\d|k\b"
_BONUS = r"\ ?\+\ ?\d{1,2}(?![^\W\d]?\d)"


def number_in(text: str) -> Fraction | None:
    """What it begins with: 15 for “15 (leather)”, 3 for “3rd-level” and for Hit Dice of “3+1”."""
    text = " ".join(text.split())
    match = re.match(_FIGURES, text)
    if not match or (size := _size(match)) is None:
        return None
    rest = text[match.end() :]
    if re.match(_GOES_ON, rest) and not _is_a_penalty(size, rest):
        return None
    if re.match(r"\ ?\+\ ?\d", rest) and not re.match(_BONUS, rest):
        return None
    return size if match["sign"] in ("", "+") else -size


def _is_a_penalty(size: Fraction, rest: str) -> bool:
    """Hit Dice of “1-1” are no range, since a range rises."""
    penalty = re.match(r"[-–](\d)(?![^\W\d]?\d)", rest)
    return penalty is not None and int(penalty[1]) <= size < 10


def _size(match: re.Match[str]) -> Fraction | None:
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return int(match["whole"] or 0) + part
    if match["over"]:
        over, under = int(match["over"]), int(match["under"])
        # “20/60” is a short and a long range, and “8/8” is what is left of a total.
        is_fraction = 0 < over < under <= 10 and (over == 1 or (over, under) in ((2, 3), (3, 4)))
        return int(match["units"] or 0) + Fraction(over, under) if is_fraction else None
    if match["grouped"]:
        return Fraction(f"{int(match['grouped'].replace(match['mark'], ''))}.{match['cents'] or 0}")
    return Fraction(f"{int(match['plain'])}.{match['decimals'] or 0}")
