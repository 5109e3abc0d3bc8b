"""A small pool of dice, of which any one may reach the difficulty."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from rulepress.dice.counting import successes
from rulepress.dice.rolling import Die, Roll
from rulepress.dice.sources import DiceSource
from rulepress.mechanics.check import NO_OPTIONS, Options
from rulepress.mechanics.inputs import Input
from rulepress.rules.bounds import FEW_DICE, NAME, NOT_NEGATIVE, POSITIVE, SMALL
from rulepress.rules.scores import Scores
from rulepress.text.numbers import counted, listed, percent

NOT_ANNOUNCED = 0


@dataclass(frozen=True)
class Pool:
    """A pool in which any die at or above the difficulty succeeds and all ones is a botch."""

    kind: Literal["pool"]
    name: str = field(metadata=NAME)
    difficulties: tuple[int, ...] = field(metadata={"min_length": 1, "max_length": 20})
    sides: int = field(default=6, metadata={"ge": 2, "le": 100})
    base_dice: int = field(default=1, metadata={**FEW_DICE, "ge": 1})
    skill_dice: int = field(default=1, metadata=FEW_DICE)
    """Dice added for a related skill."""
    bonus_dice: int = field(default=1, metadata=FEW_DICE)
    """Dice added when the attribute has a positive bonus."""
    positive_bonus_from: int = field(default=13, metadata=SMALL)
    """The lowest score that has a positive bonus."""
    background_words: int | None = field(default=None, metadata=POSITIVE)
    """How long a background may be at level 1."""
    sentences_per_level: int = field(default=1, metadata=NOT_NEGATIVE)
    """Sentences of background added for each level gained."""

    @property
    def sizes(self) -> list[int]:
        extras = {0, self.skill_dice, self.bonus_dice, self.skill_dice + self.bonus_dice}
        return [self.base_dice + extra for extra in sorted(extras)]

    @property
    def middle_difficulty(self) -> int:
        return sorted(self.difficulties)[len(self.difficulties) // 2]

    @property
    def ordinary_difficulty(self) -> str:
        return f"skilled, difficulty {self.middle_difficulty}"

    def inputs(self, scores: Scores) -> tuple[Input, ...]:
        announced = [(difficulty, str(difficulty)) for difficulty in self.difficulties]
        choices = (*announced, (NOT_ANNOUNCED, "Not announced"))
        return (
            Input("difficulty", "Difficulty", self.middle_difficulty, 0, self.sides, choices),
            Input("skilled", "Skilled", False),
            Input("bonus", f"Bonus (score {self.positive_bonus_from} or more)", False),
        )

    def ordinary(self, score: int) -> dict[str, int]:
        bonus = score >= self.positive_bonus_from
        return {"difficulty": self.middle_difficulty, "skilled": True, "bonus": bonus}

    def check(self, values: Mapping[str, int], options: Options = NO_OPTIONS) -> "PoolCheck":
        extra = values["skilled"] * self.skill_dice + values["bonus"] * self.bonus_dice
        return PoolCheck(self, self.base_dice + extra, values["difficulty"])


@dataclass(frozen=True)
class PoolCheck:
    pool: Pool
    size: int
    difficulty: int

    @property
    def announced(self) -> bool:
        return self.difficulty != NOT_ANNOUNCED

    def by_successes(self) -> list[Fraction]:
        """The chance of exactly 0, 1, 2… successes."""
        misses = self.difficulty - 1
        ways = successes(self.size, self.pool.sides - misses, misses)
        return [Fraction(way, self.pool.sides**self.size) for way in ways]

    def odds(self) -> Fraction:
        return 1 - self.by_successes()[0]

    def botch(self) -> Fraction:
        return Fraction(1, self.pool.sides**self.size)

    def outcomes(self) -> dict[str, Fraction]:
        none, one, *_ = self.by_successes()
        return {
            "success": 1 - none,
            "failure": none,
            "botch": self.botch(),
            "plain_failure": none - self.botch(),
            "one_success": one,
            "extra_successes": 1 - none - one,
        }

    def odds_at_each_difficulty(self) -> str:
        return listed(
            f"{percent(PoolCheck(self.pool, self.size, difficulty).odds())} at {difficulty}"
            for difficulty in self.pool.difficulties
        )

    def resolve(self, dice: DiceSource) -> Roll:
        sides = self.pool.sides
        faces = dice(self.size, sides)
        botched = max(faces) == 1
        # With the difficulty secret, only a die that meets the hardest is surely a success.
        enough = self.difficulty if self.announced else max(self.pool.difficulties)
        rolled = tuple(
            Die(sides, face, "botch" if botched else "success" if face >= enough else "")
            for face in faces
        )
        found = sum(face >= enough for face in faces)
        verdict = "Botch" if botched else _successes(found) if found else "Failure"
        if self.announced:
            working = f"{self.size}d{sides} at difficulty {self.difficulty}"
            return Roll(rolled, found, working, verdict, found > 0, chance=self.odds())
        working = (
            f"{self.size}d{sides}, difficulty not announced. Chance: "
            f"{self.odds_at_each_difficulty()}"
        )
        counts = {at: sum(face >= at for face in faces) for at in self.pool.difficulties}
        if not botched:
            verdict = "Difficulty " + "; ".join(f"{at}: {_successes(counts[at])}" for at in counts)
        success = True if found else None if any(counts.values()) else False
        return Roll(rolled, found, working, verdict, success)


def _successes(found: int) -> str:
    return counted(found, "success", "successes") if found else "failure"
