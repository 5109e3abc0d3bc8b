"""Dice plus a score against a fixed target."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.mechanics.check import NO_OPTIONS, Options, Term
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import NAME, SMALL
from rulepress.rules.scores import Scores
from rulepress.text.numbers import signed


@dataclass(frozen=True)
class TargetRoll:
    """Dice + score + bonus + modifiers, against a target."""

    kind: Literal["target"]
    name: str = field(metadata=NAME)
    dice: str
    target: int = field(metadata=SMALL)
    must_beat: bool = False
    """Whether a total equal to the target fails."""
    alternative_dice: str | None = None
    """Dice that the referee may swap in."""
    critical_success: int | None = field(default=None, metadata=SMALL)
    """With criticals on, this total or more is a critical success."""
    critical_failure: int | None = field(default=None, metadata=SMALL)
    """With criticals on, this total or less is a critical failure."""
    ordinary_bonus: int = field(default=0, metadata=SMALL)
    """The class bonus used when mechanics are compared."""
    ordinary_modifier: int = field(default=0, metadata=SMALL)
    """The modifier of an ordinary task."""

    @property
    def has_criticals(self) -> bool:
        return self.critical_success is not None or self.critical_failure is not None

    @property
    def ordinary_difficulty(self) -> str:
        return f"bonus {signed(self.ordinary_bonus)}, task {signed(self.ordinary_modifier)}"

    def inputs(self, scores: Scores) -> tuple[Input, ...]:
        return (
            score_input(scores),
            Input("bonus", "Class bonus", self.ordinary_bonus),
            Input("modifier", "Task modifier", self.ordinary_modifier),
        )

    def ordinary(self, score: int) -> dict[str, int]:
        return {"score": score, "bonus": self.ordinary_bonus, "modifier": self.ordinary_modifier}

    def check(self, values: Mapping[str, int], options: Options = NO_OPTIONS) -> Threshold:
        labels = {"score": "score", "bonus": "class bonus", "modifier": "task"}
        return self.adding(tuple((labels[name], values[name]) for name in labels), options)

    def adding(self, terms: tuple[Term, ...], options: Options = NO_OPTIONS) -> Threshold:
        return Threshold(
            self.alternative_dice or self.dice if options.alternative_dice else self.dice,
            self.target,
            terms + options.terms,
            must_beat=self.must_beat,
            critical_success=self.critical_success if options.criticals else None,
            critical_failure=self.critical_failure if options.criticals else None,
        )
