"""A monster, spell or item: a name and labelled fields."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Field:
    text: str
    """As the book prints it."""
    number: Fraction | None = None
    """What it is sorted and filtered by: 15 for “15 (leather)”."""
    values: tuple[str, ...] = ()
    """What it can be ticked as: each of its tags, or each word of an italic line."""
    span: tuple[Fraction, Fraction] | None = None
    """The ends of a range, such as “3 to 7”, which has no one number."""
    unit: str = ""
    """What the numbers of this field count throughout its list."""

    @property
    def ends(self) -> tuple[Fraction, Fraction] | None:
        """The least and the most that it can be."""
        return self.span if self.number is None else (self.number, self.number)


@dataclass(frozen=True)
class Entry:
    name: str
    fields: Mapping[str, Field]
    """By the book's own labels, in its own order."""
