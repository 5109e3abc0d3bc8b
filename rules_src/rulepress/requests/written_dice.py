"""Requests about the dice that are written in a book's text."""

from rulepress.random_tables.draws import roll_written
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message


def roll_in_text(request: Request) -> Message:
    message = request.message
    written = message.get("written") or message["dice"]
    roll = roll_written(written, message["dice"], request.dice)
    return {"entry": log_entry(message["title"], request.unaltered(roll))}
