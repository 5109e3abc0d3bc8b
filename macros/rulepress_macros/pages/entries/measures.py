"""Makes one field's numbers comparable throughout a list: its decimal mark, and its units."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf

from rulepress.entries.entry import Field
from rulepress.entries.numbers import number_in, point_in, span_in, unit_in
from rulepress.text.words import ANY_LANGUAGE

Units = Mapping[str, float]
"""What each is worth, as the list's declaration has it."""


def points_in(fields: Iterable[Field]) -> set[str]:
    return {point_in(one.text) for one in fields if one.number is not None} - {""}


def with_decimals(fields: Sequence[Field], points_of_list: set[str]) -> list[Field]:
    """Beside “0,5 kg”, “1,250 kg” is 1¼. With such decimals only elsewhere, it is in doubt."""
    own = points_in(fields)
    if not own and any(re.match(r"\d{3}", one.text) for one in fields):
        return [*fields]  # among whole hundreds, it is thousands

    def reread(field: Field) -> Field:
        for point in points_of_list if field.ends else ():
            number, span = number_in(field.text, point), span_in(field.text, point)
            if (number, span) != (number_in(field.text), span_in(field.text)):
                is_sure = own == {point}
                return replace(field, number=number, span=span) if is_sure else unmeasured(field)
        return field

    return [*map(reread, fields)]


def in_one_unit(fields: Sequence[Field], units: Units) -> list[Field]:
    """Among hours, “10 minutes” is not 10. Unless declared, only the commonest unit counts."""
    words = [unit_in(one.text) if one.ends else "" for one in fields]
    worths = {name: Fraction(str(worth)) for name, worth in units.items() if is_a_worth(worth)}
    names = [_declared(word, worths) for word in words]
    if used := {*filter(None, names)}:
        ones = [name for name, worth in worths.items() if worth == 1]
        bases = [name for name in ones if name in used or len(ones) == 1]
        base = min(bases or sorted(used), key=worths.__getitem__)
        return [
            _scaled(one, worths[name] / worths[base], base) if name else unmeasured(one)
            for one, name in zip(fields, names, strict=True)
        ]
    stems = Counter(_stem(word) for word in words if word)
    if not stems or 2 * stems.total() < sum(bool(one.ends) for one in fields):
        return [*fields]
    commonest = max(stems, key=stems.__getitem__)
    spellings = Counter(word for word in words if _stem(word) == commonest)
    unit = max(spellings, key=spellings.__getitem__)
    return [
        replace(one, unit=unit) if _stem(word) in ("", commonest) else unmeasured(one)
        for one, word in zip(fields, words, strict=True)
    ]


def units_apart(fields: Sequence[Field]) -> list[str]:
    """The units of a finished field, if some of them could not be compared with the rest."""
    figures = [one for one in fields if number_in(one.text) is not None or span_in(one.text)]
    stems = {_stem(unit_in(one.text)): unit_in(one.text) for one in figures if unit_in(one.text)}
    is_any_left_out = any(unit_in(one.text) and not one.ends for one in figures)
    return [*stems.values()] if is_any_left_out and len(stems) > 1 else []


def is_a_worth(worth: float) -> bool:
    return 0 < worth < inf


def unmeasured(field: Field) -> Field:
    return replace(field, number=None, span=None)


def _scaled(field: Field, by: Fraction, unit: str) -> Field:
    number = None if field.number is None else field.number * by
    span = (field.span[0] * by, field.span[1] * by) if field.span else None
    return replace(field, number=number, span=span, unit=unit)


def _declared(word: str, names: Iterable[str]) -> str:
    """The name of that unit, which may be printed in the plural."""
    endings = ("", *sorted(ANY_LANGUAGE["endings"]))
    forms = ((name, name.rstrip(".").casefold() + end) for end in endings for name in names)
    return next((name for name, form in forms if word and form == word.casefold()), "")


def _stem(word: str) -> str:
    """Its first letters, which a plural shares."""
    return (word.casefold().removesuffix("s") if len(word) > 2 else word.casefold())[:3]
