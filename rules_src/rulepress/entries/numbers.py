"""The number that a field's text stands for. In doubt there is none."""

import re
import unicodedata
from fractions import Fraction

from rulepress.text.words import ANY_LANGUAGE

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
# Words between two numbers make one thing of them: “2 to 8”, “1 in 6”, “2 gp 5 sp”.
_JOINED = r"[ -][^\W\d]+[ -]\d++(?![^\W\d]\d)|(?: [^\W\d]+){2} \d+$"
_FROM_TO = rf"(?i){ANY_LANGUAGE.pattern('from_to')}"


def number_in(text: str, point: str = "") -> Fraction | None:
    """What it begins with: 15 for “15 (leather)”, 3 for “3rd-level” and for Hit Dice of “3+1”.

    `point` is the mark that decimals are known to follow. Without it, “1.250” is whole.
    """
    text = " ".join(text.split())
    match = re.match(_FIGURES, text)
    if not match or (size := _size(match, point)) is None:
        return None
    rest = text[match.end() :]
    if re.match(_GOES_ON, rest) and not _is_a_penalty(size, rest):
        return None
    if re.match(_JOINED, rest):
        return None
    if re.match(r"\ ?\+\ ?\d", rest) and not re.match(_BONUS, rest):
        return None
    return size if match["sign"] in ("", "+") else -size


def span_in(text: str, point: str = "") -> tuple[Fraction, Fraction] | None:
    """The ends of the range that it begins with: “2-8”, “3 a 7*”."""
    if not (parts := _range_parts(text)):
        return None
    least, most = (number_in(part, point) for part in parts)
    return None if least is None or most is None or least >= most else (least, most)


def unit_in(text: str) -> str:
    """The word straight after its number or its range: “gp” for “2 gp”, none for “6 (27hp)”."""
    last = (_range_parts(text) or [text])[-1]
    figures = re.match(_FIGURES, last)
    word = figures and re.match(r" ?([^\W\d]+)", last[figures.end() :])
    is_a_unit = word and word[0].casefold() not in ANY_LANGUAGE["ordinal_endings"]
    return word[1] if word and is_a_unit else ""


def point_in(text: str) -> str:
    """The mark before its decimals, where that cannot be one between thousands."""
    match = re.match(_FIGURES, text)
    if not match or not (match["decimals"] or match["cents"]) or number_in(text) is None:
        return ""
    return text[match.start("decimals" if match["decimals"] else "cents") - 1]


def _range_parts(text: str) -> tuple[str, str] | None:
    first = re.match(_FIGURES, text)
    link = first and re.match(r" ?[-–—~] ?| ([^\W\d]+) ", text[first.end() :])
    if not first or not link or (link[1] and not re.fullmatch(_FROM_TO, f"1 {link[1]} 2")):
        return None
    last = text[first.end() + link.end() :]
    return (first[0], last) if re.match(_FIGURES, last) else None


def _is_a_penalty(size: Fraction, rest: str) -> bool:
    """Hit Dice of “1-1” are no range, since a range rises."""
    penalty = re.match(r"[-–](\d)(?![^\W\d]?\d)", rest)
    return penalty is not None and int(penalty[1]) <= size < 10


def _size(match: re.Match[str], point: str) -> Fraction | None:
    if match["vulgar"]:
        part = Fraction(unicodedata.numeric(match["vulgar"])).limit_denominator(10)
        return int(match["whole"] or 0) + part
    if match["over"]:
        over, under = int(match["over"]), int(match["under"])
        # “20/60” is a short and a long range, and “8/8” is what is left of a total.
        is_fraction = 0 < over < under <= 10 and (over == 1 or (over, under) in ((2, 3), (3, 4)))
        return int(match["units"] or 0) + Fraction(over, under) if is_fraction else None
    if match["grouped"]:
        if match["mark"] == point and match["grouped"].count(point) == 1 and not match["cents"]:
            return Fraction(match["grouped"].replace(point, "."))
        return Fraction(f"{int(match['grouped'].replace(match['mark'], ''))}.{match['cents'] or 0}")
    return Fraction(f"{int(match['plain'])}.{match['decimals'] or 0}")
