"""The hit points that a creature's fields stand for. In doubt there are none. Build time only."""

import re
from collections.abc import Iterable
from typing import NamedTuple, get_args

from rulepress.entries.declaration import HitDie
from rulepress.entries.numbers import number_in
from rulepress.rules.classes.hit_dice import FOOTNOTE_MARKS, Line, read_line
from rulepress.text.numbers import DASHES
from rulepress.text.words import ANY_LANGUAGE

_USUAL_DICE: tuple[HitDie, ...] = get_args(HitDie)
_FEWEST_AVERAGES, _SHARE_OF_AVERAGES = 3, 0.8

# A figure and perhaps another in brackets. Only a semicolon sets further words apart from them.
_PARTS = re.compile(r"([^(\[;]+)(?:[(\[]([^)\]]+)[)\]])?[*†‡. ]*(?:;.*)?")
_POINTS = ANY_LANGUAGE.pattern("health", "life")
_WHOLE = r"\d+|\d{1,3}(?:[,. ]\d{3})+"
_NAMED = re.compile(rf"({_WHOLE}) ?{_POINTS}|{_POINTS}:? ?({_WHOLE})")
_BONUS = r"(?: ?[-+] ?\d+)?"
_DICE = re.compile(rf"(\d*)(?:d|{ANY_LANGUAGE.pattern('die_letters')})(\d+{_BONUS})(?: {_POINTS})?")


class HitPoints(NamedTuple):
    printed: int | None = None
    dice: str | None = None


class _Figures(NamedTuple):
    printed: int | None = None
    line: Line | None = None


def hit_points_in(points: str = "", hit_dice: str = "", die: str | None = None) -> HitPoints:
    """From the text of either field or both. `die` is what Hit Dice of “3+1” are rolled on."""
    own, counted = _of_points(points), _of_hit_dice(hit_dice, die)
    if points and not any(own):
        return HitPoints()  # such as “8 for each head”, which the dice would not give either
    printed, line = own.printed or counted.printed, own.line or counted.line
    if printed and line and not line.count <= printed - line.modifier <= line.count * line.sides:
        line = None
    return HitPoints(printed, str(line) if line else None)


def counts_dice(hit_dice: str) -> bool:
    """Whether it is like “3+1”, which says how many dice but not which."""
    return _is_a_count(_parts(hit_dice)[0])


def die_behind(fields: Iterable[tuple[str, str]]) -> HitDie | None:
    """The die whose averages a book prints beside its Hit Dice, as the d8 of “3+1 (14hp)”."""
    known = [
        (_parts(hit_dice)[0], printed)
        for points, hit_dice in fields
        if counts_dice(hit_dice) and (printed := hit_points_in(points, hit_dice).printed)
    ]
    fewest = max(_FEWEST_AVERAGES, _SHARE_OF_AVERAGES * len(known))
    fitting = [
        die
        for die in _USUAL_DICE
        if sum(_is_average(printed, read_line(count, die)) for count, printed in known) >= fewest
    ]
    return fitting[0] if len(fitting) == 1 else None


def _of_points(text: str) -> _Figures:
    first, aside = _parts(text)
    for figure, dice in ((first, aside), (aside, first)):
        printed, line = _whole(figure) or _named(figure), _dice(dice)
        if (printed or not figure) and (line or not dice):
            return _Figures(printed, line)
    return _Figures()


def _of_hit_dice(text: str, die: str | None) -> _Figures:
    first, aside = _parts(text)
    if printed := _named(first):
        return _Figures(printed, _dice(aside))
    if line := _dice(first):
        printed = _whole(aside) or _named(aside)
        return _Figures(printed, line) if printed or not aside else _Figures()
    if _is_a_count(first):
        if line := _dice(aside):
            return _Figures(None, line)
        printed = _named(aside)
        return _Figures(printed, read_line(first, die)) if printed or not aside else _Figures()
    # Books differ on what half a die is, so only the figure beside it counts.
    is_a_part = re.fullmatch(r"\S{1,3}", first) and 0 < (number_in(first) or 0) < 1
    return _Figures(_named(aside), _dice(aside)) if is_a_part else _Figures()


def _parts(text: str) -> tuple[str, str]:
    match = _PARTS.fullmatch(" ".join(text.lower().translate(DASHES).split()))
    first, aside = (
        (one.strip(f"{FOOTNOTE_MARKS}.") for one in match.groups("")) if match else ("", "")
    )
    return first, aside


def _whole(text: str) -> int | None:
    size = number_in(text) if re.fullmatch(_WHOLE, text) else None
    return int(size) if size and size.denominator == 1 else None


def _named(text: str) -> int | None:
    match = _NAMED.fullmatch(text)
    return _whole(match[1] or match[2]) if match else None


def _dice(text: str) -> Line | None:
    match = _DICE.fullmatch(text)
    return read_line(f"{match[1]}d{match[2]}") if match else None


def _is_a_count(text: str) -> bool:
    """“1-1” is one, but “3-7” is a range."""
    return bool(re.fullmatch(rf"\d+{_BONUS}", text) and number_in(text.replace(" ", "")))


def _is_average(printed: int, line: Line | None) -> bool:
    """Rounded either way."""
    return (
        line is not None and abs(2 * (printed - line.modifier) - line.count * (line.sides + 1)) <= 1
    )
