"""Requests about the dice that are written in a book's text."""

from dataclasses import replace

from rulepress.dice.expression import Choice, Expression, Node, parts_of
from rulepress.dice.modifying import modified, with_advantage
from rulepress.dice.notation import parse
from rulepress.dice.roll import Outcome, Roll
from rulepress.dice.rolling import roll_expression
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.expressions import worked
from rulepress.text.numbers import listed, number


def roll_in_text(request: Request) -> Message:
    message = request.message
    written = message.get("written") or message["dice"]
    return roll_as_chosen(request, message["title"], parse(message["dice"]), written)


def roll_as_chosen(request: Request, title: str, asked: Expression, written: str = "") -> Message:
    """Rolls with what is set in the tray, and says which of that was `used`.

    An attack's damage takes the modifier alone. The working keeps to the `written` words.
    """
    is_damage = request.message.get("is_damage")
    # In the text, only a d20 is likely to be a test: a dragon's breath neither hits nor misses.
    is_a_test = not is_damage and (not written or with_advantage(asked, 0) is not None)
    goal = asked.condition or (request.target if is_a_test else None)
    expression = replace(asked, condition=goal)
    doubled = None if is_damage else with_advantage(expression, request.options.advantage)
    expression = doubled or expression
    roll = roll_expression(expression, request.dice)
    if written and not asked.condition:
        if roll.rolled is not None and _chooses_dice(asked.root):
            written = f"{written} ({worked(roll.rolled)})"
        roll = replace(roll, rolled=roll.total, notation=written)
    roll = modified(roll, expression, request.options.terms)
    if doubled:
        roll = replace(roll, advantage=request.options.advantage)
    return {
        "entry": log_entry(title, roll if is_damage else request.noting_advantage(roll)),
        "used": {"modifier": not roll.ignored, "switches": doubled is not None},
    }


def _chooses_dice(node: Node) -> bool:
    return (isinstance(node, Choice) and node.of_dice) or any(map(_chooses_dice, parts_of(node)))


def roll_apart(request: Request) -> Message:
    """Dice that might be added or chosen between, so they get no total."""
    message = request.message
    parts = [roll_expression(parse(notation), request.dice) for notation in message["dice"]]
    shown = listed(number(part.total) for part in parts)
    roll = Roll(
        tuple(die for part in parts for die in part.dice),
        total=0,
        notation=message["written"],
        outcome=Outcome("", shown, meaning="The book says how to read these dice."),
    )
    entry = log_entry(message["title"], request.unaltered(roll)) | {"total": None}
    return {"entry": entry, "used": {"modifier": False, "switches": False}}
