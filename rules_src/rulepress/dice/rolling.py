"""Rolling an expression, and the record of a roll that shows its working."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rulepress.dice.exact import Odds
from rulepress.dice.expression import Condition, Dice, Expression, Node, Operation, TensAndUnits
from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.sources import DiceSource
from rulepress.text.dice import goal, needs_brackets
from rulepress.text.numbers import MINUS, chance_with_fraction, number


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    mark: Literal["", "dropped", "again", "success", "botch"] = ""

    def __str__(self) -> str:
        return f"{self.face} ({self.mark})" if self.mark else str(self.face)


@dataclass(frozen=True)
class Roll:
    dice: tuple[Die, ...]
    total: int
    working: str
    """The sum, with each part labelled."""
    verdict: str = ""
    success: bool | None = None
    margin: int | None = None
    chance: Fraction | None = None
    """The chance of success before the dice fell."""
    steps: tuple[tuple[str, "Roll"], ...] = ()
    """The named rolls that this one is made of."""

    def __str__(self) -> str:
        parts = [f"{name}: {step}" for name, step in self.steps]
        faces = f"[{', '.join(map(str, self.dice))}]" if self.dice else ""
        parts += [faces] if faces else []
        parts += [f"{sentence}." for sentence in (self.working, self.verdict) if sentence]
        parts += [] if self.chance is None else [f"Chance: {chance_with_fraction(self.chance)}."]
        return " ".join(parts)

    def against(self, condition: Condition, chance: Fraction | None) -> "Roll":
        success, margin = condition.holds(self.total), condition.margin(self.total)
        verdict = "Success" if success else "Failure"
        if margin is not None:
            verdict += f" by {number(abs(margin))}" if margin else " with nothing to spare"
        working = f"{self.working}, needing {goal(condition)}"
        return Roll(self.dice, self.total, working, verdict, success, margin, chance)


def roll_expression(expression: Expression, source: DiceSource) -> Roll:
    dice: list[Die] = []
    total, working = _evaluate(expression.root, source, dice)
    shown = f"{working} = {number(total)}" if working != number(total) else f"Total {working}"
    roll = Roll(tuple(dice), total, shown)
    if expression.condition is None:
        return roll
    with suppress(NoExactOddsError):
        return roll.against(expression.condition, Odds(expression).probability)
    roll = roll.against(expression.condition, None)
    return replace(roll, working=f"{roll.working} (exact odds are not offered)")


def _evaluate(node: Node, source: DiceSource, rolled: list[Die]) -> tuple[int, str]:
    if isinstance(node, Operation):
        left, left_text = _evaluate(node.left, source, rolled)
        right, right_text = _evaluate(node.right, source, rolled)
        if needs_brackets(node, node.left, on_right=False):
            left_text = f"({left_text})"
        if needs_brackets(node, node.right, on_right=True) or right_text.startswith(MINUS):
            right_text = f"({right_text})"
        sign = {"+": "+", "-": MINUS, "*": "×"}[node.operator]
        return node.apply(left, right), f"{left_text} {sign} {right_text}"
    if isinstance(node, TensAndUnits):
        tens, units = source(2, node.sides)
        rolled += [Die(node.sides, tens), Die(node.sides, units)]
        total = 10 * tens + units
    else:
        total = _roll_dice(node, source, rolled) if isinstance(node, Dice) else node
    return total, number(total)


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
