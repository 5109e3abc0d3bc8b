"""What a roll came to, as a value. text/rolls.py puts it into words."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rulepress.dice.expression import Condition, Node

Term = tuple[str, int]
"""A labelled number, such as one part of a sum."""


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    mark: Literal["", "dropped", "rerolled", "again", "success", "botch", "natural"] = ""


@dataclass(frozen=True)
class Outcome:
    """One way that a roll can turn out."""

    key: str
    name: str
    success: bool | None = None
    meaning: str = ""


SUCCESS = Outcome("success", "Success", True)
FAILURE = Outcome("failure", "Failure", False)


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]
    total: int
    rolled: Node | None = None
    """The expression, with each group of dice replaced by what it gave."""
    notation: str = ""
    """The dice, where the working names them."""
    advantage: int = 0
    """1 where the better of two rolls was taken, and -1 the worse."""
    terms: tuple[Term, ...] = ()
    """What was added to the dice."""
    ignored: tuple[Term, ...] = ()
    """Modifiers that were set, but that this kind of roll does not take."""
    ignored_advantage: int = 0
    setting: Term | None = None
    """What the dice were read by, such as a difficulty."""
    against: tuple[int, ...] = ()
    """Other dice that the total had to beat."""
    goal: Condition | None = None
    goal_terms: tuple[Term, ...] = ()
    """What the goal was made of, where the modifiers went into it."""
    natural: bool = False
    """The dice alone decided it, whatever the total."""
    outcome: Outcome | None = None
    also: tuple[Outcome, ...] = ()
    """What happened as well, such as a match."""
    margin: int | None = None
    chance: Fraction | None = None
    """Before the dice fell: the chance of `chance_of` or, without that, of success."""
    chance_of: str = ""
    steps: tuple[tuple[str, "Roll"], ...] = ()
    """The named rolls that this one is made of."""
    separate: bool = False
    """The steps are totals in their own right, as in 6#4d6kh3."""
    label: str = ""
    """What the total counts, such as goblins."""
    readings: tuple["Roll", ...] = ()
    """The same dice under each setting, where the reader has not been told which holds."""

    @property
    def success(self) -> bool | None:
        return self.outcome.success if self.outcome else None

    def judged(self, goal: Condition, chance: Fraction | None) -> "Roll":
        """This roll as a plain success or failure."""
        outcome = SUCCESS if goal.holds(self.total) else FAILURE
        margin = goal.margin(self.total)
        return replace(self, goal=goal, outcome=outcome, margin=margin, chance=chance)


def added(terms: tuple[Term, ...]) -> int:
    return sum(value for _, value in terms)


def summed(notation: str, dice: tuple[Die, ...], rolled: int, terms: tuple[Term, ...]) -> Roll:
    """Named dice plus labelled terms."""
    return Roll(dice, rolled + added(terms), rolled, notation, terms=terms)
