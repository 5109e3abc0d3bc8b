"""The request to roll an attack that is written in a book's text."""

from dataclasses import replace

from rulepress.dice.expression import Dice, Expression, bounds
from rulepress.dice.notation import parse
from rulepress.dice.roll import Outcome, Roll, Term, added, summed
from rulepress.dice.rolling import roll_expression
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.numbers import typeset
from rulepress.text.rolls import result

_SIDES = 20
_HIT, _MISS = Outcome("hit", "Hit", True), Outcome("miss", "Miss", False)


def roll_attack(request: Request) -> Message:
    """`dice` is a d20 and a bonus. Each piece of `damage` becomes a button in the result."""
    message = request.message
    bonus = bounds(parse(message["dice"]).root)[0] - 1
    roll = _attack(request, (("", bonus), *request.options.terms))
    buttons = [
        {
            "text": f"Roll damage: {typeset(damage.get('written') or damage['dice'])}",
            "request": {"action": "roll_in_text", "is_damage": True, **damage},
        }
        for damage in message.get("damage", ())
    ]
    return {"entry": log_entry(message["title"], roll) | {"buttons": buttons}}


def _attack(request: Request, terms: tuple[Term, ...]) -> Roll:
    advantage, goal = request.options.advantage, request.target
    dice = Dice(1 + abs(advantage), _SIDES, keep=1, keep_lowest=advantage < 0)
    fallen = roll_expression(Expression("", dice, goal and goal.plus(-added(terms))), request.dice)
    roll = replace(summed(f"d{_SIDES}", fallen.dice, fallen.total, terms), advantage=advantage)
    if goal:
        outcome = _HIT if fallen.success else _MISS
        roll = replace(roll, outcome=outcome, goal=goal, chance=fallen.chance, chance_of="a hit")
    return _marked_as_natural(roll, fallen.total) if fallen.total in (1, _SIDES) else roll


def _marked_as_natural(roll: Roll, face: int) -> Roll:
    """Games differ on what it means, so the total still decides."""
    return replace(
        roll,
        dice=tuple(replace(die, mark=die.mark or "natural") for die in roll.dice),
        outcome=roll.outcome or Outcome("", result(roll)),
        also=(Outcome("natural", f"Natural {face}"),),
    )
