"""What one field's texts show when a whole list's are seen together: ticks, and units."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from rulepress.entries.entry import Field

_LONGEST_VALUE, _MOST_VALUES = 32, 40


def compared(fields: Sequence[Field]) -> list[Field]:
    measured = _in_one_unit(fields)
    if is_numeric(measured):
        return [*measured]
    if measured != fields:
        fields = [replace(one, number=None) for one in fields]
    values = [one.values or _values(one.text) for one in fields]
    spellings: dict[str, str] = {}
    for value, _ in Counter(value for each in values for value in each).most_common():
        spellings.setdefault(value.casefold(), value)
    ticked = [
        replace(one, values=tuple(dict.fromkeys(spellings[value.casefold()] for value in each)))
        for one, each in zip(fields, values, strict=True)
    ]
    return ticked if can_be_ticked(ticked) else [*fields]


def is_numeric(fields: Sequence[Field]) -> bool:
    """Most have a number, and it is not always the same."""
    numbers = [one.number for one in fields if one.number is not None]
    filled = sum(any(map(str.isalnum, one.text)) for one in fields)
    return 2 * len(numbers) > filled and len(set(numbers)) > 1


def can_be_ticked(fields: Sequence[Field]) -> bool:
    """A few short values recur, and tell some entries from others."""
    counts = Counter(value for one in fields for value in one.values)
    recurring = sum(count for count in counts.values() if count > 1)
    figured = sum(count for value, count in counts.items() if re.search(r"\d", value))
    offered = counts.total() + sum(not one.values for one in fields)
    return 1 < len(counts) <= _MOST_VALUES and recurring >= 0.6 * offered and figured <= len(fields)


def _values(text: str) -> tuple[str, ...]:
    parts = re.split(r",(?!\d)|;", re.sub(r"\(.*?(\)|$)", "", text))
    words = (" ".join(part.split()).rstrip(". ") for part in parts)
    return tuple(one for one in words if any(map(str.isalnum, one)) and len(one) <= _LONGEST_VALUE)


def _in_one_unit(fields: Sequence[Field]) -> Sequence[Field]:
    """Among hours, “10 minutes” is not 10. Only the commonest unit keeps its numbers."""
    units = [_unit(one) for one in fields]
    by_number = defaultdict(set)
    for one, unit in zip(fields, units, strict=True):
        by_number[one.number].add(unit)
    counts = Counter(unit for unit in units if unit)
    # The endings of 1st, 2nd and 3rd differ too, but each number has only one.
    are_endings = all(len(each) == 1 for each in by_number.values()) and not any(
        unit.startswith(" ") for unit in counts
    )
    if are_endings or 2 * counts.total() < sum(one.number is not None for one in fields):
        return fields
    commonest = max(counts, key=counts.__getitem__, default="").strip()
    return [
        one if unit.strip() in ("", commonest) else replace(one, number=None)
        for one, unit in zip(fields, units, strict=True)
    ]


def _unit(field: Field) -> str:
    """Its first letters, which a plural shares, after the space if it has one."""
    match = re.match(r"[\W\d]*?[\d½¼¾]( ?[^\W\d]{1,3})", field.text)
    return match[1].casefold() if match and field.number is not None else ""
