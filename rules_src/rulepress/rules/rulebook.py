"""A whole game: its attributes, mechanics, classes and claims."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rulepress.dice.roll import Term
from rulepress.errors import find
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import Input, with_defaults
from rulepress.mechanics.mechanic import Mechanic, Scale
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation, Switch, split_switches
from rulepress.rules.claims import Claim
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.classes.columns import Column
from rulepress.rules.classes.hit_dice import HitDice
from rulepress.rules.fight import Fight
from rulepress.rules.lookups import Lookup
from rulepress.rules.scores import Scores
from rulepress.rules.sheet.fields import Definition
from rulepress.text.numbers import listed, number
from rulepress.views.table import MOST_ROWS

if TYPE_CHECKING:  # the browser is sent no lists, and need not download their module
    from rulepress.entries.declaration import ListDeclaration


@dataclass(frozen=True)
class Rulebook:
    attributes: dict[str, str]
    """Each attribute's name, by the key that rules files and links use."""
    scores: Scores
    figures: dict[str, int | str] = field(default_factory=dict)
    mechanics: dict[str, Mechanic] = field(default_factory=dict)
    character: Definition = field(default_factory=dict)
    rolls: dict[str, Ability] = field(default_factory=dict)
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()
    lookups: dict[str, Lookup] = field(default_factory=dict)
    dice_forms: dict[str, str] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)
    lists: "dict[str, ListDeclaration]" = field(default_factory=dict)
    fight: Fight = field(default_factory=Fight)

    def mechanic(self, key: str) -> Mechanic:
        return find("mechanic", key, self.mechanics)

    def check(self, mechanic: Mechanic, situation: Situation) -> Check:
        """The one way from a score to a check, for forms, characters, tables and claims alike."""
        if mechanic.lookup and situation.score:
            situation = replace(situation, score=self.looked_up(situation.score, mechanic.lookup))
        return mechanic.check(situation)

    def looked_up(self, score: Term, key: str | None) -> Term:
        """A score as a lookup turns it, such as Strength 13 into a Strength modifier of 1."""
        if key is None:
            return score
        (label, value), lookup = score, find("lookup", key, self.lookups)
        return f"{label} {lookup.name.lower()}".strip(), lookup.at(value)

    def per_hit_die(self, hit_dice: HitDice, scores: Mapping[str, int]) -> Term | None:
        if (key := hit_dice.attribute) is None:
            return None
        return self.looked_up((self.attributes[key], scores[key]), hit_dice.lookup)

    def inputs(self, mechanic: Mechanic) -> tuple[Input, ...]:
        return mechanic.inputs(mechanic.scores or self.scores)

    def form_check(
        self, mechanic: Mechanic, typed: Mapping[str, object], options: Options = NO_OPTIONS
    ) -> Check:
        """The check for a mechanic's own inputs, as its form gives them."""
        inputs = self.inputs(mechanic)
        values = with_defaults(inputs, typed)
        name = mechanic.score_name.lower()
        score = (name, values["score"]) if "score" in values else None
        terms = tuple(
            (one.term, values[one.name]) for one in inputs if one.term and values[one.name]
        )
        return self.check(mechanic, Situation(score, terms, values, options))

    def sums_score(self, ability: Ability) -> bool:
        """Whether a point of this ability's score is worth exactly a point of its bonus."""
        if ability.mechanic is None:
            return bool(ability.attributes) and ability.lookup is None
        mechanic = self.mechanic(ability.mechanic)
        return mechanic.sums_score and mechanic.lookup is None

    def stated_check(
        self, mechanic: Mechanic, given: Mapping[str, object], on: Iterable[str] = ()
    ) -> Check:
        """The check for inputs and switches together, as a macro or a claim names them."""
        switches, typed = split_switches(mechanic.switches(), given)
        return self.form_check(mechanic, typed, Options(switches=switches.union(on)))

    def switches(self) -> list[Switch]:
        columns = (one for rules in self.classes.values() for one in rules.columns.values())
        rules: list[Mechanic | Column] = [*self.mechanics.values(), *columns]
        return [switch for rule in rules for switch in rule.switches()]

    def questions(self, *classes: CharacterClass) -> list[Input]:
        """What the rolls of these classes, or of any, may ask the reader for, each label once."""
        abilities, inputs = [*self.rolls.values()], []
        for rules in classes or self.classes.values():
            abilities += rules.abilities.values()
            inputs += [one for column in rules.columns.values() for one in column.inputs()]
        for key in dict.fromkeys(one.mechanic for one in abilities if one.mechanic):
            inputs += self.inputs(self.mechanic(key))
        return list({one.label: one for one in inputs if one.asked}.values())

    def scale(self, mechanic: Mechanic) -> Scale:
        if mechanic.lookup:
            return find("lookup", mechanic.lookup, self.lookups).labelled()
        every = (mechanic.scores or self.scores).every
        # A long range is shown by round numbers.
        shown = [score for score in every if score % 5 == 0] if len(every) > MOST_ROWS else every
        return {number(score): score for score in shown}

    def character_class(self, key: str) -> CharacterClass:
        return find("class", key, self.classes)

    def attribute_choice(self, keys: Iterable[str]) -> str:
        names = [self.attributes[key] for key in keys]
        if len(names) <= 1:
            return names[0] if names else "no attribute"
        return f"{'higher' if len(names) == 2 else 'highest'} of {listed(names)}"
