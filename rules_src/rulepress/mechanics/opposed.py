"""A sneak against a watcher: two rolls, the second made only if the first succeeds."""

from dataclasses import dataclass
from fractions import Fraction

from rulepress.dice.rolling import Roll
from rulepress.dice.sources import DiceSource, MoreDiceNeededError
from rulepress.mechanics.check import Check


@dataclass(frozen=True)
class Opposed:
    attempt_name: str
    attempt: Check
    watch_name: str
    watch: Check

    def odds(self) -> Fraction:
        return self.attempt.odds() * (1 - self.watch.odds())

    def resolve(self, dice: DiceSource) -> Roll:
        attempt = self.attempt.resolve(dice)
        steps = [(self.attempt_name, attempt)]
        unseen, verdict = False, "Seen, with no roll for the watcher"
        if attempt.success:
            try:
                watch = self.watch.resolve(dice)
            except MoreDiceNeededError as error:
                raise MoreDiceNeededError(f"{self.watch_name} is next. {error}") from None
            steps.append((self.watch_name, watch))
            unseen, verdict = not watch.success, "Seen" if watch.success else "Unseen"
        return Roll((), attempt.total, "", verdict, unseen, chance=self.odds(), steps=tuple(steps))
