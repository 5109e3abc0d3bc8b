"""Exact odds and rolls for tabletop rules.

>>> odds("3d6+14>=20").probability
Fraction(103, 108)
"""

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.dice.rolling import Roll, roll_expression
from rulepress.dice.sources import DiceSource, TypedDice, random_dice
from rulepress.errors import RulepressError

__all__ = ["DiceSource", "Odds", "Roll", "RulepressError", "TypedDice", "odds", "roll"]


def odds(notation: str) -> Odds:
    return Odds(parse(notation))


def roll(notation: str, dice: DiceSource = random_dice) -> Roll:
    return roll_expression(parse(notation), dice)
