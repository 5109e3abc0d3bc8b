"""A board as flat fields, so that each can be changed, and put back, without the others.

The board's own are plain, such as "name". Those of a thing on it are "pin/<id>/title".
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from rulepress.errors import RulepressError, excerpt
from rulepress.history import Record
from rulepress.text.numbers import number

VERSION = 1
LONGEST_NAME = 100


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A pin, a fighter or a counter. Its other fields have defaults, and hold only JSON."""

    group: ClassVar[str]
    id: str
    rank: float = 0
    """Its place among its fellows. Moving one changes no other's, so tabs do not collide."""

    def key(self, field: str) -> str:
        return f"{self.group}/{self.id}/{field}"

    def flat(self) -> Record:
        return {self.key(name): value for name, value in vars(self).items() if name != "id"}


Kind = TypeVar("Kind", bound=Thing)


@dataclass(frozen=True)
class Board:
    fields: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))

    def all(self, kind: type[Kind]) -> list[Kind]:
        things = (self._read(kind, one) for one in self._groups.get(kind.group, ()))
        return sorted(things, key=lambda thing: (thing.rank, thing.id))

    def one(self, kind: type[Kind], thing_id: str) -> Kind:
        if thing_id not in self._groups.get(kind.group, ()):
            raise RulepressError("That is no longer on the board.")
        return self._read(kind, thing_id)

    def last_rank(self, kind: type[Thing]) -> float:
        """A rank after all that there are."""
        return max((thing.rank for thing in self.all(kind)), default=0) + 1

    def setting(self, **values: object) -> "Board":
        return Board({**self.fields, **values})

    def holding(self, *things: Thing) -> "Board":
        """With these added, or in the place of their earlier selves."""
        return self.setting(**{key: one for thing in things for key, one in thing.flat().items()})

    def without(self, *things: Thing) -> "Board":
        starts = tuple(thing.key("") for thing in things)
        return Board({key: one for key, one in self.fields.items() if not key.startswith(starts)})

    def moving(self, thing: Thing, before_id: str) -> "Board":
        """Ahead of one of its fellows, or else to the end."""
        kind = type(thing)
        if not before_id:
            return self.holding(replace(thing, rank=self.last_rank(kind)))
        following, fellows = self.one(kind, before_id), self.all(kind)
        place = fellows.index(following)
        earlier = fellows[place - 1].rank if place else following.rank - 2
        if earlier < (rank := (earlier + following.rank) / 2) < following.rank:
            return self.holding(replace(thing, rank=rank))
        # The gap has been halved until nothing fits, so all are spaced out afresh.
        spaced = (replace(one, rank=at) for at, one in enumerate(fellows))
        return self.holding(*spaced, replace(thing, rank=place - 0.5))

    def _read(self, kind: type[Kind], thing_id: str) -> Kind:
        """A damaged field has its default, and does not cost the board."""
        stored = self._groups[kind.group][thing_id]
        known: Record = {
            name: stored[name] for name, of in _types(kind) if isinstance(stored.get(name), of)
        }
        known["id"] = thing_id
        return kind(**known)

    @cached_property
    def _groups(self) -> dict[str, dict[str, Record]]:
        groups: dict[str, dict[str, Record]] = {}
        for key, value in self.fields.items():
            if key.count("/") == 2 and value is not None:
                group, thing_id, field = key.split("/")
                groups.setdefault(group, {}).setdefault(thing_id, {})[field] = value
        return groups


def _types(kind: type[Thing]) -> list[tuple[str, Any]]:
    return [(one.name, int | float if one.type is float else one.type) for one in fields(kind)]


def require_version(version: object) -> None:
    if version != VERSION:
        raise RulepressError(
            f"This is in board format {excerpt(version)}, and this site reads format {VERSION}. "
            "Reload the site to update it."
        )


def text_within(what: str, typed: object, longest: int) -> str:
    if not isinstance(typed, str) or len(typed) > longest:
        raise RulepressError(f"{what} must be text of at most {number(longest)} characters.")
    return typed
