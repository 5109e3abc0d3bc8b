"""Requests to roll something, or for its odds beforehand."""

from dataclasses import replace

from rulepress.characters.advancement import hit_dice_roll
from rulepress.characters.attempts import against_watcher, attempt, opposed_task
from rulepress.dice.notation import parse
from rulepress.dice.roll import Outcome, summed
from rulepress.dice.rolling import roll_expression
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import MOST_MODIFIER, with_defaults
from rulepress.mechanics.situation import Situation
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.numbers import number, number_between
from rulepress.text.rolls import not_applied


def roll_check(request: Request) -> Message:
    character = request.character
    chosen = attempt(character, request.message["check"], request.options)
    roll = request.noting_advantage(chosen.check.resolve(request.dice))
    return {"entry": log_entry(request.titled(chosen.name), roll)}


def roll_level_zero(request: Request) -> Message:
    rules = request.book.character_class(request.message["class"])
    key, row = request.message["check"], rules.level_zero
    assert row is not None  # there is no such button otherwise
    column = rules.columns[key]
    check = column.cell_check(row.cells[key], Situation(options=request.options))
    assert check is not None
    roll = request.noting_advantage(check.resolve(request.dice))
    return {"entry": log_entry(f"{column.name} ({row.label})", roll)}


def roll_hit_dice(request: Request) -> Message:
    character = request.character
    title = request.titled("Hit dice")
    roll = request.unaltered(hit_dice_roll(character, request.dice))
    return {"entry": log_entry(title, roll)}


def roll_form(request: Request) -> Message:
    title, check = _form(request)
    return {"entry": log_entry(title, request.noting_advantage(check.resolve(request.dice)))}


def roll_aside(request: Request) -> Message:
    rule = request.book.mechanic(request.message["mechanic"])
    side = rule.side_roll()
    assert side is not None  # the form has no such button otherwise
    score = with_defaults(request.book.inputs(rule), request.message["values"])["score"]
    fallen = roll_expression(parse(side.dice), request.dice)
    roll = summed(side.dice, fallen.dice, fallen.total, (("attribute", score),))
    outcome = Outcome("", f"{side.result} {number(roll.total)}")
    roll = request.unaltered(replace(roll, outcome=outcome))
    return {"entry": log_entry(side.title, roll)}


def form_odds(request: Request) -> Message:
    _, check = _form(request)
    return {"text": f"{check.in_full()} {not_applied(check.ignored)}".strip()}


def _form(request: Request) -> tuple[str, Check]:
    values, scores = request.message["values"], request.book.scores
    if key := request.message.get("mechanic"):
        rule = request.book.mechanic(key)
        return rule.name, request.book.form_check(rule, values, request.options)
    character = request.character
    ability, task = opposed_task(character, values["task"])
    whose = f"The {ability.opposed.opponent}’s"
    score = number_between(f"{whose} score", values["score"], scores.lowest, scores.highest)
    bonus = number_between(f"{whose} bonus", values["bonus"], -MOST_MODIFIER, MOST_MODIFIER)
    check = against_watcher(character, values["task"], score, bonus, request.options)
    return request.titled(task.name), check
