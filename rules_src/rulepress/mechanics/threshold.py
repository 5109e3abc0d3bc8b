"""Dice plus modifiers against a number: the shape of most tasks, skills and saves."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from rulepress.dice.exact import chance_of
from rulepress.dice.expression import Condition
from rulepress.dice.notation import parse
from rulepress.dice.roll import FAILURE, SUCCESS, Outcome, Roll, Term, added, summed
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import PassOrFail
from rulepress.text.numbers import number, percent, typeset

CRITICAL_SUCCESS = Outcome("critical_success", "Critical success", True)
CRITICAL_FAILURE = Outcome("critical_failure", "Critical failure", False)


@dataclass(frozen=True)
class Threshold(PassOrFail):
    notation: str
    target: int
    terms: tuple[Term, ...] = ()
    """Higher is always better: added to the dice, or to the target when rolling under it."""
    under: bool = False
    must_beat: bool = False
    critical_success: int | None = None
    critical_failure: int | None = None

    @property
    def dice(self) -> str:
        return self.notation

    @property
    def needed(self) -> int:
        """The worst roll of the dice alone that succeeds."""
        if self.under:
            return self.target + added(self.terms)
        return self.target + self.must_beat - added(self.terms)

    @property
    def needs(self) -> str:
        if self.odds() == 1:
            return "any"
        return f"≤{number(self.needed)}" if self.under else f"{number(self.needed)}+"

    def odds(self) -> Fraction:
        if self.under:
            return _chance(self.dice, None, self.needed)
        return _chance(self.dice, self.needed, None)

    def outcomes(self) -> dict[Outcome, Fraction]:
        worst, best = {}, {}
        if self.critical_failure is not None:
            at_most = self.critical_failure - added(self.terms)
            worst[CRITICAL_FAILURE] = _chance(self.dice, None, at_most)
        if self.critical_success is not None:
            at_least = self.critical_success - added(self.terms)
            best[CRITICAL_SUCCESS] = _chance(self.dice, at_least, None)
        failure, success = 1 - self.odds() - sum(worst.values()), self.odds() - sum(best.values())
        return {**worst, FAILURE: failure, SUCCESS: success, **best}

    def chances(self) -> dict[str, Fraction]:
        return super().chances() | {"success": self.odds(), "failure": 1 - self.odds()}

    def in_full(self) -> str:
        needs = f"Needs {self.needs} on {typeset(self.dice)}. " if 0 < self.odds() < 1 else ""
        outcomes = self.outcomes()
        criticals = "".join(
            f" {one.name}: {percent(outcomes[one])}."
            for one in (CRITICAL_SUCCESS, CRITICAL_FAILURE)
            if one in outcomes
        )
        return f"{needs}{super().in_full()}{criticals}"

    def resolve(self, source: DiceSource) -> Roll:
        fallen = roll_expression(parse(self.dice), source)
        if self.under:
            roll = summed(self.dice, fallen.dice, fallen.total, ())
            basis = (("", self.target), *self.terms) if self.terms else ()
            return replace(roll, goal_terms=basis).judged(Condition(high=self.needed), self.odds())
        goal = Condition(low=self.target + self.must_beat, strict=self.must_beat)
        roll = summed(self.dice, fallen.dice, fallen.total, self.terms).judged(goal, self.odds())
        if self.critical_success is not None and roll.total >= self.critical_success:
            return replace(roll, outcome=CRITICAL_SUCCESS)
        if self.critical_failure is not None and roll.total <= self.critical_failure:
            return replace(roll, outcome=CRITICAL_FAILURE)
        return roll


@lru_cache(maxsize=1024)
def _chance(dice: str, low: int | None, high: int | None) -> Fraction:
    return chance_of(parse(dice).root, Condition(low, high))
