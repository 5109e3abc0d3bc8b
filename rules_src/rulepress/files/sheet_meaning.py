"""Checks that types alone cannot make, on what a character has."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rulepress.characters.items import starting_items
from rulepress.diagnostics import Diagnostic
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.files.class_meaning import class_faults, reference_faults
from rulepress.files.meaning import dice_faults, key_faults, within
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import bare
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import HIT_POINTS, classless, definition
from rulepress.rules.sheet.fields import (
    MOST_POINTS,
    Choice,
    Derived,
    Effect,
    Items,
    Note,
    Number,
    SheetField,
    Tick,
    Track,
    maximum_key,
)
from rulepress.text.numbers import whole_number

_FIXED_KINDS = {"name": "note", HIT_POINTS: "track", "background": "note", "encumbered": "tick"}
"""Stored characters may hold these already."""
_MOST_DEPTH = 8


def sheet_faults(book: Rulebook, rules: CharacterClass | None = None) -> Iterator[Diagnostic]:
    """The faults of the fields and rolls of one class or, with no class, of rulebook.toml."""
    scope = _Scope(book, [rules] if rules else list(book.classes.values()) or [classless(book)])
    for key, rule in (rules or book).character.items():
        faults = (*scope.key_faults(key, rule), *scope.field_faults(key, rule))
        yield from within(f"character.{key}", faults)
    if rules is None:
        yield from _roll_faults(book)
        yield from _fight_faults(book)
    table, abilities = ("abilities", rules.abilities) if rules else ("rolls", book.rolls)
    for key, ability in abilities.items():
        yield from scope.value_faults(f"{table}.{key}.add", ability.add)
        if ability.encumbered and "encumbered" in book.character | (rules or book).character:
            advice = f"Move this to the tick of that key, as rolls.{key} = {ability.encumbered}."
            yield Diagnostic(f"{table}.{key}.encumbered", advice)
    for key in book.rolls.keys() & ({*rules.abilities, *rules.columns} if rules else ()):
        table = "abilities" if rules and key in rules.abilities else "columns"
        yield Diagnostic(
            f"{table}.{key}", "A roll in rulebook.toml has this key too.", "Rename one of them."
        )


def _roll_faults(book: Rulebook) -> Iterator[Diagnostic]:
    """The book's rolls must be sound as the abilities of its longest class."""
    highest = max((rules.highest_level for rules in book.classes.values()), default=1)
    rules = replace(classless(book), highest_level=highest)
    for fault in (*class_faults(rules), *reference_faults(book, rules, [])):
        yield replace(fault, at=fault.place.replace("abilities", "rolls", 1))


class _Scope:
    """What a field may name. The book's own fields may name what any of its classes has."""

    def __init__(self, book: Rulebook, classes: list[CharacterClass]) -> None:
        self.book = book
        self.has_classes = classes != [classless(book)]
        self.fields: dict[str, SheetField] = {}
        self.rolls = {*book.rolls, *classless(book).tasks}
        self.columns: set[str] = set()
        self.worded_columns: set[str] = set()
        for rules in classes:
            self.fields |= definition(book, rules)
            self.rolls |= {*rules.abilities, *rules.tasks}
            for key, column in rules.columns.items():
                self.rolls |= {key} if column.kind != "text" else set()
                self.columns.add(key)
                cells = (bare(column.value(level)) for level in rules.levels)
                if any(cell and whole_number(cell) is None for cell in cells):
                    self.worded_columns.add(key)
        self.maxima = {
            maximum_key(key)
            for key, rule in self.fields.items()
            if isinstance(rule, Track) and rule.maximum is None
        }
        counted = (key for key, rule in self.fields.items() if not isinstance(rule, Note | Choice))
        self.values = [*book.attributes, *counted, *sorted(self.maxima | self.columns)]
        self.values += ["level"] if self.has_classes else []

    def key_faults(self, key: str, rule: SheetField) -> Iterator[Diagnostic]:
        taken = {"version", "class", *self.maxima, *self.columns}
        taken |= {"level", "xp"} if self.has_classes else set()
        if not re.fullmatch(r"[a-z][a-z0-9_]*", key):
            yield Diagnostic(
                None, "This key goes into links.", "Use small letters a to z, digits and _."
            )
        elif key in taken:
            yield Diagnostic(
                None, "A character or a class’s column has this key already.", "Rename it."
            )
        elif (kind := "track" if key in self.book.attributes else _FIXED_KINDS.get(key)) and (
            rule.kind != kind
        ):
            yield Diagnostic(
                "kind", f'The key {key} can only be kind = "{kind}".', "Change one or the other."
            )

    def field_faults(self, key: str, rule: SheetField) -> Iterator[Diagnostic]:
        match rule:
            case Number():
                yield from dice_faults("dice", rule.dice)
                yield from _range_faults(rule.start, rule.lowest, rule.highest)
            case Track():
                yield from self._track_faults(key, rule)
            case Tick():
                yield from self._effect_faults("", rule)
            case Choice():
                yield from key_faults("options", rule.options)
                for name, option in rule.options.items():
                    yield from self._effect_faults(f"options.{name}.", option)
            case Items():
                yield from self.value_faults("capacity", _keys(rule.capacity))
                try:
                    starting_items(rule)
                except RulepressError as error:
                    yield Diagnostic("start", str(error))
                for word, size in rule.sizes.items():
                    if not 0 <= size <= MOST_POINTS:
                        yield Diagnostic(f"sizes.{word}", f"Use 0 to {MOST_POINTS}.")
            case Derived():
                yield from self.value_faults("add", rule.add)
                yield from self.value_faults("subtract", rule.subtract)
                if rule.lookup is not None:
                    yield from _unknown("lookup", "lookup", [rule.lookup], self.book.lookups)
        if self._depth(key, _MOST_DEPTH + 1, {}) > _MOST_DEPTH:
            yield Diagnostic(
                None,
                f"This is worked out from itself, or through more than {_MOST_DEPTH} other "
                "values in a row.",
                "Break the chain.",
            )

    def value_faults(self, place: str, keys: Iterable[str]) -> Iterator[Diagnostic]:
        for key in keys:
            if key in self.worded_columns:
                yield Diagnostic(
                    place, f"The column {key} has cells that are not numbers.", "Use another."
                )
            else:
                yield from _unknown(place, "number", [key], self.values)

    def _track_faults(self, key: str, rule: Track) -> Iterator[Diagnostic]:
        yield from dice_faults("dice", rule.dice)
        yield from self.value_faults("maximum", _keys(rule.maximum))
        if key in self.book.attributes:
            for name in ("start", "maximum", "dice"):
                if getattr(rule, name) is not None:
                    yield Diagnostic(name, "An attribute takes this from [scores].", "Remove it.")
        elif key == HIT_POINTS and rule.maximum is not None and self.has_classes:
            yield Diagnostic(
                "maximum", "Each character has their own maximum hit points.", "Remove it."
            )
        else:
            highest = rule.maximum if isinstance(rule.maximum, int) else MOST_POINTS
            start = highest if rule.start is None else rule.start
            yield from _range_faults(start, rule.lowest, highest)

    def _effect_faults(self, place: str, effect: Effect) -> Iterator[Diagnostic]:
        derived = (key for key, rule in self.fields.items() if isinstance(rule, Derived))
        alterable = [*self.book.attributes, *derived]
        yield from _unknown(
            f"{place}adjust", "attribute or derived value", effect.adjust, alterable
        )
        yield from _unknown(f"{place}rolls", "roll", effect.rolls, sorted(self.rolls))
        for name, amounts in (("adjust", effect.adjust), ("rolls", effect.rolls)):
            if any(abs(amount) > 1_000 for amount in amounts.values()):
                yield Diagnostic(place + name, "Use amounts from -1000 to 1000.")

    def _depth(self, key: str, room: int, known: dict[tuple[str, int], int]) -> int:
        """How long a chain of values this one rests on, counted no further than `room`."""
        if (key, room) not in known:
            match self.fields.get(key):
                case Derived() as rule:
                    sources = [*rule.add, *rule.subtract]
                case Track() as rule:
                    sources = _keys(rule.maximum)
                case _:
                    sources = []
            deeper = (1 + self._depth(one, room - 1, known) for one in sources if room)
            known[key, room] = max(deeper, default=0)
        return known[key, room]


def _keys(given: int | str | None) -> list[str]:
    return [given] if isinstance(given, str) else []


def _unknown(
    place: str, what: str, keys: Iterable[str], known: list[str] | Mapping[str, object]
) -> Iterator[Diagnostic]:
    for key in keys:
        if key not in known:
            yield Diagnostic(
                place, f"There is no {what} with the key {excerpt(key)}.", suggestion(key, known)
            )


def _range_faults(start: int, lowest: int, highest: int) -> Iterator[Diagnostic]:
    if lowest > highest:
        yield Diagnostic("lowest", f"This is above the highest, {highest}.", "Lower it.")
    elif not lowest <= start <= highest:
        yield Diagnostic("start", f"Give a start from {lowest} to {highest}.")


def _fight_faults(book: Rulebook) -> Iterator[Diagnostic]:
    sheets = (definition(book, rules) for rules in (classless(book), *book.classes.values()))
    tracks = {key: one for sheet in sheets for key, one in sheet.items() if isinstance(one, Track)}
    if (key := book.fight.track) is not None and key not in tracks:
        what = f"No character has a track {excerpt(key)}."
        yield Diagnostic("fight.track", what, suggestion(key, tracks))
