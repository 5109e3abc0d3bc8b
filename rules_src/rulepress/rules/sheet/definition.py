"""The fields of a character of one class: the author's, and those that other rules imply."""

from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.fields import MOST_POINTS, Definition, Note, Tick, Track

HIT_POINTS = "hp"
"""The key of the track that hit dice fill."""


def classless(book: Rulebook) -> CharacterClass:
    """The rules of a character of no class, who has one level and the book's own rolls."""
    return CharacterClass(1, "Character", highest_level=1, abilities=book.rolls)


def definition(book: Rulebook, rules: CharacterClass) -> Definition:
    """A field that the author writes replaces an implied one."""
    written = book.character | rules.character
    fields: Definition = {"name": Note("note", "Name", length=80)}
    if rules.hit_dice or not book.character:
        fields[HIT_POINTS] = Track("track", "Hit points", lowest=-MOST_POINTS, unit="hit point")
    return fields | _shorthands(book, rules) | written


def _shorthands(book: Rulebook, rules: CharacterClass) -> Definition:
    """The fields that mechanics bring, and the one that `encumbered` on an ability stands for."""
    fields: Definition = {}
    abilities = book.rolls | rules.abilities
    if load := {key: one.encumbered for key, one in abilities.items() if one.encumbered}:
        fields["encumbered"] = Tick("tick", "Encumbered", rolls=load)
    if not book.character:
        fields["background"] = Note("note", "Background")  # format 1 gave every character one
    for mechanic in reversed(book.mechanics.values()):
        fields |= mechanic.character_fields()
    return fields
