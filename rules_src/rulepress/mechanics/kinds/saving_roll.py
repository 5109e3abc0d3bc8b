"""Two dice plus a score, where doubles are added and rolled again."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import Literal

from rulepress.dice.expression import Condition
from rulepress.dice.notation import parse
from rulepress.dice.rolling import Die, Roll, roll_expression
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import NO_OPTIONS, Options, Term, labelled_sum
from rulepress.mechanics.inputs import Input
from rulepress.rules.bounds import NAME
from rulepress.rules.scores import Scores
from rulepress.text.numbers import typeset

HIGHEST_LEVEL = 20
HIGHEST_SCORE = 999  # in games that use this roll, scores grow with experience


@dataclass(frozen=True)
class SavingRoll:
    """Two dice + score against a target set by a level; doubles add and roll again."""

    kind: Literal["saving-roll"]
    name: str = field(metadata=NAME)
    base_target: int = field(metadata={"ge": 0, "le": 100})
    target_per_level: int = field(metadata={"ge": 0, "le": 20})
    sides: int = field(default=6, metadata={"ge": 2, "le": 20})
    talent_dice: str | None = None
    """Added to an attribute, once, to give a new talent's level."""

    @property
    def dice(self) -> str:
        return f"2d{self.sides}"

    @property
    def ordinary_difficulty(self) -> str:
        return "level 1"

    def target(self, level: int) -> int:
        return self.base_target + self.target_per_level * level

    def inputs(self, scores: Scores) -> tuple[Input, ...]:
        label = "Score or talent" if self.talent_dice else "Score"
        return (
            Input("score", label, scores.average, min(0, scores.lowest), HIGHEST_SCORE),
            Input("level", "Level of the roll", 1, 1, HIGHEST_LEVEL),
        )

    def ordinary(self, score: int) -> dict[str, int]:
        return {"score": score, "level": 1}

    def check(self, values: Mapping[str, int], options: Options = NO_OPTIONS) -> "SavingCheck":
        terms = (("score", values["score"]), *options.terms)
        return SavingCheck(self, self.target(values["level"]), terms)

    def new_talent(self, score: int, dice: DiceSource) -> Roll:
        notation = self.talent_dice or self.dice
        roll = roll_expression(parse(notation), dice)
        working = labelled_sum(typeset(notation), roll.total, [("attribute", score)])
        return Roll(roll.dice, roll.total + score, working, f"Talent level {roll.total + score}")


@dataclass(frozen=True)
class SavingCheck:
    rule: SavingRoll
    target: int
    terms: tuple[Term, ...]

    @property
    def added(self) -> int:
        return sum(value for _, value in self.terms)

    def odds(self) -> Fraction:
        return _chance_of_at_least(self.target - self.added, self.rule.sides)

    def outcomes(self) -> dict[str, Fraction]:
        return {"success": self.odds(), "failure": 1 - self.odds()}

    def resolve(self, dice: DiceSource) -> Roll:
        sides = self.rule.sides
        rolled: list[Die] = []
        while not rolled or rolled[-1].mark:
            first, second = dice(2, sides)
            rolled += [
                Die(sides, face, "again" if first == second else "") for face in (first, second)
            ]
        total = sum(die.face for die in rolled)
        name = self.rule.dice + (" with doubles" if len(rolled) > 2 else "")
        roll = Roll(tuple(rolled), total + self.added, labelled_sum(name, total, self.terms))
        return roll.against(Condition(low=self.target), self.odds())


@lru_cache(maxsize=256)
def _chance_of_at_least(needed: int, sides: int) -> Fraction:
    """Exact with no cut-off: a double leaves a smaller need, whose chance is already known."""
    faces = range(1, sides + 1)
    unlike = Counter(first + second for first, second in permutations(faces, 2))
    chances = [Fraction(1)]
    for need in range(1, needed + 1):
        at_once = sum(ways for total, ways in unlike.items() if total >= need)
        after_double = sum(chances[max(0, need - 2 * face)] for face in faces)
        chances.append(Fraction(at_once + after_double, sides**2))
    return chances[-1]
