"""What one field's texts show when a whole list's are seen together: its ticks."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rulepress.entries.entry import Field
from rulepress_macros.pages.entries.known_words import commonest_forms
from rulepress_macros.pages.entries.measures import Units, in_one_unit, unmeasured

_LONGEST_VALUE, _MOST_VALUES = 32, 40


def compared(fields: Sequence[Field], units: Units) -> list[Field]:
    measured = in_one_unit(fields, units)
    if is_numeric(measured):
        return [*measured]
    is_mixed = any(one.ends and not other.ends for one, other in zip(fields, measured, strict=True))
    fields = [*map(unmeasured, fields)] if is_mixed else measured
    values = [one.values or _values(one.text) for one in fields]
    spellings = commonest_forms(value for each in values for value in each)
    ticked = [
        replace(one, values=tuple(dict.fromkeys(spellings[value] for value in each)))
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
