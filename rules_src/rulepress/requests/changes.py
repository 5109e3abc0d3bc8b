"""The request that changes a character, and what the log is told of it."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial

from rulepress.characters import operations
from rulepress.characters.operations import Applied, Operation
from rulepress.dice.roll import Die
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError
from rulepress.history import MOST_APPLIED
from rulepress.random_tables.draws import Draw, draw
from rulepress.requests.context import MOST_DICE_SHOWN, Request
from rulepress.requests.messages import Message
from rulepress.requests.tables import shelf_of
from rulepress.text.draws import result_in_words
from rulepress.text.numbers import number


def change(request: Request) -> Message:
    message = request.message
    operation = Operation(**message["operation"])

    outcome = operations.apply(
        request.book, message["character"], operation, request.dice, partial(_from_table, request)
    )
    shared = {"remembered": MOST_APPLIED, "replaced": outcome.replaced and outcome.replaced.id}
    if outcome.refusal:
        # A refused keystroke is no reason to make a character of the sample.
        record = message["character"] and outcome.record
        return {"error": outcome.refusal, "record": record, **shared}
    step = outcome.step.id if outcome.step else None
    return {
        "record": outcome.record,
        **shared,
        "message": outcome.message,
        "unmade": outcome.unmade,
        "undone" if operation.kind == "undo" else "step": step,
        "logged": _log_entry(operation, outcome),
    }


def _from_table(request: Request, name: str, dice: DiceSource) -> tuple[list[str], tuple[Die, ...]]:
    shelf = shelf_of(request)
    table = shelf(request.message.get("table_keys", {}).get(name, ""))
    if table is None:
        raise RulepressError(f"{name} could not be loaded. Check your connection and try again.")
    (draws,) = draw(table, dice, shelf)
    every = [last for one in draws for last in _with_further(one)]
    results = [result_in_words(_with_amounts(one)) for one in every if not _only_points_on(one)]
    return results, tuple(die for one in every for die in one.roll.dice)


def _with_further(first: Draw) -> Iterator[Draw]:
    yield first
    for result in first.results:
        for further in result.further:
            yield from _with_further(further)


def _with_amounts(one: Draw) -> Draw:
    """A character carries 2 candles, not “2 (1d4) candles”."""
    results = []
    for result in one.results:
        text = result.cell.text
        for mention, roll in reversed(result.amounts):
            text = text[: mention.start] + number(roll.total) + text[mention.end :]
        cell = replace(result.cell, text=text, leads=())
        results.append(replace(result, cell=cell, amounts=()))
    return replace(one, results=tuple(results))


def _only_points_on(one: Draw) -> bool:
    """A row such as “Roll twice” is no part of the character; what it leads to is."""
    return bool(one.results) and all(
        result.further and (result.cell.again or result.cell.text.lower().startswith("roll"))
        for result in one.results
    )


def _log_entry(operation: Operation, outcome: Applied) -> Message | None:
    """What happens at the table is logged: rolls, awards, undos, and damage typed or tapped."""
    is_play = operation.kind in ("award", "undo") or operation.kind.startswith("roll")
    is_damage = outcome.change is not None and bool(outcome.change.shifted)
    if not (is_play or is_damage) or outcome.step is None:
        return None
    what = "Undo" if operation.kind == "undo" else outcome.step.name
    name = outcome.record.get("name")
    title = f"{name}: {what}" if name else what[0].upper() + what[1:]
    dice = outcome.change.dice if outcome.change else ()
    is_whole = operation.kind == "roll_character"
    note = outcome.message
    if outcome.change and (is_whole or operation.kind in ("award", "roll_hit_points")):
        label = outcome.change.character.label
        note += "".join(f" {label(key)}: {how}." for key, how in outcome.change.workings.items())
    return {
        "id": operation.id,
        "title": title,
        "dice": [asdict(die) for die in dice[:MOST_DICE_SHOWN]],
        "note": note,
        "text": f"{title}: {note}",
        "quiet": is_whole or operation.kind == "roll_part" or not dice,
    }
