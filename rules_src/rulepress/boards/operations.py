"""The one way to change a board: an operation, applied to its record as that now stands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulepress.boards import counters, fighters, housekeeping, pins, turns
from rulepress.boards.board import VERSION, Board, require_version
from rulepress.boards.change import Change, Handler, Occasion, Operation
from rulepress.boards.undoing import undo
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError, find
from rulepress.history import DELETED, Ledger, Record, Step
from rulepress.rules.rulebook import Rulebook

_HANDLERS: dict[str, Handler] = {
    handler.__name__: handler
    for handler in (
        *counters.HANDLERS,
        *fighters.HANDLERS,
        *housekeeping.HANDLERS,
        *pins.HANDLERS,
        *turns.HANDLERS,
    )
}


@dataclass(frozen=True)
class Applied:
    record: Record
    step: Step | None = None
    """The step that was taken or, by an undo, taken back."""
    change: Change | None = None
    replaced: Step | None = None
    """The step that the same burst had made, which is now gone."""


def apply(
    book: Rulebook, record: Mapping[str, Any] | None, operation: Operation, dice: DiceSource
) -> Applied:
    latest = Ledger.read(record or {"version": VERSION, "name": housekeeping.FIRST_NAME})
    require_version(latest.fields.get("version"))
    if operation.id in latest.applied:
        return Applied(_to_record(latest))
    latest = replace(latest, applied=(*latest.applied, operation.id))
    if operation.kind == "undo":
        undone = latest.step(operation.value)
        return Applied(_to_record(undo(latest, undone)), undone)
    if latest.fields.get(DELETED) and operation.kind != housekeeping.restore_board.__name__:
        name = Board(latest.fields).name
        raise RulepressError(f"The board “{name}” has been deleted. Restore it, or use another.")
    begun = latest.begun(operation.burst)
    ledger = latest.without(begun) if begun else latest
    occasion = Occasion(Board(ledger.fields), Board(latest.fields), operation, book, dice)
    change = find("operation called", operation.kind, _HANDLERS)(occasion)
    old, new = ledger.fields, change.board.fields
    changes = {
        key: [old.get(key), new.get(key)] for key in {**old, **new} if old.get(key) != new.get(key)
    }
    shifted = [key for key in change.shifted if key in changes]
    step = Step(operation.id, change.name, change.text, changes, shifted, operation.burst)
    return Applied(_to_record(ledger.after(step)), step if changes else None, change, begun)


def _to_record(ledger: Ledger) -> Record:
    """What has been removed lives on only in the step that removed it."""
    return {key: value for key, value in ledger.to_record().items() if value is not None}
