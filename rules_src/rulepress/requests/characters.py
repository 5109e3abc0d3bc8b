"""Requests to show or share a character."""

from rulepress.characters import sharing, summary
from rulepress.characters.allowance import allowance, counted_note
from rulepress.characters.attempts import attempts, grouped
from rulepress.characters.creation import parts
from rulepress.characters.making import ROLLED, set_by_hand
from rulepress.characters.records import to_record
from rulepress.errors import RulepressError
from rulepress.requests.changes import change
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.rules.sheet.fields import Track
from rulepress.text.numbers import counted, number, number_between

_MOST_PROBLEMS_SHOWN = 3


def view(request: Request) -> Message:
    character, (own, problems) = request.character, request.stored
    record = request.message.get("character") or {}
    warnings = problems + summary.cautions(own)
    if character.level != own.level:
        warnings.append(f"Showing level {character.level}. Your character is unchanged.")
    checks = [
        {"key": key, "group": item.group, "name": item.name, **item.figures}
        for _, group in grouped(attempts(character, request.options))
        for key, item in group.items()
    ]
    full = {key: own.maximum(key) for key, rule in own.fields.items() if isinstance(rule, Track)}
    return {
        "level": character.level,
        "whose": summary.whose_odds(character, is_sample=not record),
        "described": character.described(),
        "summary": summary.panel_summary(character),
        "warnings": warnings,
        "checks": checks,
        "remarks": summary.remarks(own),
        "implied": {key: number(value) for key, value in full.items() if value is not None},
        "rolled": {key: record[ROLLED + key] for key in parts(own) if record.get(ROLLED + key)},
        "by_hand": set_by_hand(parts(own), record),
        "link": sharing.link_fields(own),
    }


def count_words(request: Request) -> Message:
    values = request.message["values"]
    level = number_between("Level", values["level"], 1, MOST_LEVELS)
    found = allowance(counted_note(request.book), values["text"], level)
    return {"text": str(found), "warning": not found.fits}


def open_link(request: Request) -> Message:
    message = request.message
    try:
        character, problems = sharing.from_link(request.book, message["class"], message["pairs"])
    except RulepressError as error:
        return {"problems": ["This link cannot be opened.", str(error)]}
    if problems:
        problems = [
            "This link is not quite right.",
            *problems,
            "Ordinary values stand in for those.",
        ]
    answer: Message = {"record": to_record(character), "problems": problems}
    if found := sharing.owner(character, message.get("here", {})):
        answer["owner"], answer["outdated"] = found
    return answer


def export_file(request: Request) -> Message:
    return {"text": sharing.to_file(request.message["characters"])}


def import_file(request: Request) -> Message:
    here = request.message["here"]
    arrivals = sharing.from_file(request.book, request.message["text"], here)
    records, problems = arrivals.records, arrivals.problems
    words = [f"Imported {counted(len(records), 'character')}."]
    if not records and not problems:
        words = ["Everyone in that file is here already."]
    names = [one["name"] for one in here if one.get("name")]
    if any(record.get("name") in names for record in records):
        words.append("Your other copy with that name is still in the list.")
    words += problems[:_MOST_PROBLEMS_SHOWN]
    if unsaid := problems[_MOST_PROBLEMS_SHOWN:]:
        words.append(
            f"There {'is 1 more' if len(unsaid) == 1 else f'are {len(unsaid)} more'} such."
        )
    return {"records": records, "message": " ".join(words)}


ACTIONS = (change, count_words, export_file, import_file, open_link, view)
