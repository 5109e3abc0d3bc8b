"""Requests about plain dice: a roll, its reading, and the lab."""

from dataclasses import asdict, replace

from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.notation import parse
from rulepress.dice.rolling import roll_expression
from rulepress.errors import RulepressError
from rulepress.page.context import Request, log_entry
from rulepress.page.messages import Message
from rulepress.text.dice import in_words
from rulepress.text.numbers import typeset
from rulepress.views.lab import compare, study


def roll_dice(request: Request) -> Message:
    expression = parse(request.message.get("values", request.message)["dice"])
    roll = roll_expression(expression, request.dice)
    roll = replace(roll, ignored=request.options.terms)
    return {"entry": log_entry(typeset(expression.text), roll), "reading": in_words(expression)}


def read_dice(request: Request) -> Message:
    notation = request.message["values"]["dice"]
    if not notation.strip():
        return {"text": ""}
    try:
        figures = study(notation).figures
    except NoExactOddsError as error:
        figures = str(error)
    return {"text": f"{in_words(parse(notation))} {figures}"}


def lab(request: Request) -> Message:
    subjects, notes, slots = [], [], []
    for slot, notation in enumerate(request.message["expressions"]):
        note: Message = {"text": ""}
        if notation.strip():
            try:
                subjects.append(study(notation))
                slots.append(slot)
                note = {"text": f"{subjects[-1].reading} {subjects[-1].figures}"}
            except RulepressError as error:
                note = {"text": str(error), "warning": True}
        notes.append(note)
    if not subjects:
        return {"notes": notes}
    try:
        comparison = compare(subjects, request.message["view"])
    except NoExactOddsError:
        problem = (
            "Exploding dice cannot be listed as far as these other totals. Compare them apart."
        )
        return {"notes": notes, "problem": problem}
    series = [
        {"name": name, "slot": slot, "percents": [float(chance * 100) for chance in chances]}
        for name, slot, chances in zip(comparison.names, slots, comparison.chances, strict=True)
    ]
    return {
        "notes": notes,
        "table": asdict(comparison.table(fractions=request.message["fractions"])),
        "chart": {"view": comparison.view, "totals": comparison.starts, "series": series},
    }
