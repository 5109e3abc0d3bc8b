"""A sneak against a watcher: two rolls, the second made only if the first succeeds."""

from dataclasses import dataclass
from fractions import Fraction

from rulepress.dice.rolling import Roll
from rulepress.dice.sources import DiceSource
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
            watch = self.watch.resolve(dice)
            steps.append((self.watch_name, watch))
            unseen, verdict = not watch.success, "Seen" if watch.success else "Unseen"
        return Roll((), attempt.total, "", verdict, unseen, chance=self.odds(), steps=tuple(steps))
