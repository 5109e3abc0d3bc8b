"""One character of one class."""

from dataclasses import dataclass, field, replace

from rulepress.errors import find
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import listed


@dataclass(frozen=True)
class Character:
    book: Rulebook = field(repr=False)
    class_key: str
    scores: dict[str, int]
    level: int = 1
    xp: int = 0
    name: str = ""
    hp: int | None = None
    max_hp: int | None = None
    encumbered: bool = False
    background: str = ""

    @property
    def rules(self) -> CharacterClass:
        return self.book.classes[self.class_key]

    @property
    def title(self) -> str:
        return self.name or f"Level {self.level} {self.rules.name}"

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

    def best_score(self, ability: Ability) -> tuple[str, int]:
        """The name and score of the attribute that this character uses for an ability."""
        key = max(ability.attributes, key=lambda key: self.scores[key])
        return self.book.attributes[key], self.scores[key]

    def described(self, only: Ability | None = None) -> str:
        """The level, and the scores that one ability or all of them use."""
        abilities = [only] if only else self.rules.abilities.values()
        used = {key for ability in abilities for key in ability.attributes}
        names = self.book.attributes
        scores = listed(f"{name} {self.scores[key]}" for key, name in names.items() if key in used)
        return f"level {self.level} {self.rules.name}{f' with {scores}' if used else ''}"


def sample_character(book: Rulebook, class_key: str) -> Character:
    key = find("class", class_key, {key: key for key in book.classes})
    rules = book.classes[key]
    average = book.scores.average
    scores = {name: max(average, rules.requires.get(name, average)) for name in book.attributes}
    level = rules.sample.level
    return Character(book, key, scores | rules.sample.scores, level, rules.xp_for(level))
