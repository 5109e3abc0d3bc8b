"""What a fight shows that is not on the board: characters' hit points."""

from rulepress.boards.characters import health_of
from rulepress.characters.creation import parts
from rulepress.characters.records import from_record
from rulepress.errors import RulepressError
from rulepress.history import Record
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.rules.rulebook import Rulebook


def view_fight(request: Request) -> Message:
    book, records = request.book, request.message["characters"]
    return {"characters": {key: _standing(book, record) for key, record in records.items()}}


def _standing(book: Rulebook, record: Record) -> Message:
    try:
        character = from_record(book, record)[0]
    except RulepressError as error:
        return {"remark": str(error)}
    if not (health := health_of(book, character)):
        return {"name": character.title}
    is_fallen = health.hit_points is not None and health.hit_points <= 0
    can_roll = health.hit_points is None and health.key in parts(character)
    states = {"is_fallen": is_fallen, "can_roll": can_roll}
    return {"name": character.title, **health._asdict(), **states}
