"""The outcomes of a roll against a number, and what it takes to reach each."""

from dataclasses import dataclass
from functools import cached_property

from rulepress.dice.roll import FAILURE, SUCCESS, Outcome

CRITICAL_SUCCESS = Outcome("critical_success", "Critical success", True)
CRITICAL_FAILURE = Outcome("critical_failure", "Critical failure", False)


@dataclass(frozen=True)
class Rung:
    """Reached at a fixed total or, without one, at a place measured from the target."""

    outcome: Outcome
    total: int | None = None
    by: int = 0
    divided_by: int = 1


@dataclass(frozen=True)
class Ladder:
    outcomes: tuple[Outcome, ...] = (FAILURE, SUCCESS)
    """All of them, from missing the target to beating it by most."""
    lowest: Outcome = FAILURE
    rungs: tuple[Rung, ...] = (Rung(SUCCESS),)
    naturals: tuple[tuple[int, Outcome], ...] = ()
    """Rolls of the dice alone that give an outcome of their own."""
    always_succeeds: tuple[int, ...] = ()
    always_fails: tuple[int, ...] = ()
    named: bool = False
    """The outcomes are the author's, rather than success and failure."""

    @cached_property
    def natural_rolls(self) -> set[int]:
        return {*dict(self.naturals), *self.always_succeeds, *self.always_fails}

    @property
    def is_bad_news(self) -> bool:
        """Meeting the number is the misfortune, so whatever helps must make it rarer."""
        return bool(self.lowest.success and not self.rungs[-1].outcome.success)

    def with_naturals(self, rolled: int, reached: Outcome) -> Outcome:
        if forced := dict(self.naturals).get(rolled):
            return forced
        climbed = [self.lowest, *(rung.outcome for rung in self.rungs)]
        if rolled in self.always_succeeds and not reached.success:
            return next((one for one in climbed if one.success), reached)
        if rolled in self.always_fails and reached.success:
            return next((one for one in reversed(climbed) if not one.success), reached)
        return reached


def with_criticals(failure: int | None, success: int | None) -> Ladder:
    """Success and failure, with a critical at either end where its total is given."""
    rungs = [Rung(SUCCESS)]
    if failure is not None:
        rungs.insert(0, Rung(FAILURE, failure + 1))
    if success is not None:
        rungs.append(Rung(CRITICAL_SUCCESS, success))
    lowest = FAILURE if failure is None else CRITICAL_FAILURE
    return Ladder((lowest, *(rung.outcome for rung in rungs)), lowest, tuple(rungs))
