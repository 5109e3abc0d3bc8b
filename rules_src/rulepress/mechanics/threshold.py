"""Dice plus modifiers against a number: the shape of most tasks, skills and saves."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from rulepress.dice.exact import chance_of
from rulepress.dice.expression import Condition, bounds, endless
from rulepress.dice.notation import parse
from rulepress.dice.roll import FAILURE, SUCCESS, Outcome, Roll, Term, added, summed
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import Check, named_result
from rulepress.mechanics.ladder import Ladder, Rung
from rulepress.text.numbers import chance_in_words, chance_with_fraction, number, percent
from rulepress.text.rolls import dice_name

PLAIN = Ladder()
_TARGET = Rung(SUCCESS)


@dataclass(frozen=True)
class Threshold(Check):
    notation: str
    target: int
    terms: tuple[Term, ...] = ()
    """Higher is always better: added to the dice, or to the target when rolling under it."""
    under: bool = False
    must_beat: bool = False
    target_name: str = ""
    ladder: Ladder = PLAIN
    advantage: int = 0
    """1 to take the better of two rolls, and -1 the worse."""

    @property
    def dice(self) -> str:
        return self.notation

    @property
    def needed(self) -> int:
        """The worst roll of the dice alone that meets the target."""
        return self.needed_for(_TARGET)

    @property
    def needs(self) -> str:
        is_graded = self.ladder.named and len(self.ladder.outcomes) > 2
        return self._rolls_for_each() if is_graded else self._needs_to_succeed()

    def _rolls_for_each(self) -> str:
        """Every outcome that the dice can give, best first, with the rolls that give it."""
        root = parse(self.dice).root
        lowest, highest = bounds(root)
        edges = {self.needed_for(rung) + self.under for rung in self.ladder.rungs}
        edges |= {rolled + step for rolled in self.ladder.natural_rolls for step in (0, 1)}
        starts = sorted(
            edge
            for edge in edges
            if lowest < edge and (edge <= highest or endless(root))
            if self._outcome(edge) != self._outcome(edge - 1)
        )
        spans = [
            f"{self._outcome(lowest if first is None else first).name} {_span(first, after)}"
            for first, after in pairwise([None, *starts, None])
        ]
        return ", ".join(spans if self.under else reversed(spans))

    def _needs_to_succeed(self) -> str:
        if self.odds() == 1:
            return "any"
        goal = self._goal(self.needed)
        if self.ladder.natural_rolls:
            # Natural rolls keep the number within what the dice can give.
            lowest, highest = bounds(parse(self.dice).root)
            good = [one for one in range(lowest, highest + 1) if self._outcome(one).success]
            if good:
                goal = Condition(high=good[-1]) if goal.low is None else Condition(low=good[0])
        return f"≤{number(goal.high or 0)}" if goal.low is None else f"{number(goal.low)}+"

    def needed_for(self, rung: Rung) -> int:
        if self.under:
            return (self.target + added(self.terms)) // rung.divided_by - rung.by
        total = self.target + self.must_beat + rung.by if rung.total is None else rung.total
        return total - added(self.terms)

    def meets(self, rolled: int, rung: Rung) -> bool:
        return (rolled - self.needed_for(rung)) * self._better >= 0

    def odds(self) -> Fraction:
        # Tables ask this thousands of times, nearly always of a plain roll.
        return self._or_better(self.needed) if self.ladder is PLAIN else super().odds()

    def outcomes(self) -> dict[Outcome, Fraction]:
        chances = dict.fromkeys(self.ladder.outcomes, Fraction(0))
        taken = Fraction(0)
        for rung in reversed(self.ladder.rungs):
            reach = max(taken, self._or_better(self.needed_for(rung)))
            chances[rung.outcome], taken = reach - taken, reach
        chances[self.ladder.lowest] = 1 - taken
        for rolled in self.ladder.natural_rolls:
            chance = self._or_better(rolled) - self._or_better(rolled + self._better)
            chances[self._by_total(rolled)] -= chance
            chances[self._outcome(rolled)] += chance
        return chances

    def chances(self) -> dict[str, Fraction]:
        if self.ladder.named:
            return super().chances()
        return super().chances() | {"success": self.odds(), "failure": 1 - self.odds()}

    def in_brief(self) -> str:
        return super().in_brief() if self.ladder.named else chance_in_words(self.odds())

    def in_full(self) -> str:
        dice = dice_name(self.dice, self.advantage)
        needs = f"Needs {self._needs_to_succeed()} on {dice}. " if 0 < self.odds() < 1 else ""
        if self.ladder.named:
            return f"{needs if self._has_goal else f'Roll {dice}. '}{self.each_chance()}"
        criticals = "".join(
            f" {outcome.name}: {percent(chance)}."
            for outcome, chance in reversed(self.outcomes().items())
            if outcome not in (SUCCESS, FAILURE)
        )
        return f"{needs}Chance: {chance_with_fraction(self.odds())}.{criticals}"

    def resolve(self, source: DiceSource) -> Roll:
        fallen = self._fall(source)
        roll = summed(self.dice, fallen.dice, fallen.total, () if self.under else self.terms)
        goal = self._goal(self.needed if self.under else self.target + self.must_beat)
        outcome = self._outcome(fallen.total)
        natural = outcome != self._by_total(fallen.total)
        changes = self.terms if self.under else ()
        basis = ((self.target_name, self.target), *changes) if self.target_name or changes else ()
        roll = replace(
            roll.judged(goal, self.odds()),
            advantage=self.advantage,
            goal=goal if self._has_goal else None,
            goal_terms=basis,
            natural=natural,
            margin=None if natural or self.ladder.named else goal.margin(roll.total),
            outcome=outcome,
        )
        return named_result(self, roll, outcome) if self.ladder.named else roll

    @property
    def _better(self) -> int:
        return -1 if self.under else 1

    @property
    def _has_goal(self) -> bool:
        """Outcomes that all begin at fixed totals need no target."""
        return any(rung.total is None for rung in self.ladder.rungs)

    def _goal(self, meeting: int) -> Condition:
        """What succeeds, given the worst number that meets the target."""
        if not self.ladder.is_bad_news:
            return (
                Condition(high=meeting) if self.under else Condition(meeting, strict=self.must_beat)
            )
        return Condition(low=meeting + 1) if self.under else Condition(high=meeting - 1)

    def _by_total(self, rolled: int) -> Outcome:
        reached = (one.outcome for one in reversed(self.ladder.rungs) if self.meets(rolled, one))
        return next(reached, self.ladder.lowest)

    def _outcome(self, rolled: int) -> Outcome:
        return self.ladder.with_naturals(rolled, self._by_total(rolled))

    def _or_better(self, rolled: int) -> Fraction:
        once = _chance(self.dice, None, rolled) if self.under else _chance(self.dice, rolled, None)
        if not self.advantage:
            return once
        return 1 - (1 - once) ** 2 if self.advantage > 0 else once**2

    def _fall(self, source: DiceSource) -> Roll:
        expression = parse(self.dice)
        rolls = [roll_expression(expression, source) for _ in range(2 if self.advantage else 1)]
        kept = max(rolls, key=lambda roll: roll.total * self._better * self.advantage)
        dice = (
            die if roll is kept else replace(die, mark="dropped")
            for roll in rolls
            for die in roll.dice
        )
        return replace(kept, dice=tuple(dice))


def _span(first: int | None, after: int | None) -> str:
    """The rolls from `first` until just before `after`. None leaves that end open."""
    if after is None:
        return "on any roll" if first is None else f"{number(first)}+"
    if first is None:
        return f"≤{number(after - 1)}"
    if first == after - 1:
        return number(first)
    return f"{number(first)}{' to ' if first < 0 else '–'}{number(after - 1)}"


@lru_cache(maxsize=1024)
def _chance(dice: str, low: int | None, high: int | None) -> Fraction:
    return chance_of(parse(dice).root, Condition(low, high))
