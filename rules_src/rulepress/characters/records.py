"""A character as flat fields, the one shape behind forms, storage, files and links."""

from collections.abc import Mapping
from dataclasses import replace

from rulepress.characters.character import Character, Value, new_character
from rulepress.characters.items import read_items
from rulepress.errors import RulepressError, excerpt, find, suggestion
from rulepress.history import Record
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.fields import MOST_POINTS, Choice, Items, Note, Number, Tick, Track
from rulepress.text.numbers import listed, number, number_between, whole_number

VERSION = 1
RESERVED_KEYS = (
    *("version", "class", "level", "xp", "name"),
    *("hp", "max_hp", "encumbered", "background"),
)
"""What no attribute may be keyed, since any stored character may have these."""


def to_record(character: Character) -> Record:
    record: Record = {"version": VERSION, "class": character.class_key, "name": character.name}
    if character.class_key:
        record |= {"level": character.level, "xp": character.xp}
    record |= character.scores
    for key, value in character.values.items():
        record[key] = [item.to_record() for item in value] if isinstance(value, tuple) else value
    return record


def from_record(book: Rulebook, record: Mapping[str, object]) -> tuple[Character, list[str]]:
    """The character, and what was wrong with any field that had to be left at its default."""
    require_version(record.get("version", VERSION))
    class_key = str(record.get("class"))
    if class_key.casefold() not in ("", *map(str.casefold, book.classes)):
        raise RulepressError(f"There is no class {excerpt(class_key)} in these rules.")
    character = new_character(book, class_key)
    known = to_record(character)
    problems = []
    for key in sorted(record.keys() - {"version", "class"}, key=lambda key: (key == "xp", key)):
        if key not in known:
            if record[key] and not key.startswith("_"):
                problems.append(
                    f"These rules have no {excerpt(key, 20)}. Its value, "
                    f"{excerpt(record[key], 20)}, is kept and not used."
                )
            continue
        try:
            level = character.level
            character = edited(character, key, record[key])
        except RulepressError as error:
            problems.append(str(error))
        # A level that has been reached stands, though the author has since moved its XP.
        if key == "xp" and whole_number(record.get("level")) == level:
            character = replace(character, level=level)
    if missing := [name for key, name in book.attributes.items() if key not in record]:
        problems.append(f"It gives no {listed(missing, 'or')}.")
    return character, problems


def require_version(version: object) -> None:
    if whole_number(version) != VERSION:
        raise RulepressError(
            f"This is in character format {excerpt(version)}, and this site reads format "
            f"{VERSION}. Reload the site to update it."
        )


def edited(character: Character, key: str, typed: object) -> Character:
    if key in character.scores or key in character.values:
        return character.with_value(key, _read(character, key, typed))
    levels = character.rules.levels
    if key == "level":
        return character.at_level(number_between("Level", typed, levels[0], levels[-1]))
    if key == "xp":
        return character.with_xp(number_between("XP", typed, 0, MOST_XP))
    advice = suggestion(key, to_record(character))
    raise RulepressError(f"A character has no {excerpt(key, 20)}. {advice}")


def bounds(character: Character, key: str) -> tuple[int, int]:
    """The lowest and highest that a box for a number will take."""
    scores = character.book.scores
    match character.fields.get(key):
        case Number() as rule:
            return rule.lowest, rule.highest
        case Track() as rule if key in character.scores:
            return min(rule.lowest, scores.lowest), scores.highest
        case Track() as rule:
            return rule.lowest, rule.maximum if isinstance(rule.maximum, int) else MOST_POINTS
    if key.removeprefix("max_") in character.scores or key in character.scores:
        return scores.lowest, scores.highest
    return 0, MOST_POINTS


def _read(character: Character, key: str, typed: object) -> Value:
    rule = character.fields.get(key)
    match rule:
        case Tick():
            return _yes_or_no(rule, typed)
        case Note():
            return _text(rule, typed)
        case Items():
            return read_items(rule, typed)
        case Choice():
            keys = {option: option for option in rule.options}
            return "" if typed == "" else find(f"{rule.name} called", typed, keys)
    may_be_empty = key not in character.scores and not isinstance(rule, Number)
    if may_be_empty and typed in (None, ""):
        return None
    return number_between(character.label(key), typed, *bounds(character, key))


def _yes_or_no(rule: Tick, typed: object) -> bool:
    word = str(typed).lower()
    if word not in ("1", "true", "yes", "0", "false", "no"):
        raise RulepressError(f"{rule.name} must be 1 or 0, not {excerpt(typed, 20)}.")
    return word in ("1", "true", "yes")


def _text(rule: Note, typed: object) -> str:
    if not isinstance(typed, str):
        raise RulepressError(f"{rule.name} must be text, not {excerpt(typed, 20)}.")
    if len(typed) > rule.length:
        raise RulepressError(
            f"{rule.name} holds at most {number(rule.length)} characters, and this is "
            f"{number(len(typed))}. What was there before it grew too long is kept."
        )
    return typed
