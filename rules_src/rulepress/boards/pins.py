"""Pins, which refer to the book rather than copy it, and notes."""

from dataclasses import dataclass, replace
from typing import ClassVar

from rulepress.boards.board import Board, Thing, text_within
from rulepress.boards.change import Change, Occasion
from rulepress.errors import RulepressError

MOST_PINS = 200
LONGEST_TITLE, LONGEST_ADDRESS, LONGEST_NOTE = 200, 1000, 5000


@dataclass(frozen=True, kw_only=True)
class Pin(Thing):
    group: ClassVar[str] = "pin"
    address: str = ""
    """From the site's root: "marsh/#bog-newt". A note by itself has none."""
    bearings: str = ""
    """What the scripts know that place by, should its id pass to another."""
    roll: str = ""
    """Names one roll at that address, if only that is pinned."""
    title: str = ""
    """As it was when pinned, for when its target has gone."""
    note: str = ""
    is_folded: bool = False

    @property
    def target(self) -> tuple[str, str, str]:
        """No two pins of a board have the same."""
        return self.address, self.bearings, self.roll


def pin_from(board: Board, pin_id: str, given: object) -> Pin:
    """A new one, to go at the end."""
    if not isinstance(given, dict):
        raise RulepressError("That cannot be pinned.")
    if len(board.all(Pin)) >= MOST_PINS:
        raise RulepressError(f"A board holds {MOST_PINS} pins. Remove one, or start a new board.")
    return Pin(
        id=pin_id,
        rank=board.last_rank(Pin),
        address=text_within("An address", given.get("address", ""), LONGEST_ADDRESS),
        bearings=text_within("An address", given.get("bearings", ""), LONGEST_ADDRESS),
        roll=text_within("A roll", given.get("roll", ""), LONGEST_ADDRESS),
        title=str(given.get("title", ""))[:LONGEST_TITLE],
        note=text_within("A note", given.get("note", ""), LONGEST_NOTE),
    )


def pin(on: Occasion) -> Change:
    new = pin_from(on.board, on.operation.id, on.operation.value)
    if new.address and any(one.target == new.target for one in on.board.all(Pin)):
        return Change(on.board, "", f"“{new.title}” is on the board already.")
    if not new.address:
        return Change(on.board.holding(new), "new note", "Added a note.")
    return Change(on.board.holding(new), f"pinning of {_name(new)}", f"Pinned {_name(new)}.")


def unpin(on: Occasion) -> Change:
    old = on.board.one(Pin, on.operation.thing)
    return Change(on.board.without(old), f"removal of {_name(old)}", f"Removed {_name(old)}.")


def move_pin(on: Occasion) -> Change:
    old = on.board.one(Pin, on.operation.thing)
    board = on.board.moving(old, text_within("A place", on.operation.value, LONGEST_ADDRESS))
    return Change(board, f"move of {_name(old)}", f"Moved {_name(old)}.")


def fold_pin(on: Occasion) -> Change:
    new = replace(on.reached.one(Pin, on.operation.thing), is_folded=bool(on.operation.value))
    if on.reached.fields != on.board.fields:
        return Change(on.reached.holding(new), "folding of pins", "Folded or opened some pins.")
    if new.is_folded:
        return Change(on.board.holding(new), f"folding of {_name(new)}", f"Folded {_name(new)}.")
    return Change(on.board.holding(new), f"opening of {_name(new)}", f"Opened {_name(new)}.")


def write_note(on: Occasion) -> Change:
    note = text_within("A note", on.operation.value, LONGEST_NOTE)
    new = replace(on.board.one(Pin, on.operation.thing), note=note)
    return Change(on.board.holding(new), "change to a note", "Changed a note.")


def _name(one: Pin) -> str:
    return f"“{one.title}”" if one.title else "a note"


HANDLERS = (fold_pin, move_pin, pin, unpin, write_note)
