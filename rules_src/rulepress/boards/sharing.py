"""What may leave a browser of a board, and what may come in: only the fields that are listed here.

A copy is {"name": …, "pins": […], "fighters": […], "counters": […]}, with each list in its order.
It has no ids, no history and nothing that was removed.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rulepress.boards import counters, fighters, pins
from rulepress.boards.board import LONGEST_NAME, VERSION, Board, Thing, require_version, text_within
from rulepress.boards.characters import health_of
from rulepress.boards.counters import Counter
from rulepress.boards.fighters import Fighter
from rulepress.boards.pins import Pin
from rulepress.characters.records import from_record
from rulepress.dice.limits import MOST_CHARACTERS
from rulepress.errors import RulepressError, excerpt
from rulepress.history import Record
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import number

_LARGEST = 10**15  # a browser keeps whole numbers exact up to here
_ESCAPES = {"%2e": ".", "%2f": "/", "%5c": "/"}
_OUTSIDE = re.compile(r"^ |^/|^[^/]*:|(^|/)\.\. *(/|$)")
Check = Callable[[str, Any], object]


def _text(longest: int) -> Check:
    return lambda name, value: text_within(f"Its {name}", value, longest)


def _whole(lowest: int, highest: int) -> Check:
    def check(name: str, value: object) -> None:
        if type(value) is not int or not lowest <= value <= highest:
            raise RulepressError(
                f"Its {name} must be a whole number from {number(lowest)} to {number(highest)}."
            )

    return check


def _flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise RulepressError(f"Its {name} must be true or false.")


def _place(name: str, value: object) -> None:
    """However a browser or a host reads it, it must stay below the site's root."""
    address = text_within(f"Its {name}", value, pins.LONGEST_ADDRESS)
    path = re.split(r"[?#]", address)[0].lower()
    for escape, character in _ESCAPES.items():
        path = path.replace(escape, character)
    if _OUTSIDE.search(path) or re.search(r"[\\\x00-\x1f]", path):
        raise RulepressError(f"{excerpt(address)} is not a place within this site.")


_FIELDS: dict[type[Thing], dict[str, Check]] = {
    Pin: {
        "address": _place,
        "bearings": _text(pins.LONGEST_ADDRESS),
        "roll": _text(pins.LONGEST_ADDRESS),
        "title": _text(pins.LONGEST_TITLE),
        "is_folded": _flag,
        "note": _text(pins.LONGEST_NOTE),
    },
    Fighter: {
        "name": _text(LONGEST_NAME),
        "kind": _text(LONGEST_NAME),
        "address": _place,
        "bearings": _text(pins.LONGEST_ADDRESS),
        "hit_points": _whole(0, fighters.MOST_HIT_POINTS),
        "maximum": _whole(0, fighters.MOST_HIT_POINTS),
        "initiative": _whole(-_LARGEST, _LARGEST),
        "has_turn": _flag,
        "note": _text(fighters.LONGEST_CONDITIONS),
    },
    Counter: {
        "name": _text(LONGEST_NAME),
        "count": _whole(-_LARGEST, _LARGEST),
        "segments": lambda _, value: counters.read_segments(value),
    },
}
_OF_THE_FIGHT: dict[str, Check] = {
    "round": _whole(0, _LARGEST),
    "order_dice": _text(MOST_CHARACTERS),
    "is_order_by_kind": _flag,
}
_MOST: dict[type[Thing], int] = {
    Pin: pins.MOST_PINS,
    Fighter: fighters.MOST_FIGHTERS,
    Counter: counters.MOST_COUNTERS,
}


@dataclass
class Copier:
    """Makes copies of boards and reads them. What it has to leave out, it tells of."""

    book: Rulebook
    characters: Mapping[str, Record] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def copy_of(self, record: Record, *, has_notes: bool, has_fight: bool) -> Record:
        require_version(record.get("version"))
        board = Board(record)
        things: dict[type[Thing], list[Any]] = {
            Pin: [one for one in board.all(Pin) if one.address or has_notes]
        }
        whole: Record = {"name": board.name}
        if has_fight:
            things[Fighter] = [self._plain(one) for one in board.all(Fighter)]
            things[Counter] = board.all(Counter)
            whole |= {name: record[name] for name in _OF_THE_FIGHT if record.get(name)}
        for kind, found in things.items():
            names = [name for name in _FIELDS[kind] if name != "note" or has_notes]
            whole[_list_of(kind)] = [{name: getattr(one, name) for name in names} for one in found]
        return self.checked(whole)

    def checked(self, given: object) -> Record:
        """A copy with only what may travel, and without what is as it would be anyway."""
        if not isinstance(given, dict) or not isinstance(given.get("name"), str):
            raise RulepressError("It is not a board.")
        name = text_within("A board’s name", given["name"], LONGEST_NAME).strip()
        if not name:
            raise RulepressError("A board needs a name.")
        copy: Record = {"name": name} | _listed_fields(given, _OF_THE_FIGHT, {})
        for kind, most in _MOST.items():
            entries = given.get(_list_of(kind), [])
            if not isinstance(entries, list) or len(entries) > most:
                raise RulepressError(f"Its {_list_of(kind)} must be a list of at most {most}.")
            for place, entry in enumerate(entries, 1):
                try:
                    thing = _checked_thing(kind, entry)
                    copy.setdefault(_list_of(kind), []).append(thing)
                except RulepressError as error:
                    self.problems.append(f"In “{name}”, {kind.group} {place} is left out. {error}")
        return copy

    def _plain(self, one: Fighter) -> Fighter:
        """A stored character as a name and hit points, since nobody else has its record."""
        if not (record := self.characters.get(one.character)):
            return one
        with suppress(RulepressError):  # one that cannot be played goes by its name alone
            character = from_record(self.book, record)[0]
            one = replace(one, name=character.title[:LONGEST_NAME])
            health = health_of(self.book, character)
            if health and (now := health.hit_points) is not None:
                full = max(health.maximum or 0, now, 1)
                return replace(one, hit_points=max(now, 0), maximum=full)
        return one


def record_from(copy: Record) -> Record:
    """A new board, from a copy that has been checked."""
    own = {name: copy[name] for name in ("name", *_OF_THE_FIGHT) if name in copy}
    things = (
        kind(id=f"{kind.group}-{rank}", rank=rank, **entry)
        for kind in _FIELDS
        for rank, entry in enumerate(copy.get(_list_of(kind), ()), 1)
    )
    return dict(Board({"version": VERSION, **own}).holding(*things).fields)


def is_empty(copy: Record) -> bool:
    return not any(_list_of(kind) in copy for kind in _FIELDS)


def _list_of(kind: type[Thing]) -> str:
    return f"{kind.group}s"


def _checked_thing(kind: type[Thing], entry: object) -> Record:
    if not isinstance(entry, dict):
        raise RulepressError(f"It is not a {kind.group}.")
    kept = _listed_fields(entry, _FIELDS[kind], vars(kind(id="")))
    if kind is not Pin and not kept.get("name"):
        raise RulepressError("It has no name.")
    if "segments" in kept:
        _whole(0, kept["segments"])("count", kept.get("count", 0))
    return kept


def _listed_fields(given: Record, checks: Mapping[str, Check], defaults: Record) -> Record:
    kept = {
        name: given[name] for name in checks if given.get(name) not in (None, defaults.get(name))
    }
    for name, value in kept.items():
        if isinstance(value, float) and value.is_integer():  # as some programs save 3
            kept[name] = int(value)
        checks[name](name.replace("_", " "), kept[name])
    return kept
