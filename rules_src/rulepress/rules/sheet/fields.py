"""The kinds of field that an author can give a character."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from rulepress.rules.bounds import NAME, NOT_NEGATIVE, POSITIVE

MOST_NUMBER = 999_999_999
MOST_POINTS = 99_999
MOST_TEXT = 4_000
MOST_ITEMS = 100

_NUMBER = {"ge": -MOST_NUMBER, "le": MOST_NUMBER}
_POINTS = {"ge": -MOST_POINTS, "le": MOST_POINTS}


@dataclass(frozen=True)
class Number:
    """A number that the player keeps, such as gold."""

    kind: Literal["number"]
    name: str = field(metadata=NAME)
    start: int = field(default=0, metadata=_NUMBER)
    lowest: int = field(default=0, metadata=_NUMBER)
    highest: int = field(default=MOST_NUMBER, metadata=_NUMBER)
    dice: str | None = None
    """What is rolled for a new character."""


@dataclass(frozen=True)
class Track:
    """A number that falls and rises in play. Under an attribute's key, that score does."""

    kind: Literal["track"]
    name: str = field(metadata=NAME)
    start: int | None = field(default=None, metadata=_POINTS)
    """Left out, the track starts at its maximum."""
    lowest: int = field(default=0, metadata=_POINTS)
    maximum: int | str | None = None
    """A number, or the key of a value. Left out, each character has a maximum of their own."""
    dice: str | None = None
    """What is rolled for a new character."""
    unit: str | None = field(default=None, metadata=NAME)
    """One step of the track, such as "hit point", to name its buttons."""


@dataclass(frozen=True)
class Tick:
    """Something that is so or is not, and what it changes while it is."""

    kind: Literal["tick"]
    name: str = field(metadata=NAME)
    adjust: dict[str, int] = field(default_factory=dict)
    """What it adds to attributes and derived values, by their keys."""
    rolls: dict[str, int] = field(default_factory=dict)
    """What it adds to rolls, saves and skills, by their keys. More is always better."""


@dataclass(frozen=True)
class Option:
    name: str = field(metadata=NAME)
    text: str = ""
    """What else it means, for the summary and the sheet."""
    adjust: dict[str, int] = field(default_factory=dict)
    """What it adds to attributes and derived values, by their keys."""
    rolls: dict[str, int] = field(default_factory=dict)
    """What it adds to rolls, saves and skills, by their keys. More is always better."""


@dataclass(frozen=True)
class Choice:
    """One of several options, such as an ancestry."""

    kind: Literal["choice"]
    name: str = field(metadata=NAME)
    options: dict[str, Option] = field(metadata={"min_length": 1, "max_length": 200})


@dataclass(frozen=True)
class Note:
    """Text that the player writes."""

    kind: Literal["note"]
    name: str = field(metadata=NAME)
    length: int = field(default=MOST_TEXT, metadata={"ge": 1, "le": MOST_TEXT})
    """The most characters. A note of 120 or fewer is one line."""
    words: int | None = field(default=None, metadata=POSITIVE)
    """How many words the rules allow at level 1. They are counted as the player types."""
    sentences_per_level: int = field(default=0, metadata=NOT_NEGATIVE)
    """Sentences allowed beyond `words` for each level gained."""
    tables: tuple[str, ...] = field(default=(), metadata={"max_length": 20})
    """The random tables that are rolled for a new character."""

    @property
    def is_one_line(self) -> bool:
        return self.length <= 120


@dataclass(frozen=True)
class Items:
    """Things that are carried, each taking slots or weighing something."""

    kind: Literal["items"]
    name: str = field(metadata=NAME)
    unit: str = field(default="Slots", metadata=NAME)
    """What an item's size is counted in."""
    capacity: int | str | None = None
    """A number, or the key of a value."""
    sizes: dict[str, int] = field(default_factory=dict)
    """Words that give a size to any item that has them in its name. Other items take 1."""
    start: tuple[str, ...] = field(default=(), metadata={"max_length": 40})
    """What every new character carries."""
    tables: tuple[str, ...] = field(default=(), metadata={"max_length": 20})
    """The random tables that each give a new character one item more."""


@dataclass(frozen=True)
class Derived:
    """A sum of other values, which a lookup may then turn into another number."""

    kind: Literal["derived"]
    name: str = field(metadata=NAME)
    base: int = field(default=0, metadata=_NUMBER)
    add: tuple[str, ...] = field(default=(), metadata={"max_length": 20})
    """Keys of attributes, fields, the class's columns, or "level"."""
    subtract: tuple[str, ...] = field(default=(), metadata={"max_length": 20})
    lookup: str | None = None
    """The key of a lookup in rulebook.toml."""
    signed: bool = False
    """Whether it is shown as a modifier: +1 rather than 1."""


SheetField = Number | Track | Tick | Choice | Note | Items | Derived
Effect = Tick | Option
"""What alters a character's values and rolls."""


class _ByKind:
    """Has the reader of rules files go by `kind`, without the browser having to import pydantic."""

    def __get_pydantic_core_schema__(self, union: Any, handler: Any) -> dict[str, Any]:
        kinds = {get_args(one.__annotations__["kind"])[0]: one for one in get_args(union)}
        return {
            "type": "tagged-union",
            "choices": {kind: handler.generate_schema(one) for kind, one in kinds.items()},
            "discriminator": lambda table: str(
                table.get("kind") if isinstance(table, dict) else ""
            ),
        }


Definition = dict[str, Annotated[SheetField, _ByKind()]]
"""Fields by their keys, in the order of a sheet."""


def maximum_key(track_key: str) -> str:
    """Where a character's own maximum is kept."""
    return f"max_{track_key}"
