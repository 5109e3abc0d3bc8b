"""Requests to show, change, share or print a character."""

from dataclasses import asdict

from rulepress.characters import advancement, sharing
from rulepress.characters.advancement import Change
from rulepress.characters.allowance import allowance, counted_note
from rulepress.characters.attempts import attempts
from rulepress.characters.records import edited, from_record, to_record
from rulepress.characters.summary import cautions, summary
from rulepress.errors import RulepressError
from rulepress.page.context import Request, log_entry
from rulepress.page.messages import Message
from rulepress.rules.bounds import MOST_LEVELS, MOST_XP
from rulepress.text.numbers import chance_in_words, number_between, typeset
from rulepress.views import sheets


def view(request: Request) -> Message:
    character, (stored, problems) = request.character, request.stored
    checks = [
        {
            "key": key,
            "group": item.group,
            "name": item.name,
            "dice": typeset(item.check.dice),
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
        "warnings": problems + cautions(character),
        "checks": checks,
        "background": "",
        "link": sharing.link_fields(stored),
    }


def create(request: Request) -> Message:
    return {"record": to_record(request.stored[0].at_level(1))}


def edit(request: Request) -> Message:
    before, key = request.stored[0], request.message["key"]
    after = edited(before, key, request.message["value"])
    # Written even if they seem unchanged: the stored value may be one that could not be read.
    written = ("level", "xp") if key in ("level", "xp") else (key,)
    news = advancement.level_news(before, after)
    news += " Hit points are as they were." if news and after.max_hp is not None else ""
    return _changed(request, Change(after, news), always=written)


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


def count_words(request: Request) -> Message:
    values = request.message["values"]
    level = number_between("Level", values["level"], 1, MOST_LEVELS)
    found = allowance(counted_note(request.book), values["text"], level)
    return {"text": str(found), "warning": not found.fits}


def open_link(request: Request) -> Message:
    character, problems = sharing.from_link(
        request.book, request.message["class"], request.message["pairs"]
    )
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


def _changed(
    request: Request, change: Change, title: str = "", always: tuple[str, ...] = ()
) -> Message:
    """Only changed fields are stored, so that another tab's edits to the rest survive."""
    before, after = to_record(request.stored[0]), to_record(change.character)
    keys = [key for key in after if after[key] != before[key] or key in always]
    return {
        "record": after,
        "changes": {key: after[key] for key in keys},
        "previous": {key: before[key] for key in keys},
        "message": change.message,
        "entry": log_entry(request.titled(title), change.roll) if change.roll else None,
    }


ACTIONS = (
    *(adjust_hit_points, award, count_words, create, edit, export_file, import_file),
    *(open_link, roll_hit_points, roll_scores, roster, sheet, view),
)
