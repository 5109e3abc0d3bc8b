"""Requests to show, change, share or print a character."""

from dataclasses import asdict

from rulepress.bounds import MOST_XP
from rulepress.characters import advancement, sharing, sheets
from rulepress.characters.advancement import Change
from rulepress.characters.attempts import attempts
from rulepress.characters.records import edited, from_record, to_record
from rulepress.characters.summary import ineligibility, summary
from rulepress.errors import RulepressError
from rulepress.figures import chance_in_words, number_between
from rulepress.mechanics.background import allowance
from rulepress.requests import Message
from rulepress.requests.context import Request, log_entry


def view(request: Request) -> Message:
    character, (stored, problems) = request.character, request.stored
    rule = request.book.background_rule
    checks = [
        {
            "key": key,
            "group": item.group,
            "name": item.name,
            "needs": item.check.needs,
            "chance": chance_in_words(item.check.odds()),
        }
        for key, item in attempts(character, request.options).items()
    ]
    return {
        "record": to_record(stored),
        "level": character.level,
        "described": character.described(),
        "summary": summary(character),
        "warnings": problems + ineligibility(character),
        "checks": checks,
        "background": str(allowance(rule, stored.background, stored.level)) if rule else "",
        "link": sharing.link_fields(stored),
    }


def edit(request: Request) -> Message:
    before = request.stored[0]
    after = edited(before, request.message["key"], request.message["value"])
    answer = _changed(request, Change(after, advancement.level_news(before, after)))
    # Always written, so that typing mends a stored value that could not be read.
    answer["changes"][request.message["key"]] = answer["record"][request.message["key"]]
    return answer


def adjust_hit_points(request: Request) -> Message:
    character = request.stored[0]
    current = character.max_hp if character.hp is None else character.hp
    if current is None:
        raise RulepressError("Roll or type the hit points first.")
    return _changed(request, Change(edited(character, "hp", current + request.message["by"])))


def award(request: Request) -> Message:
    xp = number_between("An award", request.message["value"], 1, MOST_XP)
    return _changed(request, advancement.award(request.stored[0], xp, request.dice), "New level")


def roll_scores(request: Request) -> Message:
    return _changed(request, advancement.roll_scores(request.stored[0], request.dice), "Scores")


def roll_hit_points(request: Request) -> Message:
    change = advancement.roll_hit_points(request.stored[0], request.dice)
    return _changed(request, change, "Hit points")


def open_link(request: Request) -> Message:
    character, problems = sharing.from_link(request.book, request.message["class"], request.message["pairs"])
    return {"record": to_record(character), "problems": problems}


def export_file(request: Request) -> Message:
    return {"text": sharing.to_file(request.message["characters"])}


def import_file(request: Request) -> Message:
    characters = sharing.from_file(request.book, request.message["text"])
    return {"records": [to_record(character) for character in characters]}


def sheet(request: Request) -> Message:
    return asdict(sheets.sheet(request.stored[0]))


def roster(request: Request) -> Message:
    party, problems = [], []
    for record in request.message["characters"]:
        try:
            character, faults = from_record(request.book, record)
            party.append(character)
        except RulepressError as error:
            faults = [str(error)]
        problems += [f"{record.get('name') or 'A character'}: {fault}" for fault in faults]
    return {"tables": [asdict(table) for table in sheets.roster(party)], "problems": problems}


def _changed(request: Request, change: Change, title: str = "") -> Message:
    """Only changed fields are stored, so that another tab's edits to the rest survive."""
    before, after = to_record(request.stored[0]), to_record(change.character)
    return {
        "record": after,
        "changes": {key: value for key, value in after.items() if value != before[key]},
        "message": change.message,
        "entry": log_entry(title, change.roll) if change.roll else None,
    }
