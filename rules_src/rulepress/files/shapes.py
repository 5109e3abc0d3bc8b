"""The three kinds of rules file, and the JSON Schema of each."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import ConfigDict, Field, TypeAdapter

from rulepress.entries.declaration import MOST_LISTS, ListDeclaration
from rulepress.mechanics.grading import Graded
from rulepress.mechanics.mechanic import Mechanic
from rulepress.mechanics.outcomes import Named
from rulepress.mechanics.registry import KINDS
from rulepress.rules.claims import Claim
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.fight import Fight
from rulepress.rules.lookups import Lookup
from rulepress.rules.scores import ScoreRange, Scores
from rulepress.rules.sheet.fields import Definition

if TYPE_CHECKING:
    AnyKind = Mechanic
else:
    AnyKind = Union[*KINDS.values()]

USUAL_ATTRIBUTES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}


@dataclass(frozen=True)
class RulebookFile:
    format: Literal[1]
    attributes: dict[str, str] = field(
        default_factory=USUAL_ATTRIBUTES.copy, metadata={"max_length": 20}
    )
    """Each attribute's name, by the key that class files and links use."""
    scores: Scores = field(default_factory=Scores)
    mechanics: dict[str, Annotated[AnyKind, Field(discriminator="kind")]] = field(
        default_factory=dict
    )
    character: Definition = field(default_factory=dict, metadata={"max_length": 100})
    """What every character has, besides scores, class and level."""
    rolls: dict[str, Ability] = field(default_factory=dict, metadata={"max_length": 200})
    """What every character can roll, written as a class's abilities are."""
    lookups: dict[str, Lookup] = field(default_factory=dict, metadata={"max_length": 50})
    """Tables from one number to another, such as from a score to its modifier."""
    figures: dict[str, int | str] = field(default_factory=dict)
    """Numbers that pages quote and no mechanic uses."""
    dice_forms: dict[str, str] = field(default_factory=dict, metadata={"max_length": 100})
    """What the book's own ways of writing dice mean, such as "dX+dX" = "2dXkh1"."""
    phrases: dict[str, str] = field(default_factory=dict, metadata={"max_length": 100})
    """The mechanic or roll that the book's words call for, such as "STAT save" = "save"."""
    lists: dict[str, ListDeclaration] = field(
        default_factory=dict, metadata={"max_length": MOST_LISTS}
    )
    """The book's lists of monsters, spells or other entries."""
    fight: Fight = field(default_factory=Fight)
    """How the board keeps count in a fight."""


@dataclass(frozen=True)
class ClaimsFile:
    format: Literal[1]
    claims: tuple[Claim, ...] = field(default=(), metadata={"max_length": 500})


SHAPES: dict[str, type] = {"rulebook": RulebookFile, "class": CharacterClass, "claims": ClaimsFile}


@cache
def adapter(shape: type, *, described: bool = False) -> TypeAdapter[Any]:
    """Validates a one-item tuple, since pydantic configures plain dataclasses only from outside."""
    config = ConfigDict(
        extra="forbid",
        alias_generator=lambda name: name.rstrip("_"),
        use_attribute_docstrings=described,
    )
    return TypeAdapter(tuple[shape], config=config)  # type: ignore[valid-type]


def json_schema(shape: type) -> dict[str, Any]:
    definitions = _definitions(shape)
    # pydantic reads the docstrings of a class's own keys, but not of those that it inherits.
    for base in (Mechanic, Graded, Named, ScoreRange):
        inherited = _definitions(base)[base.__name__]["properties"]
        for heir in {one.__name__ for one in base.__subclasses__()} & definitions.keys():
            for key, described in inherited.items():
                definitions[heir]["properties"][key] |= described
    root = definitions.pop(shape.__name__)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": definitions}


def _definitions(shape: type) -> dict[str, Any]:
    return dict(adapter(shape, described=True).json_schema()["$defs"])
