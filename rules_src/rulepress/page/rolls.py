"""Requests to roll something, or for its odds beforehand."""

from rulepress.characters.advancement import hit_dice_roll
from rulepress.characters.attempts import against_watcher, attempt
from rulepress.mechanics.background import allowance
from rulepress.mechanics.check import MOST_MODIFIER, Check
from rulepress.mechanics.inputs import read_inputs
from rulepress.mechanics.kinds.pool import PoolCheck
from rulepress.mechanics.kinds.saving_roll import SavingRoll
from rulepress.mechanics.opposed import Opposed
from rulepress.mechanics.threshold import Threshold
from rulepress.page.context import Request, log_entry
from rulepress.page.messages import Message
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.text.numbers import chance_with_fraction, number_between, percent, typeset


def roll_check(request: Request) -> Message:
    character = request.character
    chosen = attempt(character, request.message["check"], request.options)
    return {"entry": log_entry(request.titled(chosen.name), chosen.check.resolve(request.dice))}


def roll_hit_dice(request: Request) -> Message:
    character = request.character
    title = request.titled("Hit dice")
    return {"entry": log_entry(title, hit_dice_roll(character, request.dice))}


def roll_form(request: Request) -> Message:
    title, check = _form(request)
    return {"entry": log_entry(title, check.resolve(request.dice))}


def roll_talent(request: Request) -> Message:
    rule = request.book.mechanic(request.message["mechanic"])
    assert isinstance(rule, SavingRoll)
    score = read_inputs(rule.inputs(request.book.scores), request.message["values"])["score"]
    return {"entry": log_entry("New talent", rule.new_talent(score, request.dice))}


def form_odds(request: Request) -> Message:
    check = _form(request)[1]
    ignored = isinstance(check, PoolCheck) and request.options.modifier
    return {
        "text": _odds_in_words(check)
        + (" The modifier does not apply to a pool." if ignored else "")
    }


def _odds_in_words(check: Check) -> str:
    if isinstance(check, PoolCheck):
        chance = (
            chance_with_fraction(check.odds())
            if check.announced
            else check.odds_at_each_difficulty()
        )
        return (
            f"Roll {check.size}d{check.pool.sides}. Chance: {chance}. Botch: "
            f"{percent(check.botch())}."
        )
    chance = chance_with_fraction(check.odds())
    if isinstance(check, Opposed):
        return f"Chance of going unseen: {chance}."
    if not isinstance(check, Threshold):
        return f"Chance: {chance}."
    text = f"Needs {check.needs} on {typeset(check.dice)}. " if 0 < check.odds() < 1 else ""
    criticals = [
        f" {name.replace('_', ' ').capitalize()}: {percent(value)}."
        for name, value in check.outcomes().items()
        if name.startswith("critical")
    ]
    return f"{text}Chance: {chance}.{''.join(criticals)}"


def count_background(request: Request) -> Message:
    rule = request.book.background_rule
    assert rule is not None
    values = request.message["values"]
    counted = allowance(
        rule, values["background"], number_between("Level", values["level"], 1, MOST_LEVELS)
    )
    return {"text": str(counted), "warning": not counted.fits}


def _form(request: Request) -> tuple[str, Check]:
    values, scores = request.message["values"], request.book.scores
    if key := request.message.get("mechanic"):
        rule = request.book.mechanic(key)
        return rule.name, rule.check(read_inputs(rule.inputs(scores), values), request.options)
    character = request.character
    score = number_between("The watcher’s score", values["score"], scores.lowest, scores.highest)
    bonus = number_between("The watcher’s bonus", values["bonus"], -MOST_MODIFIER, MOST_MODIFIER)
    check = against_watcher(character, values["task"], score, bonus, request.options)
    return request.titled(character.rules.tasks[values["task"]][1].name), check
