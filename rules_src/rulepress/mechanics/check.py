"""What every kind of check has in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from rulepress.dice.rolling import Roll
from rulepress.dice.sources import DiceSource
from rulepress.text.numbers import MINUS, number

Term = tuple[str, int]
"""A labelled part of a sum."""

MOST_MODIFIER = 99


class Check(Protocol):
    def odds(self) -> Fraction: ...

    def resolve(self, dice: DiceSource) -> Roll: ...


@dataclass(frozen=True)
class Options:
    """What the table has chosen for every roll, until it says otherwise."""

    modifier: int = 0
    alternative_dice: bool = False
    criticals: bool = False

    @property
    def terms(self) -> tuple[Term, ...]:
        return (("situation", self.modifier),) if self.modifier else ()


NO_OPTIONS = Options()


def labelled_sum(dice: str, rolled: int, terms: Iterable[Term]) -> str:
    working, total = f"{number(rolled)} on {dice}", rolled
    added = ""
    for label, value in terms:
        added += f" {MINUS if value < 0 else '+'} {number(abs(value))} {label}".rstrip()
        total += value
    return f"{working}{added} = {number(total)}" if added else working
