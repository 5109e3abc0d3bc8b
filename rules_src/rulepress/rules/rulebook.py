"""A whole game: its attributes, mechanics, classes and claims."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulepress.errors import find
from rulepress.mechanics import Mechanic
from rulepress.mechanics.kinds.pool import Pool
from rulepress.rules.claims import Claim
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.scores import Scores
from rulepress.text.numbers import listed


@dataclass(frozen=True)
class Rulebook:
    attributes: dict[str, str]
    """Each attribute's name, by the key that rules files and links use."""
    scores: Scores
    figures: dict[str, int | str] = field(default_factory=dict)
    mechanics: dict[str, Mechanic] = field(default_factory=dict)
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    claims: tuple[Claim, ...] = ()

    @property
    def background_rule(self) -> Pool | None:
        pools = (rule for rule in self.mechanics.values() if isinstance(rule, Pool))
        return next((pool for pool in pools if pool.background_words), None)

    def mechanic(self, key: str) -> Mechanic:
        return find("mechanic", key, self.mechanics)

    def character_class(self, key: str) -> CharacterClass:
        return find("class", key, self.classes)

    def attribute_choice(self, keys: Iterable[str]) -> str:
        names = [self.attributes[key] for key in keys]
        if len(names) == 1:
            return names[0]
        return f"{'higher' if len(names) == 2 else 'highest'} of {listed(names)}"
