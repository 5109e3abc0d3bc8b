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
    """A field that the author writes replaces an implied one of the same key."""
    fields: Definition = {"name": Note("note", "Name", length=80)}
    own = [rule for key, rule in book.character.items() if key not in book.attributes]
    # Readers of a book with classes have these two already. Only a like field takes their place.
    is_usual = bool(book.classes) or not book.character
    has_track = any(isinstance(rule, Track) for rule in own)
    has_prose = any(isinstance(rule, Note) and not rule.is_one_line for rule in own)
    if rules.hit_dice or (is_usual and not has_track):
        fields[HIT_POINTS] = Track("track", "Hit points", lowest=-MOST_POINTS, unit="hit point")
    if is_usual and not has_prose:
        fields["background"] = Note("note", "Background")
    return _with_shorthands(book, rules, fields) | book.character | rules.character


def _with_shorthands(book: Rulebook, rules: CharacterClass, fields: Definition) -> Definition:
    """Adds the fields that mechanics bring, and what `encumbered` on an ability stands for."""
    abilities = book.rolls | rules.abilities
    if load := {key: one.encumbered for key, one in abilities.items() if one.encumbered}:
        fields = fields | {"encumbered": Tick("tick", "Encumbered", rolls=load)}
    for mechanic in reversed(book.mechanics.values()):
        fields = fields | mechanic.character_fields()
    return fields
