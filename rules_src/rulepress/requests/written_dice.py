"""Requests about the dice that are written in a book's text."""

from rulepress.dice.modifying import modified
from rulepress.dice.notation import parse
from rulepress.dice.roll import Outcome, Roll
from rulepress.dice.rolling import roll_expression
from rulepress.random_tables.draws import roll_written
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.numbers import listed, number


def roll_in_text(request: Request) -> Message:
    message = request.message
    written = message.get("written") or message["dice"]
    roll = roll_written(written, message["dice"], request.dice)
    roll = modified(roll, parse(message["dice"]), request.options.terms)
    return {"entry": log_entry(message["title"], request.noting_advantage(roll))}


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
    return {"entry": log_entry(message["title"], request.unaltered(roll)) | {"total": None}}
