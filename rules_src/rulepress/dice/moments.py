"""The exact mean and variance of exploding dice, whose totals cannot all be listed."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import lcm

from rulepress.dice.evaluation import Evaluation
from rulepress.dice.expression import Arithmetic, Choice, Dice, Node, bounds, endless
from rulepress.dice.limits import NoExactOddsError


def moments(node: Node, work: Evaluation) -> tuple[Fraction, Fraction]:
    if not endless(node):
        return work.whole(node).moments()
    if isinstance(node, Dice):
        # One die is a geometric number of top faces plus a roll of the remaining faces.
        sides = Fraction(node.sides)
        mean = sides / (sides - 1) + sides / 2
        variance = sides**3 / (sides - 1) ** 2 + sides * (sides - 2) / 12
        return node.count * mean, node.count * variance
    if not isinstance(node, Arithmetic) or node.operator == "/":
        return _summed_for_ever(node, work)
    left, left_variance = moments(node.left, work)
    right, right_variance = moments(node.right, work)
    if node.operator == "*":
        square = (left_variance + left**2) * (right_variance + right**2)
        return left * right, square - (left * right) ** 2
    return left + right if node.operator == "+" else left - right, left_variance + right_variance


@dataclass(frozen=True)
class _Tail:
    """How the chances of high totals die away.

    From `start` on, they are a sum of parts, each of which shrinks by one of `factors` every
    `period` totals. A factor counted n times has a polynomial of degree under n beside it.
    """

    start: int
    period: int
    factors: Counter[int]

    def over(self, periods: int, work: Evaluation) -> Counter[int]:
        """The factors for so many periods together."""
        work.spend(0, periods * max(self.factors, default=0).bit_length())
        return Counter({factor**periods: times for factor, times in self.factors.items()})


def _summed_for_ever(node: Node, work: Evaluation) -> tuple[Fraction, Fraction]:
    """Sum the series as one sums a geometric one.

    Taking from each period's terms a factor's share of the period before cancels that factor
    once, and scales the sum by a known amount. When all are cancelled, few terms are left.
    """
    tail = _tail(node, work)
    # Multiplying by the square of the total raises each polynomial's degree by two.
    factors = [factor for factor, times in tail.factors.items() for _ in range(times + 2)]
    ceiling = tail.start + len(factors) * tail.period
    listed = work.capped(node, ceiling)
    work.spend(4 * len(factors) ** 2, sum(factor.bit_length() for factor in factors) // 4)
    sums = []
    for power in (1, 2):
        head, periods = 0, [0] * len(factors)
        for total, ways in listed.counts.items():
            if total < tail.start:
                head += total**power * ways
            elif total < ceiling:
                periods[(total - tail.start) // tail.period] += total**power * ways
        scale = 1
        for factor in factors:
            periods = [
                factor * own - last for own, last in zip(periods, [0, *periods], strict=False)
            ]
            scale *= factor - 1
        sums.append((head + Fraction(sum(periods), scale)) / listed.denominator)
    return sums[0], sums[1] - sums[0] ** 2


def _tail(node: Node, work: Evaluation) -> _Tail:
    if not endless(node):
        return _Tail(bounds(node)[1] + 1, 1, Counter())
    if isinstance(node, Dice):
        return _Tail(node.count, node.sides, Counter({node.sides: node.count}))
    if isinstance(node, Choice):
        tails = [_tail(part, work) for part in node.parts]
        return reduce(lambda left, right: _of_choice(left, right, work), tails)
    assert isinstance(node, Arithmetic)
    left, right = _tail(node.left, work), _tail(node.right, work)
    if node.operator == "+":
        period, first, second = _in_step(left, right, work)
        return _Tail(left.start + right.start, period, first + second)
    if node.operator == "-":
        return _Tail(left.start - bounds(node.right)[0], left.period, left.factors)
    tail, scale = (left, node.right) if left.factors else (right, node.left)
    if not isinstance(scale, int):
        raise NoExactOddsError(
            "A mean and a list of totals are not offered for these exploding dice. "
            "They can still be rolled."
        )
    if node.operator == "*":
        return _Tail(tail.start * scale, tail.period * scale, tail.factors)
    return _Tail(tail.start // scale + 1, tail.period, tail.over(scale, work))


def _of_choice(left: _Tail, right: _Tail, work: Evaluation) -> _Tail:
    """Choosing multiplies the parts' cumulative chances, and so their factors."""
    period, first, second = _in_step(left, right, work)
    work.spend(100 * len(first) * len(second), 0)
    factors = first | second
    for one, one_times in first.items():
        for other, other_times in second.items():
            factors[one * other] = max(factors[one * other], one_times + other_times - 1)
    return _Tail(max(left.start, right.start) + 1, period, factors)


def _in_step(left: _Tail, right: _Tail, work: Evaluation) -> tuple[int, Counter[int], Counter[int]]:
    period = lcm(left.period, right.period)
    return period, left.over(period // left.period, work), right.over(period // right.period, work)
