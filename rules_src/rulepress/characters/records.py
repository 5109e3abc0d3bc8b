"""A character as flat fields, the one shape behind forms, storage, files and links."""

from collections.abc import Mapping
from dataclasses import replace

from rulepress.characters.character import Character, sample_character
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.rules.bounds import MOST_XP
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import number, number_between, whole_number

VERSION = 1
MOST_HIT_POINTS = 99_999
TEXT_LIMITS = {"name": 80, "background": 4_000}
RESERVED_KEYS = ("version", "class", "level", "xp", "hp", "max_hp", "encumbered", *TEXT_LIMITS)

Record = dict[str, object]


def to_record(character: Character) -> Record:
    return {
        "version": VERSION,
        "class": character.class_key,
        "name": character.name,
        "level": character.level,
        "xp": character.xp,
        **character.scores,
        "hp": character.hp,
        "max_hp": character.max_hp,
        "encumbered": character.encumbered,
        "background": character.background,
    }


def from_record(book: Rulebook, record: Mapping[str, object]) -> tuple[Character, list[str]]:
    """The character, and what was wrong with any field that had to be left at its default."""
    require_version(record.get("version", VERSION))
    character = sample_character(book, str(record.get("class"))).at_level(1)
    problems = []
    # XP comes last because it decides the level, should the two disagree.
    for key in sorted(record.keys() - {"version", "class"}, key=lambda key: (key == "xp", key)):
        try:
            character = edited(character, key, record[key])
        except RulepressError as error:
            problems.append(str(error))
    return character, problems


def require_version(version: object) -> None:
    if whole_number(version) != VERSION:
        raise RulepressError(
            f"This is in character format {excerpt(version)}, and this site reads format "
            f"{VERSION}. Reload the site to update it."
        )


def edited(character: Character, key: str, typed: object) -> Character:
    book = character.book
    if key in book.attributes:
        score = number_between(book.attributes[key], typed, book.scores.lowest, book.scores.highest)
        return replace(character, scores=character.scores | {key: score})
    match key:
        case "level":
            return character.at_level(
                number_between("Level", typed, 1, character.rules.highest_level)
            )
        case "xp":
            return character.with_xp(number_between("XP", typed, 0, MOST_XP))
        case "hp":
            return replace(character, hp=_hit_points("Hit points", typed, -MOST_HIT_POINTS))
        case "max_hp":
            return replace(character, max_hp=_hit_points("Maximum hit points", typed, 0))
        case "encumbered":
            return replace(character, encumbered=_yes_or_no(typed))
        case "name":
            return replace(character, name=_text(key, typed))
        case "background":
            return replace(character, background=_text(key, typed))
    known = [*book.attributes, *RESERVED_KEYS]
    raise RulepressError(f"A character has no {excerpt(key, 20)}. {suggestion(key, known)}")


def _hit_points(label: str, typed: object, lowest: int) -> int | None:
    return None if typed in (None, "") else number_between(label, typed, lowest, MOST_HIT_POINTS)


def _yes_or_no(typed: object) -> bool:
    word = str(typed).lower()
    if word not in ("1", "true", "yes", "0", "false", "no"):
        raise RulepressError(f"Encumbered must be 1 or 0, not {excerpt(typed, 20)}.")
    return word in ("1", "true", "yes")


def _text(key: str, typed: object) -> str:
    if not isinstance(typed, str) or len(typed) > TEXT_LIMITS[key]:
        raise RulepressError(
            f"The {key} must be text of at most {number(TEXT_LIMITS[key])} characters."
        )
    return typed
