"""Fits a recipe to an imported book, or says which would fit."""

import os
import shlex
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import tomlkit

from rulepress.characters.records import RESERVED_KEYS
from rulepress.files.shapes import USUAL_ATTRIBUTES
from rulepress.prose.moves import STAT
from rulepress_macros.authoring.importing.stat_phrases import USUAL_KEYS, Wording, recurs
from rulepress_macros.authoring.recipe_files import (
    characters_page,
    rules_round,
    section,
    with_heading,
)
from rulepress_macros.authoring.recipes import RULEBOOK, Recipe, listing, recipes
from rulepress_macros.level_tables.names import key_from, unused

_OUTWEIGHS = 3  # signs that are this many times rarer than another recipe's are passed over
_EVERYONE_HAS = {
    "name": {"kind": "note", "name": "Name", "length": 80},
    "notes": {"kind": "note", "name": "Notes"},
}


class Fitting:
    """What a book's wording makes of a recipe, or of having none."""

    def __init__(self, source: Path, wording: Wording, recipe: Recipe | None) -> None:
        self._source, self._recipe, self._wording = source, recipe, wording

    @property
    def pages(self) -> dict[str, str]:
        return {"characters.md": characters_page(self._recipe)} if self._recipe else {}

    @property
    def rules(self) -> dict[str, str]:
        """Each file's text by its path in the book."""
        if not (recipe := self._recipe):
            return {}
        attributes = self._attributes(recipe)
        core, phrases = self._core(recipe, attributes), self._phrases(recipe, self._values(recipe))
        files = {path: recipe.files[path] for path in recipe.classes.values()}
        files[RULEBOOK] = rules_round(recipe, core, attributes, phrases)
        return {path: with_heading(path, text) for path, text in files.items()}

    def done(self) -> Iterator[str]:
        """For the report."""
        if (recipe := self._recipe) and self._words(recipe):
            names = ", ".join(self._attributes(recipe).values())
            yield f"Fitted the recipe {recipe.name}, with these attributes: {names}."
            if tracks := ", ".join(self._tracks(recipe).values()):
                most = recipe.track["maximum"]
                yield f"The book spends these, so they are tracks that start at {most}: {tracks}."
            yield f"Correct them, and the roll, in {RULEBOOK}."
        elif recipe:
            yield f"Added the recipe {recipe.name}, but found no attributes of yours for it."
            yield f"It has its own, which you can change in {RULEBOOK}."

    def advice(self, folder: Path) -> Iterator[str]:
        """For “Needs attention”: the recipes that fit, unless the author chose one of them."""
        phrases = sorted(self._found, key=lambda one: -self._found[one].total())
        habits = (one for one in phrases if recurs(self._found[one]))
        phrase = next(filter(self._fitting, habits), None)
        if phrase is None or self._recipe in (fitting := self._fitting(phrase)):
            return
        first, second = (
            phrase.replace(STAT, word) for word, _ in self._found[phrase].most_common(2)
        )
        if self._recipe:
            yield f"  The recipe {self._recipe.name} may not suit “{first}” and “{second}”."
        else:
            yield f"  Phrases such as “{first}” and “{second}” recur, and do not roll yet."
        if len({one.like or one.name for one in fitting}) == 1:
            name = fitting[0].name
            yield "  What the book says of its dice points to:"
        else:
            name = "NAME"
            yield "  The book does not settle which dice they mean, so choose a recipe:"
        yield from (f"  {line}" for line in listing(fitting))
        # The folder keeps its name, since the site is named after it.
        again = folder.resolve().parent / "with-recipe" / folder.resolve().name
        command = ["rulepress", "new", os.path.relpath(again), "--from", str(self._source)]
        yield f"  To use it, import again: {shlex.join([*command, '--recipe', name])}"

    @cached_property
    def _found(self) -> dict[str, Counter[str]]:
        """A recipe with no signs has phrases too common to learn from, as “Weapon attack” is."""
        phrases = [phrase for one in recipes().values() if one.signs for phrase in one.phrases]
        return {phrase: self._wording.attributes_in(phrase) for phrase in dict.fromkeys(phrases)}

    def _fitting(self, phrase: str) -> list[Recipe]:
        rivals = [one for one in recipes().values() if phrase in one.phrases]
        weights = [sum(map(self._wording.lines_with, one.signs)) for one in rivals]
        if not any(weights):
            return [one for one in rivals if phrase in one.telling]
        pairs = zip(rivals, weights, strict=True)
        return [one for one, weight in pairs if weight * _OUTWEIGHS >= max(weights)]

    def _words(self, recipe: Recipe) -> list[str]:
        """Those of its commonest phrase. The others also take skills, so only the usual count."""
        found = [self._found.get(phrase, Counter()) for phrase in recipe.phrases]
        words = {_usual_key(one) or one: one for one in max(found, key=Counter.total, default=())}
        if words.keys() <= USUAL_ATTRIBUTES.keys():
            words = {key: one for each in found for one in each if (key := _usual_key(one))} | words
        return [*words.values()]

    def _attributes(self, recipe: Recipe) -> dict[str, str]:
        tracks = self._tracks(recipe)
        return {key: name for key, name in self._values(recipe).items() if key not in tracks}

    def _tracks(self, recipe: Recipe) -> dict[str, str]:
        values = self._values(recipe) if recipe.track and self._words(recipe) else {}
        is_spent = self._wording.is_spent
        spent = {key: name for key, name in values.items() if is_spent(name, recipe.phrases[0])}
        return {} if spent == values else spent  # a book needs an attribute

    def _values(self, recipe: Recipe) -> dict[str, str]:
        """The name of each attribute and track, by its key."""
        own = tomllib.loads(recipe.files[RULEBOOK])
        usual: dict[str, str] = own.get("attributes", USUAL_ATTRIBUTES)
        words = self._words(recipe)
        attributes = dict(usual) if recipe.classes or not words else {}
        taken = {*RESERVED_KEYS, *_EVERYONE_HAS, *recipe.fields}
        for word in sorted(words, key=_usual_first):
            key = _usual_key(word) or key_from(word, "_")
            key = key if key.isascii() and key.isalpha() else "stat"
            if not (recipe.classes and key in usual):
                name = word.capitalize() if word.islower() else word
                attributes[unused(key, {*taken, *attributes}, "_")] = name
        return attributes

    def _phrases(self, recipe: Recipe, attributes: dict[str, str]) -> list[str]:
        known = {word.lower() for pair in attributes.items() for word in pair}
        uses = {phrase: self._wording.uses(phrase) for phrase in recipe.phrases}
        return [one for one, words in uses.items() if known & {word.lower() for word in words}]

    def _core(self, recipe: Recipe, attributes: dict[str, str]) -> str:
        """Its rules in the book's words, less what belongs to the example's world."""
        text = recipe.files[RULEBOOK]
        for name, others in recipe.names.items():
            text = text.replace(f'"{name}"', f'"{max(others, key=self._wording.count)}"')
        rules = tomlkit.parse(text)
        for key in ("format", "attributes", "phrases", "scores"):
            rules.pop(key, None)
        if recipe.classes:
            return rules.as_string()
        for key in ("rolls", "character"):
            rules.pop(key, None)
        fields = {"name": _EVERYONE_HAS["name"]}
        for key, field in recipe.fields.items():
            each = {one: field | {"name": name} for one, name in attributes.items()}
            fields |= each if key == STAT else {key: field}
        for key, name in self._tracks(recipe).items():
            fields[key] = {"kind": "track", "name": name} | recipe.track
        return f"{rules.as_string().strip()}\n\n{section('character', fields | _EVERYONE_HAS)}"


def _usual_first(word: str) -> tuple[int, str]:
    order = [*USUAL_ATTRIBUTES, None]
    return order.index(_usual_key(word)), word.lower()


def _usual_key(word: str) -> str | None:
    return USUAL_KEYS.get(word.lower())
