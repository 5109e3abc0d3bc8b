"""The one way to change a character: an operation, applied to its record as that now stands.

Only what an operation changes is written. Whatever else the record holds stays, even where these
rules cannot read it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from rulepress.characters import advancement, creation, editing, making
from rulepress.characters.change import Change
from rulepress.characters.character import Character, new_character, sample_character
from rulepress.characters.creation import TableRoller
from rulepress.characters.making import MAKING, ROLLED
from rulepress.characters.records import from_record, to_record
from rulepress.characters.sharing import LINKS, from_link, links_with
from rulepress.dice.sources import DiceSource
from rulepress.errors import RulepressError
from rulepress.history import DELETED, Ledger, Record, Step
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.fields import Note
from rulepress.text.numbers import number_between

_LEVEL_STEP = "change to Level"

Kind = Literal[
    "create",
    "import",
    "keep",
    "share",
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
    stops_at_ends: bool = False
    """Of a shift: a blow takes what is left, and healing goes no further than the maximum."""


@dataclass(frozen=True)
class Applied:
    record: Record
    message: str = ""
    step: Step | None = None
    """The step that was taken or, by an undo, taken back."""
    change: Change | None = None
    refusal: str = ""
    """Why a keystroke was refused. The record is then as it was before that typing."""
    replaced: Step | None = None
    """The step that the same burst had made, which is now gone."""
    unmade: bool = False
    """The roll that made the character is undone, so the record is to be erased."""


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
        case "share":
            links = links_with(ledger.fields, from_record(book, ledger.fields)[0])
            return Applied(ledger.noting(LINKS, links).to_record())
        case "undo":
            step = ledger.step(operation.value)
            undone = Applied(ledger.without(step).to_record(), f"Undone: {step.text}", step)
            return replace(undone, unmade=making.is_only_the_roll(ledger, step))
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
        linked = from_link(book, operation.class_key, operation.link)[0]
        return to_record(linked) | {LINKS: links_with({}, linked)}
    if operation.kind in ("create", "roll_character", "roll_scores"):
        return to_record(new_character(book, operation.class_key)) | {MAKING: True}
    if operation.kind in ("undo", "delete", "restore", "share"):
        raise RulepressError("That character is no longer in this browser.")
    return to_record(sample_character(book, operation.class_key)) | {MAKING: True}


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
    # A burst starts each time from the field as it was, so the 1 of 12 leaves no trace.
    begun = latest.begun(operation.burst)
    ledger = latest.without(begun) if begun else latest
    character = from_record(book, ledger.fields)[0]
    if begun and operation.kind == "shift":
        key, reached = operation.key, from_record(book, latest.fields)[0]
        so_far = (reached.current(key) or 0) - (character.current(key) or 0)
        operation = replace(operation, value=so_far + operation.value)
    try:
        name, change = _change(character, ledger, operation, dice, tables)
    except RulepressError as error:
        if not (operation.burst and operation.kind.startswith("write")):
            raise
        # The 9 of 99 was never meant, but the text that came before one letter too many was.
        is_text = isinstance(character.fields.get(operation.key), Note) or operation.part == "name"
        if is_text:
            return Applied(latest.to_record(), refusal=str(error))
        return Applied(ledger.to_record(), refusal=str(error), replaced=begun)
    if operation.kind == "award" or (
        operation.kind in ("write", "shift") and making.starts_play(change, operation.key)
    ):
        ledger = ledger.noting(MAKING, False)
    return replace(_recorded(ledger, operation, character, name, change), replaced=begun)


def _recorded(
    ledger: Ledger, operation: Operation, character: Character, name: str, change: Change
) -> Applied:
    before, after = to_record(character), to_record(change.character)
    keys = [key for key in after if after[key] != before[key]]
    outdated = making.outdated_workings(change, keys, ledger.fields)
    after |= dict.fromkeys(outdated)
    keys += outdated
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
    character: Character,
    ledger: Ledger,
    operation: Operation,
    dice: DiceSource,
    tables: TableRoller,
) -> tuple[str, Change]:
    """The step's name, and what it does."""
    key, value = operation.key, operation.value
    label = character.label(key)
    match operation.kind:
        case "award":
            xp = number_between("An award", value, 1, MOST_XP)
            return "XP award", advancement.award(character, xp, dice)
        case "roll_character":
            spared = making.written_by_hand(character, ledger)
            return "rolled character", creation.roll_character(character, dice, tables, spared)
        case "roll_part":
            return f"roll for {label}", creation.roll_part(character, key, dice, tables)
        case "roll_scores":
            return "rolled scores", creation.roll_scores(character, dice)
        case "roll_hit_points":
            return "rolled hit points", advancement.roll_hit_points(character, dice)
        case "write" if key == "level":
            return _LEVEL_STEP, editing.write_level(character, value, _xp_left_behind(ledger))
        case "shift":
            change = editing.shift(character, key, value, stops_at_ends=operation.stops_at_ends)
        case "add_item":
            change = editing.add_item(character, key, value["name"], value["size"])
        case "write_item":
            change = editing.write_item(character, key, operation.item, operation.part, value)
        case "remove_item":
            change = editing.remove_item(character, key, operation.item)
        case _:
            change = editing.write(character, key, value)
    return f"change to {label}", change


def _xp_left_behind(ledger: Ledger) -> dict[int, int]:
    """The XP at each level that was left by typing another, since XP last changed otherwise."""
    left: dict[int, int] = {}
    for step in ledger.steps:
        if step.name == _LEVEL_STEP and {"level", "xp"} <= step.changes.keys():
            left[step.changes["level"][0]] = step.changes["xp"][0]
        elif "xp" in step.changes:
            left.clear()
    return left
