"""A cell that settles the matter with a word, so that nothing is rolled."""

from dataclasses import dataclass
from fractions import Fraction

from rulepress.dice.roll import Outcome, Roll
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError, excerpt
from rulepress.mechanics.check import Check


@dataclass(frozen=True)
class Settled(Check):
    word: str
    meaning: str

    @property
    def dice(self) -> str:
        return ""

    @property
    def needs(self) -> str:
        return self.word

    def outcomes(self) -> dict[Outcome, Fraction]:
        return {Outcome(self.word, self.meaning): Fraction(1)}

    def chances(self) -> dict[str, Fraction]:
        raise RulepressError(f"The cell reads {excerpt(self.word)}, so there is no roll.")

    def in_brief(self) -> str:
        return self.meaning

    def resolve(self, source: DiceSource) -> Roll:
        (outcome,) = self.outcomes()
        return Roll((), 0, notation=f"{self.word}: no roll", outcome=outcome)
