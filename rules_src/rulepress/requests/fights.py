"""What a fight shows that is not on the board: the book's dice, and characters' hit points."""

from rulepress.characters.records import from_record
from rulepress.errors import RulepressError
from rulepress.history import Record
from rulepress.requests.context import Request
from rulepress.requests.messages import Message
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Track, maximum_key


def view_fight(request: Request) -> Message:
    book, records = request.book, request.message["characters"]
    characters = {key: _standing(book, record) for key, record in records.items()}
    return {"order": book.fight.order or "", "characters": characters}


def _standing(book: Rulebook, record: Record) -> Message:
    try:
        character = from_record(book, record)[0]
    except RulepressError as error:
        return {"remark": str(error)}
    key = book.fight.track or HIT_POINTS
    if not isinstance(track := character.fields.get(key), Track):
        return {"name": character.title}
    points = character.current(key)
    return {
        "name": character.title,
        "key": key,
        "maximum_key": maximum_key(key) if track.maximum is None else None,
        "hit_points": points,
        "maximum": character.maximum(key),
        "is_fallen": points is not None and points <= 0,
    }
