"""The exact distribution, chance and moments of an expression."""

from fractions import Fraction
from functools import cached_property
from math import isqrt

from rulepress.dice.distribution import Distribution
from rulepress.dice.evaluation import Evaluation
from rulepress.dice.expression import (
    Arithmetic,
    Choice,
    Condition,
    Dice,
    Expression,
    Node,
    bounds,
    endless,
    explodes,
    parts_of,
)
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.moments import moments

_LISTED_DEVIATIONS = 5  # how far past the mean an endless distribution is listed


class Odds:
    """The exact odds of a dice expression. Each figure is worked out when first asked for."""

    def __init__(self, expression: Expression) -> None:
        self._root = expression.root
        self._condition = expression.condition
        self._endless = False
        if explodes(self._root):
            _require_rising(self._root)
            self._endless = endless(self._root)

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
        return Evaluation().capped(self._root, ceiling) if self._endless else self._whole

    @cached_property
    def _whole(self) -> Distribution:
        return Evaluation().whole(self._root)

    @cached_property
    def _moments(self) -> tuple[Fraction, Fraction]:
        return moments(self._root, Evaluation()) if self._endless else self._whole.moments()


def _require_rising(node: Node) -> None:
    """A ceiling keeps the totals under it exact only if an explosion can never lower the total."""
    for part in parts_of(node):
        _require_rising(part)
    if reason := _obstacle(node):
        raise NoExactOddsError(
            f"Exact odds are not offered for exploding dice {reason}. They can still be rolled."
        )


def _obstacle(node: Node) -> str | None:
    match node:
        case Dice(explodes=True, keep=int()):
            return "that are kept or dropped"
        case Choice() if node.keep > 1 and endless(node):
            return "that are kept or dropped"
        case Arithmetic("-") if endless(node.right):
            return "that are subtracted, or on the right of a comparison"
        case Arithmetic("*") if endless(node) and min(*bounds(node.left), *bounds(node.right)) < 1:
            return "in a product that can be zero or negative"
        case Arithmetic("/") if endless(node) and bounds(node.right)[0] < 1:
            return "divided by a negative number"
    return None


def chance_of(node: Node, condition: Condition) -> Fraction:
    chance = Odds(Expression("", node, condition)).probability
    assert chance is not None
    return chance
