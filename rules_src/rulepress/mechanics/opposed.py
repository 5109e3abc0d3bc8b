"""An attempt against a watcher: two rolls, the second made only if the first succeeds."""

from dataclasses import dataclass, field
from fractions import Fraction

from rulepress.dice.roll import FAILURE, SUCCESS, Outcome, Roll
from rulepress.dice.sources import DiceSource, MoreDiceNeededError
from rulepress.mechanics.check import Check, PassOrFail
from rulepress.rules.bounds import NAME
from rulepress.text.numbers import chance_with_fraction


@dataclass(frozen=True)
class OpposedWords:
    """What an ability's opposed tasks call their two sides and their outcomes."""

    actor: str = field(default="character", metadata=NAME)
    opponent: str = field(default="watcher", metadata=NAME)
    success: str = field(default=SUCCESS.name, metadata=NAME)
    failure: str = field(default=FAILURE.name, metadata=NAME)
    chance_of: str = field(default="success", metadata=NAME)
    """Success, as it follows the words "Chance of"."""


@dataclass(frozen=True)
class Opposed(PassOrFail):
    attempt_name: str
    attempt: Check
    watch_name: str
    watch: Check
    words: OpposedWords

    @property
    def dice(self) -> str:
        return self.attempt.dice

    def outcomes(self) -> dict[Outcome, Fraction]:
        chance = self.attempt.odds() * (1 - self.watch.odds())
        return {
            Outcome("failure", self.words.failure, False): 1 - chance,
            Outcome("success", self.words.success, True): chance,
        }

    def in_full(self) -> str:
        return f"Chance of {self.words.chance_of}: {chance_with_fraction(self.odds())}."

    def resolve(self, source: DiceSource) -> Roll:
        failure, success = self.outcomes()
        attempt = self.attempt.resolve(source)
        steps = [(self.attempt_name, attempt)]
        if attempt.success:
            try:
                watch = self.watch.resolve(source)
            except MoreDiceNeededError as error:
                raise MoreDiceNeededError(f"{self.watch_name} is next. {error}") from None
            steps.append((self.watch_name, watch))
            outcome = failure if watch.success else success
        else:
            name = f"{failure.name}, with no roll for the {self.words.opponent}"
            outcome = Outcome(failure.key, name, False)
        return Roll(
            (),
            attempt.total,
            outcome=outcome,
            chance=self.odds(),
            chance_of=self.words.chance_of,
            steps=tuple(steps),
        )
