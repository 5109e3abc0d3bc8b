"""The games and core rolls that a book can start with. recipes/recipes.toml explains each key."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rulepress.errors import RulepressError

FOLDER = Path(__file__).parent.parent / "recipes"
RULEBOOK = "rules/rulebook.toml"


@dataclass(frozen=True)
class Recipe:
    name: str
    about: str
    like: str = ""
    mechanic: str = ""
    phrases: list[str] = field(default_factory=list)
    telling: list[str] = field(default_factory=list)
    signs: list[list[str]] = field(default_factory=list)
    names: dict[str, list[str]] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    track: dict[str, Any] = field(default_factory=dict)
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def files(self) -> dict[str, str]:
        """Each text by its path in a book."""
        folder = FOLDER / self.name
        return {
            path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
            for path in sorted(folder.rglob("*"))
            if path.is_file()
        }

    @property
    def is_game(self) -> bool:
        return "docs/index.md" in self.files

    @property
    def classes(self) -> dict[str, str]:
        """Each class's path by its key."""
        return {Path(path).stem: path for path in self.files if "/classes/" in path}


@cache
def recipes() -> Mapping[str, Recipe]:
    listed = tomllib.loads((FOLDER / "recipes.toml").read_text(encoding="utf-8"))
    return {
        name: Recipe(name, **listed.get(own.get("like", ""), {}) | own)
        for name, own in listed.items()
    }


def listing(some: Iterable[Recipe]) -> list[str]:
    return [f"  {recipe.name:<9} {recipe.about}" for recipe in some]


def recipe_named(name: str) -> Recipe:
    if recipe := recipes().get(name.lower()):
        return recipe
    lines = [f"There is no recipe called “{name}”. Choose one of these:"]
    raise RulepressError("\n".join(lines + listing(recipes().values())))
