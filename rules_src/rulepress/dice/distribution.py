"""An exact distribution: whole-number counts over one denominator."""

from dataclasses import dataclass
from fractions import Fraction

from rulepress.dice.expression import Condition


@dataclass(frozen=True)
class Distribution:
    counts: dict[int, int]
    """Ways to reach each total, in rising order of total."""
    denominator: int
    ceiling: int | None = None
    """With exploding dice, the last total, which stands for itself or more."""

    def chance(self, condition: Condition) -> Fraction:
        ways = sum(count for total, count in self.counts.items() if condition.holds(total))
        return Fraction(ways, self.denominator)

    def probabilities(self) -> dict[int, Fraction]:
        # Reducing a fraction is the slow part, and most distributions are symmetrical.
        chances = {count: Fraction(count, self.denominator) for count in set(self.counts.values())}
        return {total: chances[count] for total, count in self.counts.items()}

    def moments(self) -> tuple[Fraction, Fraction]:
        """The mean and the variance."""
        first = sum(total * count for total, count in self.counts.items())
        second = sum(total * total * count for total, count in self.counts.items())
        mean = Fraction(first, self.denominator)
        return mean, Fraction(second, self.denominator) - mean**2
