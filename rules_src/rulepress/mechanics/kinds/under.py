"""Dice at or under a multiple of a score."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulepress.mechanics.check import NO_OPTIONS, Options, Term
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import NAME, POSITIVE
from rulepress.rules.scores import Scores


@dataclass(frozen=True)
class RollUnder:
    """Dice at or under the score times a multiplier."""

    kind: Literal["under"]
    name: str = field(metadata=NAME)
    dice: str
    multiplier: int = field(default=1, metadata=POSITIVE)

    @property
    def ordinary_difficulty(self) -> str:
        return "no modifier"

    def inputs(self, scores: Scores) -> tuple[Input, ...]:
        return (score_input(scores),)

    def ordinary(self, score: int) -> dict[str, int]:
        return {"score": score}

    def check(self, values: Mapping[str, int], options: Options = NO_OPTIONS) -> Threshold:
        return self.adding((("score", values["score"]),), options)

    def adding(self, terms: tuple[Term, ...], options: Options = NO_OPTIONS) -> Threshold:
        """The first term is the score, which alone is multiplied."""
        (_, score), *rest = terms
        return Threshold(self.dice, score * self.multiplier, (*rest, *options.terms), under=True)
