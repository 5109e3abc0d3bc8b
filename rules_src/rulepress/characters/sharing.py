"""Characters in links and in files. The browser itself packs and unpacks a link's query."""

import json
from collections.abc import Iterable, Mapping

from rulepress.characters.character import Character
from rulepress.characters.records import (
    RESERVED_KEYS,
    VERSION,
    Record,
    from_record,
    require_version,
    to_record,
)
from rulepress.errors import RulepressError
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import listed, whole_number

MOST_FILE_CHARACTERS = 2_000_000
MOST_IN_A_FILE = 200
_FILE_KIND = "rulepress-characters"


def link_fields(character: Character) -> dict[str, str]:
    record = to_record(character)
    del record["class"]  # the page names it
    record["encumbered"] = 1 if character.encumbered else None
    keys = ["level", *character.scores, *record]
    return {key: str(record[key]) for key in keys if record[key] not in (None, "")}


def from_link(
    book: Rulebook, class_key: str, pairs: Iterable[tuple[str, str]]
) -> tuple[Character, list[str]]:
    """Keys that mean nothing here are ignored, since chat and mail programs add their own."""
    names = {name.lower(): key for key, name in book.attributes.items()}
    record: Record = {}
    problems = []
    for typed, value in pairs:
        key = names.get(typed.lower(), typed.lower())
        if key in book.attributes or key in RESERVED_KEYS:
            if record.get(key, value) != value:
                problems.append(f"It gives {key} twice; the last is used.")
            record[key] = value
    character, faults = from_record(book, record | {"class": class_key})
    level = whole_number(record.get("level"))
    if level in character.rules.levels and level != character.level:
        problems.append(f"It says level {level}, but its XP makes level {character.level}.")
    if missing := [name for key, name in book.attributes.items() if key not in record]:
        problems.append(f"It gives no {listed(missing, 'or')}.")
    return character, faults + problems


def to_file(records: Iterable[Mapping[str, object]]) -> str:
    content = {"kind": _FILE_KIND, "version": VERSION, "characters": list(records)}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


def from_file(book: Rulebook, text: str) -> list[Character]:
    """All of a file's characters or none, so that an import is never half done."""
    advice = "Choose a file that Export saved."
    if len(text) > MOST_FILE_CHARACTERS:
        raise RulepressError(f"This file is too large to hold characters. {advice}")
    try:
        content = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise RulepressError(
            f"This file is not valid JSON at line {error.lineno}. {advice}"
        ) from None
    except (RecursionError, ValueError):
        content = None
    if not isinstance(content, dict) or content.get("kind") != _FILE_KIND:
        raise RulepressError(f"This is not a file of characters. {advice}")
    require_version(content.get("version"))
    records = content.get("characters")
    if not isinstance(records, list) or not 1 <= len(records) <= MOST_IN_A_FILE:
        raise RulepressError(f"A file must hold 1 to {MOST_IN_A_FILE} characters. {advice}")
    return [_whole(book, record, position) for position, record in enumerate(records, 1)]


def _whole(book: Rulebook, record: object, position: int) -> Character:
    try:
        if not isinstance(record, dict):
            raise RulepressError("It is not a character.")
        character, problems = from_record(book, record)
        if problems:
            raise RulepressError(" ".join(problems))
    except RulepressError as error:
        raise RulepressError(f"Character {position}: {error} Nothing was imported.") from None
    return character
