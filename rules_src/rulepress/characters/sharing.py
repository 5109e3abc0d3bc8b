"""Characters in links and in files. The browser itself packs and unpacks a link's query."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulepress.characters.character import Character, new_character
from rulepress.characters.records import VERSION, from_record, require_version, to_record
from rulepress.errors import RulepressError, excerpt
from rulepress.history import Record
from rulepress.rules.rulebook import Rulebook
from rulepress.text.json_files import read_file

MOST_FILE_CHARACTERS = 2_000_000
MOST_IN_A_FILE = 1_000
LINKS = "_links"
"""Where a record has the fingerprints of the links that it came from or was shared as."""
_MOST_LINKS = 100
_PRIME = 10**18 + 9
_FILE_KIND = "rulepress-characters"
_ADVICE = "Choose a file that Export saved."


def link_fields(character: Character) -> dict[str, str]:
    """What is empty is left out, unless a new character would have something there."""
    record = to_record(character)
    fresh = to_record(new_character(character.book, character.class_key))
    del record["class"]  # the page names it
    keys = [key for key in ("level", *character.scores, *record) if key in record]
    return {
        key: _link_text(record[key])
        for key in keys
        if not (_is_empty(record[key]) and _is_empty(fresh[key]))
    }


def _is_empty(value: object) -> bool:
    return value is False or value in (None, "", [])


def _link_text(value: object) -> str:
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


def from_link(
    book: Rulebook, class_key: str, pairs: Iterable[tuple[str, str]]
) -> tuple[Character, list[str]]:
    """Keys that mean nothing here are ignored, since chat and mail programs add their own."""
    known = to_record(new_character(book, class_key))
    keys = {name.lower(): key for key, name in book.attributes.items()}
    keys |= {key: key for key in known}
    record: Record = {}
    problems = []
    for typed, value in pairs:
        if key := keys.get(typed.lower()):
            if record.get(key, value) != value:
                problems.append(f"It gives {key} twice; the last is used.")
            record[key] = value
    character, faults = from_record(book, record | {"class": class_key})
    return character, faults + problems


def links_with(record: Mapping[str, Any], character: Character) -> list[str]:
    """A record's fingerprints, with that of a link to this character as the latest."""
    latest = _fingerprint(character)
    return [*(one for one in record.get(LINKS, ()) if one != latest), latest][-_MOST_LINKS:]


def owner(linked: Character, here: Mapping[str, Record]) -> tuple[str, bool] | None:
    """The id of the stored character that a link is of, and whether it has changed since."""
    fingerprint, found = _fingerprint(linked), None
    for stored_id, record in here.items():
        with suppress(RulepressError):  # a record that cannot be played is no link's owner
            if _fingerprint(from_record(linked.book, record)[0]) == fingerprint:
                return stored_id, False
            if fingerprint in record.get(LINKS, ()):
                found = stored_id, True
    return found


def _fingerprint(character: Character) -> str:
    """Short, since a link can run to pages. The browser's Python is spared hashlib."""
    text = json.dumps([character.class_key, link_fields(character)], sort_keys=True)
    return f"{int.from_bytes(text.encode()) % _PRIME:x}"


def to_file(records: Iterable[Mapping[str, Any]]) -> str:
    characters = [_without_bookkeeping(record) for record in records]
    content = {"kind": _FILE_KIND, "version": VERSION, "characters": characters}
    return json.dumps(content, indent=2, ensure_ascii=False) + "\n"


@dataclass
class Arrivals:
    records: list[Record] = field(default_factory=list)
    """As the file has them, whether or not these rules can read all of each."""
    problems: list[str] = field(default_factory=list)


def from_file(book: Rulebook, text: str, here: Iterable[Mapping[str, Any]] = ()) -> Arrivals:
    """The characters of a file that are not `here` already."""
    known = [_without_bookkeeping(record) for record in here]
    arrivals = Arrivals()
    for position, entry in enumerate(_entries(text), 1):
        if not isinstance(entry, dict) or not isinstance(entry.get("class"), str):
            arrivals.problems.append(f"Entry {position} is not a character, and is left out.")
            continue
        record = _without_bookkeeping(entry)
        if record in known:
            continue
        arrivals.records.append(record)
        who = excerpt(record["name"], 30) if record.get("name") else f"Character {position}"
        try:
            arrivals.problems += [f"{who}: {fault}" for fault in from_record(book, record)[1]]
        except RulepressError as error:
            arrivals.problems.append(f"{who} is kept, but cannot be played here. {error}")
    return arrivals


def _without_bookkeeping(record: Mapping[str, Any]) -> Record:
    return {key: value for key, value in record.items() if not key.startswith("_")}


def _entries(text: str) -> list[object]:
    content = read_file(text, _FILE_KIND, "characters", MOST_FILE_CHARACTERS, _ADVICE)
    require_version(content.get("version"))
    entries = content.get("characters")
    if not isinstance(entries, list) or not 1 <= len(entries) <= MOST_IN_A_FILE:
        raise RulepressError(f"A file must hold 1 to {MOST_IN_A_FILE:,} characters. {_ADVICE}")
    return entries
