"""A column of a class's level table: plain text, or something to roll."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.dice.limits import MOST_SIDES
from rulepress.dice.roll import Term
from rulepress.errors import RulepressError
from rulepress.mechanics.check import Check
from rulepress.mechanics.grading import Graded
from rulepress.mechanics.inputs import Input
from rulepress.mechanics.settled import Settled
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import NAME, POSITIVE
from rulepress.rules.classes.hit_dice import FOOTNOTE_MARKS
from rulepress.rules.classes.progression import Formula, value_at
from rulepress.text.numbers import DASHES, number, whole_number

Kind = Literal["text", "save", "chance", "under", "thac0"]
ARMOUR_CLASS = Input("target", "Armour class (descending)", 0, asked=True)
# Tables also write a save as "13+", a low roll as "1-2" and THAC0 with its bonus, as "19 [0]".
_TRIMMINGS = {"save": r"\+$", "under": "^1-", "thac0": r"\s*[\[(][+-]?\d+[\])]$"}
_CHANCE = re.compile(r"([0-9]{1,4})\s*(?:%|[\s-]*in[\s-]*([0-9]{1,4}))")


def _plain(cell: int | str) -> str:
    return str(cell).lower().translate(DASHES).strip().strip(FOOTNOTE_MARKS)


def bare(cell: int | str) -> str:
    """A cell without footnote marks; empty where it is a dash or the like."""
    text = _plain(cell)
    return "" if text.strip("-") in ("", "n/a", "none", "nil") else text


def read_chance(cell: int | str) -> tuple[int, int] | None:
    """25%, 2-in-6 or 1-2 on 1d6 as the highest roll that succeeds and the die's sides."""
    match = _CHANCE.fullmatch(re.sub(r"^(?:1-(\d+)|(1)) on 1?d", r"\1\2-in-", bare(cell)))
    if match is None or not 1 <= (sides := int(match[2] or 100)) <= MOST_SIDES:
        return None
    return int(match[1]), sides


@dataclass(frozen=True)
class Column(Graded):
    name: str = field(metadata=NAME)
    values: int | tuple[int | str, ...] | Formula
    """One number for every level, a list from level 1, or a formula."""
    kind: Kind = "text"
    """text: shown as typed. save: roll the number or more. under: roll the number or less.
    chance: cells such as 25% or 2-in-6, where a bare number is a percentage.
    thac0: roll the number or more, adding the descending armour class that the reader types."""
    dice: str = "d20"
    """What a save, under or thac0 column rolls."""
    words: dict[str, str] = field(default_factory=dict, metadata={"max_length": 20})
    """What each cell that is a word means. Such a cell needs no roll."""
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
        return self.shown(self.value(level))

    def shown(self, value: int | str) -> str:
        text = number(value) if isinstance(value, int) else value
        is_bare_percentage = self.kind == "chance" and whole_number(text) is not None
        return f"{text}%" if is_bare_percentage else text

    def inputs(self) -> tuple[Input, ...]:
        return (ARMOUR_CLASS,) if self.kind == "thac0" else ()

    def check(
        self, level: int, options: Options = NO_OPTIONS, terms: tuple[Term, ...] = ()
    ) -> Check | None:
        return self.cell_check(self.value(level), Situation(given_terms=terms, options=options))

    def cell_check(self, cell: int | str, situation: Situation) -> Check | None:
        """None for text, and where the cell is empty or a dash."""
        if self.kind == "text":
            return None
        if word := self._word(cell):
            return Settled(word, self.words[word])
        return self.graded(self._threshold(cell, situation), situation) if bare(cell) else None

    def cell_faults(self, cell: int | str) -> Iterator[Diagnostic]:
        """What is wrong with rolling this cell. One that cannot be read raises an error."""
        if self.kind == "text" or not bare(cell) or self._word(cell):
            return
        plain = self._threshold(cell, Situation())
        plain.odds()
        # At a small target, outcomes that are in the right order can still coincide.
        typical = replace(plain, target=POSITIVE["le"]) if plain.under else plain
        yield from self.grade_faults(typical, [plain.dice])

    def _word(self, cell: int | str) -> str | None:
        return next((word for word in self.words if _plain(word) == _plain(cell)), None)

    def _threshold(self, cell: int | str, situation: Situation) -> Threshold:
        text, terms = bare(cell), situation.score_and_terms
        if self.kind == "chance":
            if chance := read_chance(text) or read_chance(f"{text}%"):
                return Threshold(f"d{chance[1]}", chance[0], terms, under=True)
        elif (target := whole_number(re.sub(_TRIMMINGS[self.kind], "", text))) is not None:
            terms += tuple(("armour class", situation.value(one)) for one in self.inputs())
            return Threshold(self.dice, target, terms, under=self.kind == "under")
        expected = "a chance such as 25% or 2-in-6" if self.kind == "chance" else "a whole number"
        raise RulepressError(
            f'Write {expected}, or "-" for none, or say in words what it means, '
            'or set kind = "text".'
        )
