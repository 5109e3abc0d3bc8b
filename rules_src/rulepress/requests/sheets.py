"""Requests for a character's sheet and the party's roster."""

from dataclasses import asdict

from rulepress.characters.records import from_record
from rulepress.errors import RulepressError
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.views import roster as rosters
from rulepress.views import sheets


def sheet(request: Request) -> Message:
    return asdict(sheets.sheet(request.stored[0], options=request.options))


def roster(request: Request) -> Message:
    party, problems = [], []
    for record in request.message["characters"]:
        try:
            character, faults = from_record(request.book, record)
            party.append(character)
        except RulepressError as error:
            faults = [str(error)]
        problems += [f"{record.get('name') or 'A character'}: {fault}" for fault in faults]
    tables = [asdict(rosters.roster(party, request.options))] if party else []
    return {"tables": tables, "problems": problems}
