"""Fits a recipe to an imported book, or says which would fit."""

import shlex
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import tomlkit

from rulepress.characters.character import RESERVED_KEYS
from rulepress.rules.rulebook import USUAL_ATTRIBUTES
from rulepress_macros.authoring.importing.notes import Notes
from rulepress_macros.authoring.importing.stat_phrases import USUAL_KEYS, Wording
from rulepress_macros.authoring.naming import key_from, unused
from rulepress_macros.authoring.recipe_files import (
    characters_page,
    rules_round,
    section,
    with_heading,
)
from rulepress_macros.authoring.recipes import RULEBOOK, SLOT, Recipe, listing, recipes

_OUTWEIGHS = 3  # signs that are this many times rarer than another recipe's are passed over
_EVERYONE_HAS = {
    "name": {"kind": "note", "name": "Name", "length": 80},
    "notes": {"kind": "note", "name": "Notes"},
}


class Fitting:
    """What a book's wording makes of a recipe, or of having none."""

    def __init__(self, notes: Notes, recipe: Recipe | None) -> None:
        self._source, self._recipe, self._wording = notes.folder, recipe, Wording(notes)
        phrases = dict.fromkeys(phrase for one in recipes().values() for phrase in one.phrases)
        self._found = {phrase: self._wording.attributes_in(phrase) for phrase in phrases}

    @property
    def pages(self) -> dict[str, str]:
        return {"characters.md": characters_page(self._recipe)} if self._recipe else {}

    @property
    def rules(self) -> dict[str, str]:
        """Each file's text by its path in the book."""
        if not (recipe := self._recipe):
            return {}
        attributes = self._attributes(recipe)
        core = self._core(recipe, attributes)
        files = {path: recipe.files[path] for path in recipe.classes.values()}
        files[RULEBOOK] = rules_round(recipe, core, attributes, self._phrases(recipe, attributes))
        return {path: with_heading(path, text) for path, text in files.items()}

    def done(self) -> Iterator[str]:
        """For the report."""
        if (recipe := self._recipe) and self._words(recipe):
            names = ", ".join(self._attributes(recipe).values())
            yield f"Fitted the recipe {recipe.name}, with these attributes: {names}."
            yield f"Correct them, and the roll, in {RULEBOOK}."
        elif recipe:
            yield f"Added the recipe {recipe.name}. Your pages name no attributes in its phrases,"
            yield f"so it has its own: change them in {RULEBOOK}."

    def advice(self, folder: Path) -> Iterator[str]:
        """For “Needs attention”: the recipes that fit, unless the author chose one of them."""
        phrase = max(self._found, key=lambda one: self._found[one].total())
        if not (words := self._found[phrase]):
            return
        fitting = self._fitting(phrase)
        if self._recipe in fitting:
            return
        first, second = (phrase.replace(SLOT, word) for word, _ in words.most_common(2))
        state = f"the recipe {self._recipe.name} may not fit" if self._recipe else "do not roll yet"
        yield f"  Phrases such as “{first}” and “{second}” recur, and {state}."
        if len({one.like or one.name for one in fitting}) == 1:
            name = fitting[0].name
            yield "  By the dice that the book mentions, its recipe is among these:"
        else:
            name = "NAME"
            yield "  The book does not settle which dice they mean, so choose a recipe:"
        yield from (f"  {line}" for line in listing(fitting))
        command = ["rulepress", "new", f"{folder.resolve().name}-2", "--from", str(self._source)]
        yield f"  Import again with it: {shlex.join([*command, '--recipe', name])}"

    def _fitting(self, phrase: str) -> list[Recipe]:
        rivals = [one for one in recipes().values() if phrase in one.phrases]
        weights = [sum(map(self._wording.lines_with, one.signs)) for one in rivals]
        pairs = zip(rivals, weights, strict=True)
        return [one for one, weight in pairs if weight * _OUTWEIGHS >= max(weights)]

    def _words(self, recipe: Recipe) -> Counter[str]:
        """Those of its commonest phrase: “check” is also said of skills, and “test” of much else."""
        found = (self._found[phrase] for phrase in recipe.phrases)
        return max(found, key=Counter.total, default=Counter())

    def _attributes(self, recipe: Recipe) -> dict[str, str]:
        own = tomllib.loads(recipe.files[RULEBOOK])
        usual: dict[str, str] = own.get("attributes", USUAL_ATTRIBUTES)
        words = self._words(recipe)
        attributes = dict(usual) if recipe.classes or not words else {}
        taken = {*RESERVED_KEYS, *_EVERYONE_HAS, *recipe.fields}
        for word in sorted(words, key=_usual_first):
            key = USUAL_KEYS.get(word.lower()) or key_from(word, "_")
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
            fields |= each if key == SLOT else {key: field}
        return f"{rules.as_string().strip()}\n\n{section('character', fields | _EVERYONE_HAS)}"


def _usual_first(word: str) -> tuple[int, str]:
    order = [*USUAL_ATTRIBUTES, None]
    return order.index(USUAL_KEYS.get(word.lower())), word.lower()
