"""Rolling an expression."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Arithmetic, Choice, Dice, Digits, Expression, Fudge, Node
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.roll import Die, Roll
from rulepress.dice.sources import DiceSource, fudge_dice, unsummed_dice


def roll_expression(expression: Expression, source: DiceSource) -> Roll:
    chance = None
    if expression.condition is not None:
        with suppress(NoExactOddsError):
            chance = Odds(expression).probability
    rolls = [_roll_once(expression, source, chance) for _ in range(expression.repeats)]
    if expression.repeats == 1:
        return rolls[0]
    steps = tuple((f"Roll {place}", roll) for place, roll in enumerate(rolls, 1))
    total = sum(roll.total for roll in rolls)
    return Roll((), total, steps=steps, separate=True, label=expression.label)


def _roll_once(expression: Expression, source: DiceSource, chance: Fraction | None) -> Roll:
    root, goal = expression.root, expression.condition
    if goal is None:
        return _roll(root, source, expression.label)
    if not expression.contest:
        return _roll(root, source, expression.label).judged(goal, chance)
    assert isinstance(root, Arithmetic)
    own, rival = _roll(root.left, source, expression.label), _roll(root.right, source)
    return replace(own, steps=(("Against", rival),)).judged(goal.plus(rival.total), chance)


def _roll(node: Node, source: DiceSource, label: str = "") -> Roll:
    dice: list[Die] = []
    total, rolled = _evaluate(node, source, dice)
    return Roll(tuple(dice), total, rolled, label=label)


def _evaluate(node: Node, source: DiceSource, rolled: list[Die]) -> tuple[int, Node]:
    """The total, and the same tree with its dice replaced by what they gave."""
    match node:
        case Arithmetic():
            left, left_tree = _evaluate(node.left, source, rolled)
            right, right_tree = _evaluate(node.right, source, rolled)
            return node.apply(left, right), Arithmetic(node.operator, left_tree, right_tree)
        case Choice():
            return _choose(node, source, rolled)
        case Digits():
            faces = unsummed_dice(source, node.count, 6)
            rolled += [Die(6, face) for face in faces]
            total = int("".join(map(str, faces)))
        case Fudge():
            faces = fudge_dice(source, node.count)
            rolled += [Die(3, face) for face in faces]
            total = sum(faces)
        case Dice():
            total = _roll_dice(node, source, rolled)
        case _:
            total = node
    return total, total


def _choose(choice: Choice, source: DiceSource, rolled: list[Die]) -> tuple[int, Node]:
    groups: list[list[Die]] = [[] for _ in choice.parts]
    totals, trees = zip(
        *[_evaluate(part, source, dice) for part, dice in zip(choice.parts, groups, strict=True)],
        strict=True,
    )
    kept = choice.kept(totals)
    for total, dice in zip(totals, groups, strict=True):
        if total in kept:
            kept.remove(total)
            rolled += dice
        else:
            rolled += [replace(die, mark="dropped") for die in dice] if choice.of_dice else dice
    return sum(choice.kept(totals)), replace(choice, parts=trees)


def _roll_dice(dice: Dice, source: DiceSource, rolled: list[Die]) -> int:
    if dice.counting or dice.keep == 1:
        faces = unsummed_dice(source, dice.count, dice.sides)
    else:
        faces = source(dice.count, dice.sides)
    chains = [_followed_up(dice, face, source) for face in faces]
    values = [sum(chain) if dice.explodes else chain[-1] for chain in chains]
    ranked = sorted(range(dice.count), key=values.__getitem__, reverse=not dice.keep_lowest)
    kept = set(ranked[: dice.keep])
    for index, (*earlier, last) in enumerate(chains):
        if index not in kept:
            rolled += [Die(dice.sides, face, "dropped") for face in (*earlier, last)]
            continue
        rolled += [
            Die(dice.sides, face, "again" if dice.explodes else "rerolled") for face in earlier
        ]
        counts = dice.counting is not None and dice.counting.holds(last)
        rolled.append(Die(dice.sides, last, "success" if counts else ""))
    if dice.counting:
        return sum(map(dice.counting.holds, values))
    return sum(values[index] for index in kept)


def _followed_up(dice: Dice, face: int, source: DiceSource) -> list[int]:
    """One die's first face, and those that its explosions or rerolls gave."""
    chain = [face]
    while dice.explodes and chain[-1] == dice.sides:
        chain += source(1, dice.sides)
    while dice.reroll and chain[-1] in dice.reroll.faces:
        chain += source(1, dice.sides)
        if dice.reroll.once:
            break
    return chain
