"""Requests about plain dice: a roll, its reading, and the lab."""

from dataclasses import asdict

from rulepress.dice.limits import NoExactOddsError
from rulepress.dice.notation import parse
from rulepress.errors import RulepressError
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.requests.written_dice import roll_as_chosen
from rulepress.text.expressions import in_words
from rulepress.text.numbers import percent, typeset
from rulepress.views.lab import Chances, Totals, compare, study


def roll_dice(request: Request) -> Message:
    expression = parse(request.message.get("values", request.message)["dice"])
    answer = roll_as_chosen(request, typeset(expression.text), expression)
    return answer | {"reading": in_words(expression)}


def read_dice(request: Request) -> Message:
    notation = request.message["values"]["dice"]
    if not notation.strip():
        return {"text": ""}
    try:
        figures = study(notation).figures
    except NoExactOddsError as error:
        figures = str(error)
    caution = "This leaves out the modifier." if request.options.modifier else ""
    return {"text": f"{in_words(parse(notation))} {figures} {caution}".rstrip()}


def choose_readings(request: Request) -> Message:
    """Of the ways to read each expression in an address, the first that is dice."""
    ways = request.message["readings"]
    return {"expressions": [next(filter(_is_dice, one), one[0]) for one in ways]}


def _is_dice(notation: str) -> bool:
    try:
        parse(notation)
    except RulepressError:
        return False
    return True


def lab(request: Request) -> Message:
    subjects, notes = [], []
    slots: dict[str, int] = {}
    for slot, notation in enumerate(request.message["expressions"]):
        note: Message = {"text": ""}
        if notation.strip():
            try:
                subjects.append(study(notation))
                slots.setdefault(subjects[-1].name, slot)
                note = {"text": f"{subjects[-1].reading} {subjects[-1].figures}"}
            except RulepressError as error:
                note = {"text": str(error), "warning": True}
        notes.append(note)
    if not subjects:
        return {"notes": notes}
    try:
        shown = compare(subjects, request.message["view"])
    except NoExactOddsError:
        problem = "Exploding dice cannot be listed as far as they would need. Try each alone."
        return {"notes": notes, "problem": problem}
    fractions = request.message["fractions"]
    results = [
        {"chart": _chart(one, slots), "table": asdict(one.table(fractions=fractions))}
        for one in shown
    ]
    return {"notes": notes, "results": results}


def _chart(shown: Chances | Totals, slots: dict[str, int]) -> Message:
    """Each expression keeps the colour of the box that it was typed into."""
    if isinstance(shown, Chances):
        bars = [
            {"name": name, "slot": slots[name], "percent": float(one * 100), "text": percent(one)}
            for name, one in zip(shown.names, shown.chances, strict=True)
        ]
        return {"title": shown.title, "bars": bars}
    series = [
        {"name": name, "slot": slots[name], "percents": [float(one * 100) for one in chances]}
        for name, chances in zip(shown.names, shown.chances, strict=True)
    ]
    return {"title": shown.title, "totals": shown.starts, "series": series}
