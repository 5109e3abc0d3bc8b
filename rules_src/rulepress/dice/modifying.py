"""The reader's modifier on plain dice. As on any other roll, higher is better."""

from contextlib import suppress
from dataclasses import replace

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Dice, Expression, Node, parts_of
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.roll import Roll, Term, added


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


def _counts_successes(node: Node) -> bool:
    if isinstance(node, Dice):
        return node.counting is not None
    return any(map(_counts_successes, parts_of(node)))
