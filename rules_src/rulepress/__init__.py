"""Exact odds and rolls for tabletop rules.

>>> odds("3d6+14>=20").probability
Fraction(103, 108)
"""

from rulepress.dice import roll as _value
from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource, TypedDice, random_dice
from rulepress.errors import RulepressError
from rulepress.text import rolls

__all__ = ["DiceSource", "Odds", "Roll", "RulepressError", "TypedDice", "odds", "roll"]


class Roll(_value.Roll):
    """A roll's dice, total, success, margin and chance. Printed, it shows its working."""

    def __str__(self) -> str:
        return rolls.sentences(self)


def odds(notation: str) -> Odds:
    """The exact odds of dice such as "4d6kh3" or "3d6+2>=12"; RulepressError if unreadable."""
    return Odds(parse(notation))


def roll(notation: str, dice: DiceSource = random_dice) -> Roll:
    """Roll dice such as "4d6kh3" or "3d6+2>=12", taking their faces from `dice`."""
    return Roll(**vars(roll_expression(parse(notation), dice)))
