"""A column of a class's level table: plain text, a save, or a skill."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rulepress.dice.limits import MOST_SIDES
from rulepress.dice.roll import Term
from rulepress.errors import RulepressError, excerpt
from rulepress.mechanics.situation import NO_OPTIONS, Options
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import NAME
from rulepress.rules.classes.hit_dice import FOOTNOTE_MARKS
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.text.numbers import DASHES, number, whole_number

Kind = Literal["text", "save", "chance", "under"]
_CHANCE = re.compile(r"([0-9]{1,4})\s*(?:%|[\s-]*in[\s-]*([0-9]{1,4}))")


def bare(cell: int | str) -> str:
    """A cell without footnote marks; empty where it is a dash or the like."""
    text = str(cell).lower().translate(DASHES).strip().strip(FOOTNOTE_MARKS)
    return "" if text.strip("-") in ("", "n/a", "none", "nil") else text


def read_chance(cell: int | str) -> tuple[int, int] | None:
    """25% or 2-in-6 as the highest roll that succeeds and the die's sides."""
    match = _CHANCE.fullmatch(bare(cell))
    if match is None or not 1 <= (sides := int(match[2] or 100)) <= MOST_SIDES:
        return None
    return int(match[1]), sides


@dataclass(frozen=True)
class Column:
    name: str = field(metadata=NAME)
    values: int | tuple[int | str, ...] | Formula
    """One number for every level, a list from level 1, or a formula."""
    kind: Kind = "text"
    """text: shown as typed. save: roll the number or more. under: roll the number or less.
    chance: cells such as 25% or 2-in-6, where a bare number is a percentage."""
    dice: str = "d20"
    """What a save or under column rolls."""
    group: str | None = field(default=None, metadata=NAME)
    """Neighbouring columns of one group share a header."""
    source: str | None = None
    """The spreadsheet that `rulepress add` took this column from, and will update it from."""

    @property
    def title(self) -> str:
        """The name, made clear for use away from the table's grouped header."""
        return f"{self.group}: {self.name}" if self.group else self.name

    def value(self, level: int) -> int | str:
        values = self.values
        return values[level - 1] if isinstance(values, tuple) else value_at(values, level)

    def cell(self, level: int) -> str:
        value = self.value(level)
        text = number(value) if isinstance(value, int) else value
        is_bare_percentage = self.kind == "chance" and whole_number(text) is not None
        return f"{text}%" if is_bare_percentage else text

    def check(
        self, level: int, options: Options = NO_OPTIONS, terms: tuple[Term, ...] = ()
    ) -> Threshold | None:
        """None for text, and at a level where the cell is empty or a dash."""
        terms += options.terms
        text = bare(self.value(level))
        if self.kind == "text" or not text:
            return None
        if self.kind == "chance":
            if chance := read_chance(text) or read_chance(f"{text}%"):
                return Threshold(f"d{chance[1]}", chance[0], terms, under=True)
            expected = "a chance such as 25% or 2-in-6"
        else:
            # Tables also write a save as "13+" and a low roll as "1-2".
            plain = text.removesuffix("+") if self.kind == "save" else text.removeprefix("1-")
            if (target := whole_number(plain)) is not None:
                return Threshold(self.dice, target, terms, under=self.kind == "under")
            expected = "a whole number"
        raise RulepressError(
            f"Level {level} reads {excerpt(self.value(level))}. "
            f'Write {expected}, or "-" for none, or set kind = "text".'
        )
