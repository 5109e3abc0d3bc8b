"""A whole game: its attributes, mechanics, classes and claims."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulepress.errors import find
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import with_defaults
from rulepress.mechanics.kinds.pool import Pool
from rulepress.mechanics.mechanic import Mechanic, Scale
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation
from rulepress.rules.claims import Claim
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.scores import Scores
from rulepress.rules.sheet.fields import Definition
from rulepress.text.numbers import listed
from rulepress.views.table import thinned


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
    dice_forms: dict[str, str] = field(default_factory=dict)

    @property
    def background_rule(self) -> Pool | None:
        pools = (rule for rule in self.mechanics.values() if isinstance(rule, Pool))
        return next((pool for pool in pools if pool.background_words), None)

    def mechanic(self, key: str) -> Mechanic:
        return find("mechanic", key, self.mechanics)

    def check(self, mechanic: Mechanic, situation: Situation) -> Check:
        """The one way from a score to a check, for forms, characters, tables and claims alike."""
        return mechanic.check(situation)

    def form_check(
        self, mechanic: Mechanic, typed: Mapping[str, object], options: Options = NO_OPTIONS
    ) -> Check:
        """The check for a mechanic's own inputs, as a form, a macro or a claim gives them."""
        inputs = mechanic.inputs(self.scores)
        values = with_defaults(inputs, typed)
        score = ("score", values["score"]) if "score" in values else None
        terms = tuple((one.term, values[one.name]) for one in inputs if one.term)
        return self.check(mechanic, Situation(score, terms, values, options))

    def sums_score(self, mechanic: Mechanic) -> bool:
        return mechanic.sums_score

    def scale(self, mechanic: Mechanic) -> Scale:
        return {str(score): score for score in thinned(self.scores.every)}

    def character_class(self, key: str) -> CharacterClass:
        return find("class", key, self.classes)

    def attribute_choice(self, keys: Iterable[str]) -> str:
        names = [self.attributes[key] for key in keys]
        if len(names) == 1:
            return names[0]
        return f"{'higher' if len(names) == 2 else 'highest'} of {listed(names)}"
