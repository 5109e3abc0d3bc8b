"""The page's one entry point: a JSON request in, a JSON answer out.

Everything imported from here is standard library only, and imported at the top of its file:
the browser gets only the modules that importing this one loads.
"""

import json
import pickle
from collections.abc import Callable

from rulepress.dice.sources import MoreDiceNeededError, TypedDice
from rulepress.errors import RulepressError
from rulepress.mechanics import registry  # noqa: F401 - the pickled rules name its kinds
from rulepress.requests import (
    attacks,
    board_sharing,
    boards,
    characters,
    fights,
    moves,
    plain_dice,
    rolls,
    sheets,
    tables,
    written_dice,
)
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.rules.rulebook import Rulebook

_ACTIONS: dict[str, Callable[[Request], Message]] = {
    action.__name__: action
    for action in (
        attacks.roll_attack,
        fights.view_fight,
        plain_dice.choose_readings,
        plain_dice.lab,
        plain_dice.read_dice,
        plain_dice.roll_dice,
        rolls.form_odds,
        rolls.roll_aside,
        rolls.roll_check,
        rolls.roll_form,
        rolls.roll_hit_dice,
        rolls.roll_level_zero,
        *board_sharing.ACTIONS,
        *boards.ACTIONS,
        *characters.ACTIONS,
        *moves.ACTIONS,
        sheets.roster,
        sheets.sheet,
        tables.roll_table,
        tables.table_chances,
        written_dice.roll_apart,
        written_dice.roll_in_text,
    )
}


def answer(book: Rulebook, message: Message) -> Message:
    try:
        request = Request(book, message)
        result = _ACTIONS[message["action"]](request)
        if isinstance(request.dice, TypedDice):
            request.dice.require_all_used()
    except MoreDiceNeededError as error:
        return {"prompt": str(error)}
    except RulepressError as error:
        return {"error": str(error)}
    return result


def start(path: str) -> Callable[[str], str]:
    """Load the rules that the site's own build validated and pickled."""
    with open(path, "rb") as file:  # noqa: PTH123 - the page need not download pathlib
        book = pickle.load(file)
    return lambda request: json.dumps(answer(book, json.loads(request)))
