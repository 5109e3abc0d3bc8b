"""Dice at or under a multiple of a score."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.mechanics.grading import Graded
from rulepress.mechanics.mechanic import Mechanic, Scale
from rulepress.mechanics.situation import Situation
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import POSITIVE
from rulepress.text.numbers import percent
from rulepress.views.table import Table, plain_table


@dataclass(frozen=True, kw_only=True)
class RollUnder(Graded, Mechanic):
    """Dice at or under the score times a multiplier."""

    kind: Literal["under"]
    dice: str
    multiplier: int = field(default=1, metadata=POSITIVE)
    """What the score is multiplied by. Bonuses and modifiers are not."""

    def check(self, situation: Situation) -> Threshold:
        target = situation.score_value * self.multiplier
        return self.graded(Threshold(self.dice, target, situation.terms, under=True), situation)

    def notations(self) -> dict[str, str | None]:
        return {"dice": self.dice}

    def faults(self) -> Iterator[Diagnostic]:
        return self.grade_faults(Threshold(self.dice, POSITIVE["le"], under=True), [self.dice])

    @property
    def sums_score(self) -> bool:
        return self.multiplier == 1

    def with_score(self, dice: str, score: str) -> str:
        return f"{dice}<={score}" + (f"*{self.multiplier}" if self.multiplier > 1 else "")

    def odds_table(self, scale: Scale) -> Table:
        if self.outcomes:
            return super().odds_table(scale)
        checks = self.examples(scale).checks
        rows = ([label, check.needs, percent(check.odds())] for label, check in checks.items())
        headings = [self.score_name, "Needs", "Chance"]
        return plain_table(f"{self.name}: chance of success", headings, rows)
