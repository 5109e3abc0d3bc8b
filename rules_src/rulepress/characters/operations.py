"""The one way to change a character: an operation, applied to its record as that now stands.

Only what an operation changes is written. Whatever else the record holds stays, even where these
rules cannot read it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from rulepress.characters import advancement, creation, editing
from rulepress.characters.change import Change
from rulepress.characters.character import Character, new_character, sample_character
from rulepress.characters.creation import TableRoller
from rulepress.characters.history import DELETED, Ledger, Record, Step
from rulepress.characters.records import from_record, to_record
from rulepress.characters.sharing import from_link
from rulepress.dice.sources import DiceSource, MoreDiceNeededError
from rulepress.errors import RulepressError
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.fields import Note
from rulepress.text.numbers import number_between

ROLLED = "_rolled."
"""Before a part's key, where the record says how that part was rolled."""

Kind = Literal[
    "create",
    "import",
    "keep",
    "delete",
    "restore",
    "undo",
    "write",
    "shift",
    "add_item",
    "write_item",
    "remove_item",
    "award",
    "roll_character",
    "roll_part",
    "roll_scores",
    "roll_hit_points",
]


@dataclass(frozen=True)
class Operation:
    id: str
    kind: Kind
    class_key: str = ""
    """Whose sample or link to start from, if nothing is stored yet."""
    link: list[tuple[str, str]] | None = None
    key: str = ""
    value: Any = None
    """What was typed, the amount of a shift, the step to undo or the record to import."""
    item: int = 0
    part: str = ""
    """Of an item: its name or its size."""
    burst: str = ""


@dataclass(frozen=True)
class Applied:
    record: Record
    message: str = ""
    step: Step | None = None
    """The step that was taken or, by an undo, taken back."""
    change: Change | None = None
    refusal: str = ""
    """Why a keystroke was refused. The record is then as it was before that typing."""


def apply(
    book: Rulebook,
    record: Mapping[str, Any] | None,
    operation: Operation,
    dice: DiceSource,
    tables: TableRoller,
) -> Applied:
    ledger = Ledger.read(_first_record(book, operation) if record is None else record)
    if operation.id in ledger.applied:
        return Applied(ledger.to_record())
    ledger = replace(ledger, applied=(*ledger.applied, operation.id))
    name = str(ledger.fields.get("name") or "the character")
    match operation.kind:
        case "create":
            return Applied(ledger.to_record(), "A new character. Type or roll the scores.")
        case "keep":
            return Applied(ledger.to_record(), "Kept in this browser.")
        case "undo":
            step = ledger.step(operation.value)
            return Applied(ledger.without(step).to_record(), f"Undone: {step.text}", step)
        case "import":
            return _moved(ledger, operation, "import", f"Imported {name}.")
        case "restore":
            return _moved(ledger, operation, "restoring", f"Restored {name}.")
        case "delete":
            return _moved(ledger, operation, "deletion", f"Deleted {name}.")
    return _changed(book, ledger, operation, dice, tables)


def _first_record(book: Rulebook, operation: Operation) -> Record:
    if operation.kind == "import":
        return {**operation.value, DELETED: True}
    if operation.link is not None:
        return to_record(from_link(book, operation.class_key, operation.link)[0])
    if operation.kind in ("create", "roll_character", "roll_scores"):
        return to_record(new_character(book, operation.class_key))
    if operation.kind in ("undo", "delete", "restore"):
        raise RulepressError("That character is no longer in this browser.")
    return to_record(sample_character(book, operation.class_key))


def _moved(ledger: Ledger, operation: Operation, name: str, text: str) -> Applied:
    """Into or out of the deleted characters, which needs no rules and so works for any record."""
    deleted = operation.kind == "delete"
    if bool(ledger.fields.get(DELETED)) == deleted:
        return Applied(ledger.to_record(), text)
    step = Step(operation.id, name, text, {DELETED: [not deleted, deleted]}, [])
    return Applied(ledger.after(step).to_record(), text, step)


def _changed(
    book: Rulebook, latest: Ledger, operation: Operation, dice: DiceSource, tables: TableRoller
) -> Applied:
    ledger = latest.before_burst(operation.burst)
    character = from_record(book, ledger.fields)[0]
    try:
        name, change = _change(character, operation, dice, tables)
    except RulepressError as error:
        if isinstance(error, MoreDiceNeededError) or not operation.burst:
            raise
        # The 9 of 99 was never meant, but the text that came before one letter too many was.
        is_text = isinstance(character.fields.get(operation.key), Note) or operation.part == "name"
        return Applied((latest if is_text else ledger).to_record(), refusal=str(error))
    before, after = to_record(character), to_record(change.character)
    keys = [key for key in after if after[key] != before[key]]
    if operation.kind == "write":
        keys.append(operation.key)  # it may replace a value that could not be read
    if operation.kind.startswith("roll"):
        after |= {ROLLED + key: working for key, working in change.workings.items()}
        keys += [ROLLED + key for key in change.workings]
    # A field that the author has added since is stored now, so that a step can go back to it.
    ledger = replace(
        ledger, fields={key: before[key] for key in keys if key in before} | ledger.fields
    )
    old = ledger.fields
    changes = {key: [old.get(key), after[key]] for key in keys if old.get(key) != after[key]}
    shifted = [key for key in change.shifted if key in changes and isinstance(old[key], int)]
    text = change.message or f"{name[0].upper()}{name[1:]}."
    step = Step(operation.id, name, text, changes, shifted, operation.burst)
    return Applied(
        ledger.after(step).to_record(), change.message, step if changes else None, change
    )


def _change(
    character: Character, operation: Operation, dice: DiceSource, tables: TableRoller
) -> tuple[str, Change]:
    """The step's name, and what it does."""
    key, value = operation.key, operation.value
    label = character.label(key)
    match operation.kind:
        case "award":
            xp = number_between("An award", value, 1, MOST_XP)
            return "XP award", advancement.award(character, xp, dice)
        case "roll_character":
            return "rolled character", creation.roll_character(character, dice, tables)
        case "roll_part":
            return f"roll for {label}", creation.roll_part(character, key, dice, tables)
        case "roll_scores":
            return "rolled scores", creation.roll_scores(character, dice)
        case "roll_hit_points":
            return "rolled hit points", advancement.roll_hit_points(character, dice)
        case "shift":
            change = editing.shift(character, key, value)
        case "add_item":
            change = editing.add_item(character, key, value["name"], value["size"])
        case "write_item":
            change = editing.write_item(character, key, operation.item, operation.part, value)
        case "remove_item":
            change = editing.remove_item(character, key, operation.item)
        case _:
            change = editing.write(character, key, value)
    return f"change to {label}", change
