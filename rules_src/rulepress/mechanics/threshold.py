"""Dice plus modifiers against a number: the shape of most tasks, skills and saves."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rulepress.dice.exact import chance_of
from rulepress.dice.expression import Condition
from rulepress.dice.notation import parse
from rulepress.dice.rolling import Roll, roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import Term, labelled_sum
from rulepress.text.numbers import number, signed, typeset


@dataclass(frozen=True)
class Threshold:
    dice: str
    target: int
    terms: tuple[Term, ...] = ()
    """Higher is always better: added to the dice, or to the target when rolling under it."""
    under: bool = False
    must_beat: bool = False
    critical_success: int | None = None
    critical_failure: int | None = None

    @property
    def added(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def needed(self) -> int:
        """The worst roll of the dice alone that succeeds."""
        if self.under:
            return self.target + self.added
        return self.target + self.must_beat - self.added

    @property
    def needs(self) -> str:
        if self.odds() == 1:
            return "any"
        return f"≤{number(self.needed)}" if self.under else f"{number(self.needed)}+"

    def odds(self) -> Fraction:
        if self.under:
            return _chance(self.dice, None, self.needed)
        return _chance(self.dice, self.needed, None)

    def outcomes(self) -> dict[str, Fraction]:
        chances = {"success": self.odds(), "failure": 1 - self.odds()}
        if self.critical_success is not None:
            chances["critical_success"] = _chance(
                self.dice, self.critical_success - self.added, None
            )
        if self.critical_failure is not None:
            chances["critical_failure"] = _chance(
                self.dice, None, self.critical_failure - self.added
            )
        return chances

    def resolve(self, dice: DiceSource) -> Roll:
        roll = roll_expression(parse(self.dice), dice)
        working = labelled_sum(typeset(self.dice), roll.total, () if self.under else self.terms)
        if self.under:
            roll = replace(roll, working=working).against(Condition(high=self.needed), self.odds())
            changes = "".join(f", {signed(value)} {label}" for label, value in self.terms)
            basis = f" ({number(self.target)}{changes})" if changes else ""
            return replace(roll, working=roll.working + basis)
        goal = Condition(low=self.target + self.must_beat, strict=self.must_beat)
        roll = Roll(roll.dice, roll.total + self.added, working).against(goal, self.odds())
        high, low = self.critical_success, self.critical_failure
        if (high is not None and roll.total >= high) or (low is not None and roll.total <= low):
            return replace(roll, verdict=f"Critical {roll.verdict.lower()}")
        return roll


@lru_cache(maxsize=1024)
def _chance(dice: str, low: int | None, high: int | None) -> Fraction:
    return chance_of(parse(dice).root, Condition(low, high))
