"""The comment that makes a table a class's: `<!-- class: Thief; save: Poison; hit die: d4 -->`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulepress.dice.notation import parse
from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.classes.columns import Kind
from rulepress.rules.classes.hit_dice import read_line
from rulepress_macros.level_tables.names import key_from, plain

_OPENING = re.compile(r"(?i)class ?:(.*)")
KINDS: dict[str, Kind] = {"save": "save", "under": "under", "percent": "chance", "text": "text"}
_CHOICES = {name: name for name in (*KINDS, "dice", "hit die")}
_EXAMPLE = "Write it like <!-- class: Thief; save: Poison, Wands; hit die: d4 -->."


@dataclass(frozen=True)
class Declaration:
    name: str
    kinds: Mapping[Kind, list[str]] = field(default_factory=dict)
    """The columns that are said to be of each kind."""
    dice: str | None = None
    hit_die: str | None = None

    @property
    def key(self) -> str:
        return key_from(self.name)

    def __str__(self) -> str:
        choices = {word: ", ".join(self.kinds.get(kind, ())) for word, kind in KINDS.items()}
        choices |= {"dice": self.dice or "", "hit die": self.hit_die or ""}
        parts = (f"; {word}: {value}" for word, value in choices.items() if value)
        return f"<!-- class: {self.name}{''.join(parts)} -->"


def declared_in(comments: Iterable[str]) -> str | None:
    """What follows `class:`."""
    return next((match[1] for one in comments if (match := _OPENING.fullmatch(one))), None)


def read_declaration(text: str) -> Declaration:
    name, *parts = (part.strip() for part in text.split(";"))
    if not key_from(name):
        raise RulepressError(f"This comment names no class. {_EXAMPLE}")
    if ":" in name or " --" in name:
        raise RulepressError(f"A semicolon must follow the name in {excerpt(name)}. {_EXAMPLE}")
    choices: dict[str, list[str]] = {}
    for part in filter(None, parts):
        word, _, value = part.partition(":")
        if not value.strip():
            raise RulepressError(f"{excerpt(part)} needs a colon and a value. {_EXAMPLE}")
        choices.setdefault(find("choice", plain(word), _CHOICES), []).append(value.strip(' "'))
    dice, hit_die = (choices.get(word, [""])[-1] or None for word in ("dice", "hit die"))
    if hit_die and read_line(hit_die) is None:
        raise RulepressError(f"The hit die {excerpt(hit_die)} is not a die. Write it like d6.")
    if dice:
        parse(dice)
    kinds = {kind: choices[word] for word, kind in KINDS.items() if word in choices}
    return Declaration(name, kinds, dice, hit_die)
