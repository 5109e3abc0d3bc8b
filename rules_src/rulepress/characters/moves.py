"""A roll that the book's text calls for, made by a character or with scores that are typed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rulepress.characters.attempts import ability_terms
from rulepress.characters.character import Character
from rulepress.dice.roll import Term
from rulepress.errors import RulepressError
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import MOST_MODIFIER, Input, score_input
from rulepress.mechanics.mechanic import Mechanic
from rulepress.mechanics.situation import Options, Situation
from rulepress.rules.classes.abilities import Task
from rulepress.rules.lookups import Lookup
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.sheet.definition import classless, definition
from rulepress.rules.sheet.fields import Derived, Number, Track
from rulepress.text.numbers import number, number_between

_SCORE = "score"


class Modifier(int):
    """Typed with its sign in place of a score, so it is not looked up."""


def stat_names(book: Rulebook) -> dict[str, str]:
    """The name of each number that a character may have, by its key."""
    classes = (classless(book), *book.classes.values())
    fields = (one for rules in classes for one in definition(book, rules).items())
    numbers = {key: rule.name for key, rule in fields if isinstance(rule, Number | Track | Derived)}
    return numbers | book.attributes


@dataclass(frozen=True)
class Move:
    book: Rulebook
    key: str
    """That of a mechanic, or else of one of the book's rolls."""
    named: tuple[str, ...] = ()
    """The values that the text names. Of several, the highest counts."""
    lowest: bool = False
    bonus: int = 0

    @cached_property
    def mechanic(self) -> Mechanic:
        key = self.key if self.key in self.book.mechanics else self.book.rolls[self.key].mechanic
        return self.book.mechanic(key or "")

    @cached_property
    def stats(self) -> tuple[str, ...]:
        if self.named or self.key in self.book.mechanics:
            return self.named
        return self.book.rolls[self.key].attributes

    @property
    def lookup(self) -> Lookup | None:
        return self.book.lookups.get(self.mechanic.lookup or "")

    @property
    def is_sign_special(self) -> bool:
        """Whether “+5” cannot be a score, since scores are looked up and none is below zero."""
        return bool(self.lookup) and (self.mechanic.scores or self.book.scores).lowest >= 0

    @property
    def takes_modifier(self) -> bool:
        return self.is_sign_special and self.mechanic.sums_score

    @property
    def notation(self) -> str:
        inputs = {one.name: one.default for one in self.book.inputs(self.mechanic)}
        dice = self.book.form_check(self.mechanic, inputs).dice
        dice = dice[1:] if dice.startswith("1d") else dice
        score = f"max({','.join(self.stats)})" if self.stats[1:] else "".join(self.stats)
        score = score or _SCORE
        score = f"{self.lookup.name.lower()}({score})" if self.lookup else score
        return self.mechanic.with_score(dice, score) if self.scores() else dice

    def scores(self) -> dict[str, Input]:
        """A field for each value, by its key. A monster or a wound may leave the usual range."""
        own = next((one for one in self.book.inputs(self.mechanic) if one.name == _SCORE), None)
        if not self.stats:
            return {_SCORE: own} if own else {}
        usual, names = own or score_input(self.book.scores), stat_names(self.book)
        return {
            key: replace(
                usual,
                name=f"{_SCORE}.{key}",
                label=names.get(key, key),
                lowest=min(usual.lowest, 0 if key in self.book.attributes else -MOST_MODIFIER),
                highest=max(usual.highest, MOST_MODIFIER),
            )
            for key in self.stats
        }

    def read_score(self, field: Input, typed: object) -> int:
        if self.is_sign_special and str(typed).strip().startswith(("+", "-", "−", "–")):
            if not self.takes_modifier:
                raise RulepressError(f"Give the score for {field.label}, without a sign.")
            return Modifier(number_between(field.label, typed, -MOST_MODIFIER, MOST_MODIFIER))
        score = field.read(typed)
        if self.lookup and self.lookup.missing([score]):
            advice = " Give the modifier with its sign, such as +2." if self.takes_modifier else ""
            raise RulepressError(f"The book’s table has no score of {number(score)}.{advice}")
        return score

    def past_the_table(self, scores: Mapping[str, int]) -> str:
        """A wound or a spell may take a character's score there, and it must still roll."""
        missing = self.lookup.missing(scores.values()) if self.lookup else []
        return " ".join(
            f"The book’s table has no score of {number(one)}, so its nearest row counts."
            for one in missing
        )

    def questions(self) -> list[Input]:
        """What no character knows, such as a difficulty."""
        inputs = self.book.inputs(self.mechanic)
        return [one for one in inputs if one.name != _SCORE and not one.term]

    def scores_of(self, character: Character) -> dict[str, int] | None:
        """None if the character lacks one."""
        for key in self.stats:
            rule = character.fields.get(key)
            is_blank = isinstance(rule, Track) and character.current(key) is None
            if is_blank or not (rule or key in character.scores):
                return None
        if not self.stats and self.scores() and self.key in self.book.mechanics:
            return None
        return {key: character.value(key) for key in self.stats}

    def check(
        self,
        scores: Mapping[str, int],
        answers: Mapping[str, int],
        options: Options,
        character: Character | None = None,
    ) -> Check:
        score, terms = None, ((("bonus", self.bonus),) if self.bonus else ())
        mechanic, lookup = self.mechanic, None
        if self.lookup and any(isinstance(one, Modifier) for one in scores.values()):
            mechanic, lookup = replace(mechanic, lookup=None), self.lookup
            scores = {
                key: one if isinstance(one, Modifier) else lookup.at(one)
                for key, one in scores.items()
            }
        stat = (min if self.lowest else max)(scores, key=scores.__getitem__, default="")
        if stat:
            label = self.scores()[stat].label
            score = f"{label} {lookup.name.lower()}" if lookup else label, int(scores[stat])
        own = self._own_terms(character, stat) if character else ()
        return self.book.check(mechanic, Situation(score, own + terms, answers, options))

    def _own_terms(self, character: Character, stat: str) -> tuple[Term, ...]:
        """What is added to the character's own roll, if just one of the book's rolls is this."""
        rolls = self.book.rolls
        keys = [
            key
            for key, one in rolls.items()
            if one.mechanic == self.key and (one.attributes or one.add) == (stat,)
        ]
        keys = keys if self.key in self.book.mechanics else [self.key]
        if len(keys) != 1:
            return ()
        roll = rolls[keys[0]]
        if not roll.attributes:  # it adds the value that is the score here
            roll = replace(roll, add=tuple(key for key in roll.add if key != stat))
        return ability_terms(character, roll, Task(roll.name), keys[0])
