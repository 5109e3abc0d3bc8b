"""Two dice plus a score, where doubles are added and rolled again."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from typing import Literal

from rulepress.dice.expression import Condition
from rulepress.dice.roll import FAILURE, SUCCESS, Die, Outcome, Roll, Term, added, summed
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import PassOrFail
from rulepress.mechanics.inputs import Input
from rulepress.mechanics.mechanic import Mechanic, Scale, SideRoll
from rulepress.mechanics.situation import Situation
from rulepress.rules.scores import ScoreRange
from rulepress.text.numbers import number, percent
from rulepress.views.table import Heading, Table, plain_table

HIGHEST_LEVEL = 20
HIGHEST_SCORE = 999  # in games that use this roll, scores grow with experience
_LEVEL = Input("level", "Level of the roll", 1, 1, HIGHEST_LEVEL)
_LISTED_LEVELS = range(1, 5)


@dataclass(frozen=True, kw_only=True)
class SavingRoll(Mechanic):
    """Two dice + score against a target set by a level; doubles add and roll again."""

    kind: Literal["saving-roll"]
    base_target: int = field(metadata={"ge": 0, "le": 100})
    target_per_level: int = field(metadata={"ge": 0, "le": 20})
    sides: int = field(default=6, metadata={"ge": 2, "le": 20})
    talent_dice: str | None = None
    """Added to an attribute, once, to give a new talent's level."""

    def check(self, situation: Situation) -> "SavingCheck":
        target = self.base_target + self.target_per_level * situation.value(_LEVEL)
        return SavingCheck(self.sides, target, situation.score_and_terms)

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        label = f"{scores.name} or talent" if self.talent_dice else scores.name
        return Input("score", label, scores.average, min(0, scores.lowest), HIGHEST_SCORE), _LEVEL

    def notations(self) -> dict[str, str | None]:
        return {"talent_dice": self.talent_dice}

    @property
    def sums_score(self) -> bool:
        return True

    @property
    def ordinary_difficulty(self) -> str:
        return f"level {_LEVEL.default}"

    def odds_table(self, scale: Scale) -> Table:
        def chance(score: int, level: int) -> str:
            return percent(self.check(Situation(("", score), values={"level": level})).odds())

        rows = (
            [label, *(chance(score, level) for level in _LISTED_LEVELS)]
            for label, score in scale.items()
        )
        levels = (Heading(str(level), _LEVEL.label) for level in _LISTED_LEVELS)
        return plain_table(f"{self.name}: chance of success", [self.score_name, *levels], rows)

    def side_roll(self) -> SideRoll | None:
        if self.talent_dice is None:
            return None
        return SideRoll("New talent", self.talent_dice, "Talent level")


@dataclass(frozen=True)
class SavingCheck(PassOrFail):
    sides: int
    target: int
    terms: tuple[Term, ...]

    @property
    def dice(self) -> str:
        return f"2d{self.sides}"

    @property
    def needs(self) -> str:
        return "any" if self.odds() == 1 else f"{number(self.target - added(self.terms))}+"

    def outcomes(self) -> dict[Outcome, Fraction]:
        chance = _chance_of_at_least(self.target - added(self.terms), self.sides)
        return {FAILURE: 1 - chance, SUCCESS: chance}

    def resolve(self, source: DiceSource) -> Roll:
        dice: list[Die] = []
        while not dice or dice[-1].mark:
            first, second = source(2, self.sides)
            dice += [
                Die(self.sides, face, "again" if first == second else "")
                for face in (first, second)
            ]
        notation = self.dice + (" with doubles" if len(dice) > 2 else "")
        roll = summed(notation, tuple(dice), sum(die.face for die in dice), self.terms)
        return roll.judged(Condition(low=self.target), self.odds())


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
