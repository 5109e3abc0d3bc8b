"""Conditions on an entry's fields, such as “HP >= 10”, and the order of entries by a field."""

import operator
import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from rulepress.entries.entry import Entry, Field
from rulepress.errors import RulepressError, excerpt
from rulepress.text.numbers import DASHES, whole_number

_COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})
_SIGN = r"([<>!=]?=|[<>])"
_EXAMPLES = 'Write it as "HP >= 10", "Level = 2-4" or "Size = Tiny or Small".'


@dataclass(frozen=True)
class Filter:
    label: str
    sign: str
    """=, != or a comparison."""
    wanted: tuple[str, ...]
    """Any one will do: a number, a range, a field's whole text, or one of its values."""

    def __post_init__(self) -> None:
        if not (self.label and self.wanted and all(re.match("[^<>=]", one) for one in self.wanted)):
            raise RulepressError(f"A condition is a field, a sign and a value. {_EXAMPLES}")
        for one in self.wanted if self.sign in _COMPARISONS else ():
            if _number(one) is None:
                raise RulepressError(f"{self.sign} needs a number, not {excerpt(one)}. {_EXAMPLES}")

    def keeps(self, entry: Entry) -> bool:
        """An entry that lacks the field meets only !=."""
        field = field_of(entry, self.label)
        meets = field is not None and any(self._meets(field, one) for one in self.wanted)
        return meets != (self.sign == "!=")

    @property
    def words(self) -> list[str]:
        """What it wants that is neither a number nor a range."""
        return [one for one in self.wanted if _span(one) is None]

    def _meets(self, field: Field, wanted: str) -> bool:
        if (ends := field.ends) and (span := _span(wanted)):
            if self.sign in _COMPARISONS:
                return any(_COMPARISONS[self.sign](end, span[0]) for end in ends)
            if span[0] <= ends[1] and ends[0] <= span[1]:
                return True
        texts = map(folded, (field.text, *field.values))
        return self.sign not in _COMPARISONS and folded(wanted) in texts


def filters_in(text: str) -> list[Filter]:
    """Conditions are joined by “and”, which a label may hold too."""
    filters, rest = [], ""
    for part in re.split(r"\s+and\s+(?=.*[<>=])", text.translate(_SIGNS)):
        label, *condition = re.split(_SIGN, rest + part, maxsplit=1)
        rest = "" if condition else f"{label} and "
        if condition:
            filters.append(filter_of(label, "".join(condition)))
    if rest:
        raise RulepressError(f"{excerpt(text)} is no condition. {_EXAMPLES}")
    return filters


def filter_of(label: str, condition: str) -> Filter:
    """With no sign, the condition is what the field must equal."""
    match = re.fullmatch(rf"(?s)\s*{_SIGN}?(.*)", condition.translate(_SIGNS))
    assert match  # it fits any text
    wanted = (one.strip() for one in re.split(r"\s+or\s+", match[2]))
    return Filter(label.strip(), (match[1] or "=").replace("==", "="), tuple(wanted))


def field_of(entry: Entry, label: str) -> Field | None:
    wanted = folded(label)
    return next((field for name, field in entry.fields.items() if folded(name) == wanted), None)


def rank(field: Field | None, *, descending: bool) -> tuple[int, Fraction, str]:
    """Numbers come before words, and blanks last, whichever way a sort runs."""
    kind = 2 if field is None or not field.text else int(field.ends is None)
    letters = unicodedata.normalize("NFKD", folded(field.text)) if field else ""
    letters = "".join(one for one in letters if not unicodedata.combining(one))
    least = field.ends[0] if field and field.ends else Fraction(0)
    return -kind if descending else kind, least, letters


def folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def _span(text: str) -> tuple[Fraction, Fraction] | None:
    ends = [*map(_number, re.split(r"(?<=\d) ?- ?", text.translate(DASHES), maxsplit=1))]
    lowest, highest = ends[0], ends[-1]
    return None if lowest is None or highest is None else (lowest, highest)


def _number(text: str) -> Fraction | None:
    if (whole := whole_number(text)) is not None:
        return Fraction(whole)
    is_fraction = re.fullmatch(r"[+-]?[0-9]{1,15}(\.[0-9]{1,15}|/[1-9][0-9]{0,15})", text)
    return Fraction(text) if is_fraction else None
