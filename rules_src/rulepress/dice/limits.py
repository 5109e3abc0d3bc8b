"""How much one expression may ask for."""

from rulepress.errors import RulepressError

MOST_CHARACTERS = 200
MOST_BRACKETS = 20
MOST_DICE = 1_000
MOST_SIDES = 1_000
MOST_REPEATS = 100
LARGEST_TOTAL = 10**12
MOST_OUTCOMES = 20_000
MOST_STEPS = 600_000
MOST_BITS = 12_000  # Python refuses to print a longer fraction


class NoExactOddsError(RulepressError):
    """The dice can be rolled, but their odds are not offered."""


class Budget:
    """The work left for one expression. Work is paid for before it starts, so refusal is quick."""

    def __init__(self) -> None:
        self.steps = MOST_STEPS

    def spend(self, steps: int, bits: int, outcomes: int = 0) -> None:
        """Pay for `steps` operations on counts that are `bits` long."""
        self.steps -= steps * (1 + bits // 500)
        if self.steps < 0 or bits > MOST_BITS or outcomes > MOST_OUTCOMES:
            raise NoExactOddsError(
                "Exact odds for this would take too much work. "
                "Use fewer or smaller dice; it can still be rolled."
            )
