"""One character, and the values that follow from what its player has written."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil

from rulepress.characters.items import Carried, load, starting_items
from rulepress.dice.roll import Term
from rulepress.errors import find
from rulepress.rules.classes.abilities import Ability, Task
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import bare
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import classless, definition
from rulepress.rules.sheet.fields import (
    Choice,
    Definition,
    Derived,
    Effect,
    Items,
    Note,
    Number,
    Tick,
    Track,
    maximum_key,
)
from rulepress.text.numbers import listed, whole_number

Value = int | str | Carried | None
"""What a field holds. A tick is a bool, and a track that is full or not yet set is None."""


@dataclass(frozen=True)
class Character:
    book: Rulebook = field(repr=False)
    class_key: str
    scores: dict[str, int]
    """As written, before any choice or tick alters them."""
    level: int = 1
    xp: int = 0
    values: dict[str, Value] = field(default_factory=dict)

    @cached_property
    def rules(self) -> CharacterClass:
        return self.book.classes[self.class_key] if self.class_key else classless(self.book)

    @property
    def abilities(self) -> dict[str, Ability]:
        """The book's rolls, then the class's."""
        return self.book.rolls | self.rules.abilities

    @property
    def tasks(self) -> dict[str, tuple[Ability, Task]]:
        return classless(self.book).tasks | self.rules.tasks

    @cached_property
    def fields(self) -> Definition:
        return definition(self.book, self.rules)

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def has_levels(self) -> bool:
        return len(self.rules.levels) > 1

    @property
    def calling(self) -> str:
        """Such as "level 3 Scout", for the middle of a sentence."""
        if not self.class_key:
            return "character"
        return f"level {self.level} {self.rules.name}" if self.has_levels else self.rules.name

    @property
    def title(self) -> str:
        return self.name or self.calling[0].upper() + self.calling[1:]

    def at_level(self, level: int) -> "Character":
        """A new level starts at its least XP; the present one keeps what has been earned."""
        if level == self.level:
            return self
        return replace(self, level=level, xp=self.rules.xp_for(level))

    def with_xp(self, xp: int) -> "Character":
        level = self.level if self.rules.xp is None else self.rules.level_for(xp)
        return replace(self, level=level, xp=xp)

    def with_every_score(self, score: int) -> "Character":
        return replace(self, scores=dict.fromkeys(self.scores, score))

    def with_value(self, key: str, value: Value) -> "Character":
        if key in self.scores and isinstance(value, int):
            return replace(self, scores=self.scores | {key: value})
        return replace(self, values=self.values | {key: value})

    def written(self, key: str) -> int | None:
        """The number in a box; None if it is empty."""
        value = self.scores.get(key, self.values.get(key))
        return value if isinstance(value, int) else None

    def text(self, key: str) -> str:
        value = self.values.get(key)
        return value if isinstance(value, str) else ""

    def items(self, key: str) -> Carried:
        value = self.values.get(key)
        return value if isinstance(value, tuple) else ()

    def maximum(self, key: str) -> int | None:
        """A track's maximum, be it the rules' or the character's own."""
        track = self.fields[key]
        if isinstance(track, Track) and track.maximum is not None:
            return self.amount(track.maximum)
        return self.written(maximum_key(key))

    def current(self, key: str) -> int | None:
        written = self.written(key)
        return self.maximum(key) if written is None else written

    @cached_property
    def effects(self) -> list[Effect]:
        """The ticks that are ticked and the options that are chosen."""
        found: list[Effect] = []
        for key, rule in self.fields.items():
            if isinstance(rule, Tick) and self.values.get(key):
                found.append(rule)
            elif isinstance(rule, Choice) and self.text(key):
                found.append(rule.options[self.text(key)])
        return found

    @property
    def effective_scores(self) -> dict[str, int]:
        return {key: self.value(key) for key in self.scores}

    def roll_terms(self, *keys: str) -> tuple[Term, ...]:
        """What the effects add to a roll that goes by any of these keys."""
        return tuple(
            (effect.name.lower() if isinstance(effect, Tick) else effect.name, amount)
            for effect in self.effects
            if (amount := sum(effect.rolls.get(key, 0) for key in set(keys)))
        )

    def amount(self, given: int | str) -> int:
        """What a rules file gives as either a number or the key of a value."""
        return given if isinstance(given, int) else self.value(given)

    def value(self, key: str) -> int:
        """Any number that a rule can name, with every effect on it."""
        if key not in self._worked_out:
            altered = sum(effect.adjust.get(key, 0) for effect in self.effects)
            self._worked_out[key] = self._plain(key) + altered
        return self._worked_out[key]

    @cached_property
    def _worked_out(self) -> dict[str, int]:
        return {}

    def _plain(self, key: str) -> int:
        match self.fields.get(key):
            case Derived() as rule:
                total = rule.base + sum(map(self.value, rule.add))
                total -= sum(map(self.value, rule.subtract))
                return self.book.lookups[rule.lookup].at(total) if rule.lookup else total
            case Items():
                return ceil(load(self.items(key)))
            case Track():
                return self.current(key) or 0
        if key in self.scores or key in self.values:
            return self.written(key) or 0
        if column := self.rules.columns.get(key):
            return whole_number(bare(column.value(self.level))) or 0
        return self.level if key == "level" else 0  # a column that only other classes have

    def label(self, key: str) -> str:
        """The name of whatever a key stands for."""
        if rule := self.fields.get(key):
            return rule.name
        if key in self.scores:
            return self.book.attributes[key]
        if key in self.values:
            track = self.fields[key.removeprefix("max_")]
            return f"Maximum {track.name.lower() if key == 'max_hp' else track.name}"
        if column := self.rules.columns.get(key):
            return column.title
        return "XP" if key == "xp" else key.capitalize()

    def best_score(self, ability: Ability) -> tuple[str, int]:
        """The name and score of the attribute that this character uses for an ability."""
        key = max(ability.attributes, key=self.value)
        return self.book.attributes[key], self.value(key)

    def described(self, only: Ability | None = None) -> str:
        """The level, and the scores that one ability or all of them use."""
        abilities = [only] if only else self.abilities.values()
        used = {key for ability in abilities for key in ability.attributes}
        names = self.book.attributes
        scores = listed(f"{name} {self.value(key)}" for key, name in names.items() if key in used)
        return f"{self.calling} with {scores}" if used else self.calling


def sample_character(book: Rulebook, class_key: str) -> Character:
    """An empty key gives a character of no class."""
    key = class_key and find("class", class_key, {key: key for key in book.classes})
    rules = book.classes[key] if key else classless(book)
    average = book.scores.average
    scores = {name: max(average, rules.requires.get(name, average)) for name in book.attributes}
    level = rules.sample.level
    values = _starting_values(book, definition(book, rules))
    return Character(book, key, scores | rules.sample.scores, level, rules.xp_for(level), values)


def new_character(book: Rulebook, class_key: str) -> Character:
    sample = sample_character(book, class_key)
    return sample.at_level(sample.rules.levels[0])


def _starting_values(book: Rulebook, fields: Definition) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for key, rule in fields.items():
        match rule:
            case Number():
                values[key] = rule.start
            case Track(start=None, maximum=int(full)):
                values[key] = full
            case Track():
                values[key] = rule.start
                if rule.maximum is None:
                    values[maximum_key(key)] = None
            case Tick():
                values[key] = False
            case Choice() | Note():
                values[key] = ""
            case Items():
                values[key] = starting_items(rule)
    return {key: value for key, value in values.items() if key not in book.attributes}
