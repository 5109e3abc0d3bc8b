"""The reader's modifier and advantage on plain dice. As on any other roll, higher is better."""

from contextlib import suppress
from dataclasses import replace

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Arithmetic, Dice, Expression, Node, parts_of
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.roll import Roll, Term, added

_D20 = Dice(1, 20)


def modified(roll: Roll, expression: Expression, terms: tuple[Term, ...]) -> Roll:
    """Adds to each total of a roll of the expression, or to the number that it must stay under."""
    if not terms:
        return roll
    goal, amount = expression.condition, added(terms)
    if _counts_successes(expression.root) or (goal and None not in (goal.low, goal.high)):
        return replace(roll, ignored=terms)
    if roll.separate:
        steps = tuple((name, modified(step, expression, terms)) for name, step in roll.steps)
        return replace(roll, steps=steps, total=sum(step.total for _, step in steps))
    raised = replace(roll, total=roll.total + amount, terms=terms)
    if goal is None or roll.goal is None:
        return raised
    eased = goal.plus(amount if goal.low is None else -amount)
    chance = None
    with suppress(NoExactOddsError):
        chance = Odds(replace(expression, condition=eased)).probability
    if roll.goal.high is None:
        return raised.judged(roll.goal, chance)
    basis = (("", roll.goal.high + roll.goal.strict), *terms)
    return replace(roll, goal_terms=basis).judged(roll.goal.plus(amount), chance)


def with_advantage(expression: Expression, advantage: int) -> Expression | None:
    """The same with its one d20 rolled twice, or None if advantage has no meaning for it."""
    goal = expression.condition
    if _added_d20s(expression.root) != 1 or (goal and None not in (goal.low, goal.high)):
        return None
    if not advantage:
        return expression
    rolls_under = goal is not None and goal.low is None
    pair = replace(_D20, count=2, keep=1, keep_lowest=(advantage < 0) != rolls_under)
    return replace(expression, root=_d20_replaced(expression.root, pair))


def _added_d20s(node: Node) -> int:
    if isinstance(node, Arithmetic) and node.operator in "+-":
        return _added_d20s(node.left) + (_added_d20s(node.right) if node.operator == "+" else 0)
    return int(node == _D20)


def _d20_replaced(node: Node, pair: Dice) -> Node:
    if not isinstance(node, Arithmetic):
        return pair
    if _added_d20s(node.left):
        return replace(node, left=_d20_replaced(node.left, pair))
    return replace(node, right=_d20_replaced(node.right, pair))


def _counts_successes(node: Node) -> bool:
    if isinstance(node, Dice):
        return node.counting is not None
    return any(map(_counts_successes, parts_of(node)))
