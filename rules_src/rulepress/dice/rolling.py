"""Rolling an expression."""

from contextlib import suppress

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Dice, Expression, Node, Operation, TensAndUnits
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.roll import Die, Roll
from rulepress.dice.sources import DiceSource


def roll_expression(expression: Expression, source: DiceSource) -> Roll:
    dice: list[Die] = []
    total, rolled = _evaluate(expression.root, source, dice)
    roll = Roll(tuple(dice), total, rolled)
    if expression.condition is None:
        return roll
    with suppress(NoExactOddsError):
        return roll.judged(expression.condition, Odds(expression).probability)
    return roll.judged(expression.condition, None)


def _evaluate(node: Node, source: DiceSource, rolled: list[Die]) -> tuple[int, Node]:
    """The total, and the same tree with its dice replaced by what they gave."""
    if isinstance(node, Operation):
        left, left_tree = _evaluate(node.left, source, rolled)
        right, right_tree = _evaluate(node.right, source, rolled)
        return node.apply(left, right), Operation(node.operator, left_tree, right_tree)
    if isinstance(node, TensAndUnits):
        tens, units = source(2, node.sides)
        rolled += [Die(node.sides, tens), Die(node.sides, units)]
        total = 10 * tens + units
    else:
        total = _roll_dice(node, source, rolled) if isinstance(node, Dice) else node
    return total, total


def _roll_dice(dice: Dice, source: DiceSource, rolled: list[Die]) -> int:
    chains = [[face] for face in source(dice.count, dice.sides)]
    if dice.counting:
        hits = [dice.counting.holds(face) for [face] in chains]
        for [face], hit in zip(chains, hits, strict=True):
            rolled.append(Die(dice.sides, face, "success" if hit else ""))
        return sum(hits)
    for chain in chains:
        while dice.explodes and chain[-1] == dice.sides:
            chain += source(1, dice.sides)
    ranked = sorted(range(dice.count), key=lambda at: sum(chains[at]), reverse=not dice.keep_lowest)
    kept = set(ranked[: dice.keep])
    for index, chain in enumerate(chains):
        if index in kept:
            rolled += [Die(dice.sides, face, "again") for face in chain[:-1]]
            rolled.append(Die(dice.sides, chain[-1]))
        else:
            rolled += [Die(dice.sides, face, "dropped") for face in chain]
    return sum(sum(chains[index]) for index in kept)
