"""From an expression to its exact distribution, chance and moments, within one budget."""

from fractions import Fraction
from functools import cached_property
from math import isqrt

from rulepress.dice import counting
from rulepress.dice.distribution import Distribution
from rulepress.dice.expression import (
    Condition,
    Dice,
    Expression,
    Node,
    Operation,
    TensAndUnits,
    bounds,
    explodes,
)
from rulepress.dice.limits import Budget, NoExactOddsError

_LISTED_DEVIATIONS = 5  # how far past the mean an endless distribution is listed


class Odds:
    """The exact odds of a dice expression. Each figure is worked out when first asked for."""

    def __init__(self, expression: Expression) -> None:
        self._root = expression.root
        self._condition = expression.condition
        self._endless = explodes(self._root)
        if self._endless:
            _require_rising(self._root)

    @property
    def probability(self) -> Fraction | None:
        """The chance that the comparison holds; None where there is no comparison."""
        if self._condition is None:
            return None
        low, high = self._condition.low, self._condition.high
        return self.up_to(low or 0 if high is None else high + 1).chance(self._condition)

    @property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each total. If `ceiling` is set, the last means that total or more."""
        return self.up_to(self.ceiling or 0).probabilities()

    @property
    def ceiling(self) -> int | None:
        if not self._endless:
            return None
        return int(self.mean + _LISTED_DEVIATIONS * self.standard_deviation) + 1

    @property
    def mean(self) -> Fraction:
        return self._moments[0]

    @property
    def standard_deviation(self) -> Fraction:
        """Cut off after six decimal places, since a square root is seldom a fraction."""
        return Fraction(isqrt(int(self._moments[1] * 10**12)), 10**6)

    def up_to(self, ceiling: int) -> Distribution:
        """The distribution; with exploding dice, totals from `ceiling` up are counted as one."""
        return _Evaluation().capped(self._root, ceiling) if self._endless else self._whole

    @cached_property
    def _whole(self) -> Distribution:
        return _Evaluation().whole(self._root)

    @cached_property
    def _moments(self) -> tuple[Fraction, Fraction]:
        return _Evaluation().moments(self._root) if self._endless else self._whole.moments()


def _require_rising(node: Node) -> None:
    """A ceiling keeps the totals under it exact only if an explosion can never lower the total."""
    if isinstance(node, Dice) and node.explodes and node.keep is not None:
        reason = "exploding dice that are kept or dropped"
    elif not isinstance(node, Operation) or not explodes(node):
        return
    elif node.operator == "-" and explodes(node.right):
        reason = "exploding dice that are subtracted"
    elif node.operator == "*" and min(bounds(node.left)[0], bounds(node.right)[0]) < 1:
        reason = "exploding dice in a product that can be zero or negative"
    else:
        _require_rising(node.left)
        _require_rising(node.right)
        return
    raise NoExactOddsError(f"Exact odds are not offered for {reason}. They can still be rolled.")


class _Evaluation(Budget):
    def whole(self, node: Node) -> Distribution:
        match node:
            case Dice():
                return self.dice(node)
            case Operation():
                return self.combine(node, self.whole(node.left), self.whole(node.right))
            case TensAndUnits():
                faces = range(1, node.sides + 1)
                totals = [10 * tens + units for tens in faces for units in faces]
                return Distribution(dict.fromkeys(totals, 1), len(totals))
        return Distribution({node: 1}, 1)

    def dice(self, dice: Dice) -> Distribution:
        count, sides, keep = dice.count, dice.sides, dice.keep
        denominator: int = sides**count
        bits = denominator.bit_length()
        if dice.counting:
            self.spend(count + sides, bits)
            hits = sum(map(dice.counting.holds, range(1, sides + 1)))
            ways = counting.successes(count, hits, sides - hits)
            return Distribution({found: way for found, way in enumerate(ways) if way}, denominator)
        if keep is None or keep == count:
            self.spend(count * sides * 2, bits, outcomes=count * (sides - 1) + 1)
            return Distribution(dict(enumerate(counting.sums(count, sides), count)), denominator)
        self.spend(keep**2 * sides * (sides // 4 + 4 + bits // 100), bits, outcomes=keep * sides)
        ways = counting.highest(count, sides, keep)
        ordered = ways[::-1] if dice.keep_lowest else ways
        return Distribution(dict(enumerate(ordered, keep)), denominator)

    def combine(self, node: Operation, left: Distribution, right: Distribution) -> Distribution:
        denominator = left.denominator * right.denominator
        shorter = min(left.denominator, right.denominator).bit_length()
        pairs = len(left.counts) * len(right.counts)
        self.spend(pairs * (1 + shorter // 200), denominator.bit_length())
        counts: dict[int, int] = {}
        for first, first_ways in left.counts.items():
            for second, second_ways in right.counts.items():
                total = node.apply(first, second)
                counts[total] = counts.get(total, 0) + first_ways * second_ways
            self.spend(0, 0, outcomes=len(counts))
        return Distribution(dict(sorted(counts.items())), denominator)

    def capped(self, node: Node, ceiling: int) -> Distribution:
        if not explodes(node):
            return self.whole(node)
        if isinstance(node, Operation):
            left_ceiling, right_ceiling = _share(node, ceiling)
            left, right = (
                self.capped(node.left, left_ceiling),
                self.capped(node.right, right_ceiling),
            )
            combined = self.combine(node, left, right)
            ways, denominator = combined.counts, combined.denominator
        else:
            assert isinstance(node, Dice)
            tops = max(0, ceiling - node.count) // node.sides + 1
            bits = (tops + node.count) * node.sides.bit_length()
            self.spend(tops * node.count * node.sides * (1 + bits // 400), bits, outcomes=ceiling)
            ways, denominator = counting.exploding(node.count, node.sides, ceiling)
        counts = {total: way for total, way in sorted(ways.items()) if total < ceiling}
        counts[ceiling] = denominator - sum(counts.values())
        return Distribution(counts, denominator, ceiling)

    def moments(self, node: Node) -> tuple[Fraction, Fraction]:
        if not explodes(node):
            return self.whole(node).moments()
        if isinstance(node, Dice):
            # One die is a geometric number of top faces plus a roll of the remaining faces.
            sides = Fraction(node.sides)
            mean = sides / (sides - 1) + sides / 2
            variance = sides**3 / (sides - 1) ** 2 + sides * (sides - 2) / 12
            return node.count * mean, node.count * variance
        assert isinstance(node, Operation)
        left, left_variance = self.moments(node.left)
        right, right_variance = self.moments(node.right)
        if node.operator == "*":
            square = (left_variance + left**2) * (right_variance + right**2)
            return left * right, square - (left * right) ** 2
        return (
            left + right if node.operator == "+" else left - right,
            left_variance + right_variance,
        )


def _share(node: Operation, ceiling: int) -> tuple[int, int]:
    """For each side, the total at which the whole reaches `ceiling` whatever the other rolls."""
    (left_low, _), (right_low, right_high) = bounds(node.left), bounds(node.right)
    if node.operator == "*":
        shares = -(-ceiling // right_low), -(-ceiling // left_low)
    else:
        shares = ceiling + (-right_low if node.operator == "+" else right_high), ceiling - left_low
    return max(shares[0], left_low), max(shares[1], right_low)


def chance_of(node: Node, condition: Condition) -> Fraction:
    chance = Odds(Expression("", node, condition)).probability
    assert chance is not None
    return chance
