"""A small pool of dice, of which any one may reach the difficulty."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.dice.counting import successes
from rulepress.dice.roll import Die, Outcome, Roll, Term
from rulepress.dice.sources import DiceSource, unsummed_dice
from rulepress.errors import RulepressError
from rulepress.mechanics.check import PassOrFail
from rulepress.mechanics.inputs import Input
from rulepress.mechanics.mechanic import Examples, Mechanic, Scale
from rulepress.mechanics.situation import Situation
from rulepress.rules.bounds import FEW_DICE, NOT_NEGATIVE, POSITIVE, SMALL
from rulepress.rules.scores import ScoreRange
from rulepress.rules.sheet.fields import Definition, Note
from rulepress.text.numbers import chance_with_fraction, counted, listed, percent
from rulepress.views.table import Heading, Table, plain_table

NOT_ANNOUNCED = 0
BOTCH = Outcome("botch", "Botch", False)
PLAIN_FAILURE = Outcome("plain_failure", "Failure", False)
ONE_SUCCESS = Outcome("one_success", "One success", True)
EXTRA_SUCCESSES = Outcome("extra_successes", "More successes", True)
_UNKNOWN = Outcome("unknown", "It depends on the difficulty")


@dataclass(frozen=True, kw_only=True)
class Pool(Mechanic):
    """A pool in which any die at or above the difficulty succeeds and all ones is a botch."""

    kind: Literal["pool"]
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

    def check(self, situation: Situation) -> "PoolCheck":
        extra = situation.value(self._skilled) * self.skill_dice
        extra += situation.value(self._bonus) * self.bonus_dice
        difficulty = situation.value(self._difficulty)
        return PoolCheck(self, self.base_dice + extra, difficulty, situation.terms)

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        return self._difficulty, self._skilled, self._bonus

    def faults(self) -> Iterator[Diagnostic]:
        rising = [face for face in range(2, self.sides + 1) if face in self.difficulties]
        if list(self.difficulties) != rising:
            yield Diagnostic(
                "difficulties", f"List different numbers from 2 to {self.sides}, rising."
            )

    @property
    def ordinary_difficulty(self) -> str:
        return f"skilled, difficulty {self._difficulty.default}"

    def ordinary(self, score: int) -> dict[str, int]:
        return {"skilled": True, "bonus": score >= self.positive_bonus_from}

    def examples(self, scale: Scale) -> Examples:
        checks = (
            PoolCheck(self, size, difficulty)
            for difficulty in self.difficulties
            for size in self._sizes
        )
        return Examples(
            "Pool and difficulty", {f"{one.dice}\n{one.difficulty}": one for one in checks}
        )

    def odds_table(self, scale: Scale) -> Table:
        rows = []
        for size in self._sizes:
            checks = [PoolCheck(self, size, difficulty) for difficulty in self.difficulties]
            chances = (percent(check.odds()) for check in checks)
            rows.append([checks[0].dice, *chances, percent(checks[0].botch())])
        difficulties = (Heading(str(one), "Difficulty") for one in self.difficulties)
        headings: list[Heading | str] = ["Pool", *difficulties, BOTCH.name]
        return plain_table(f"{self.name}: chance of success", headings, rows)

    def further_tables(self) -> dict[str, Table]:
        most = max(self._sizes)
        rows = []
        for difficulty in self.difficulties:
            rows.append([f"Difficulty {difficulty}"])
            for size in self._sizes:
                check = PoolCheck(self, size, difficulty)
                rows.append([check.dice, *map(percent, check.by_successes()), *"–" * (most - size)])
        headings = [Heading(str(found), "Successes") for found in range(most + 1)]
        caption = f"{self.name}: chance of each number of successes"
        return {"successes": plain_table(caption, ["Pool", *headings], rows)}

    def character_fields(self) -> Definition:
        if self.background_words is None:
            return {}
        words, more = self.background_words, self.sentences_per_level
        return {"background": Note("note", "Background", words=words, sentences_per_level=more)}

    @property
    def _sizes(self) -> list[int]:
        extras = {0, self.skill_dice, self.bonus_dice, self.skill_dice + self.bonus_dice}
        return [self.base_dice + extra for extra in sorted(extras)]

    @property
    def _difficulty(self) -> Input:
        announced = [(difficulty, str(difficulty)) for difficulty in self.difficulties]
        middle = sorted(self.difficulties)[len(self.difficulties) // 2]
        choices = (*announced, (NOT_ANNOUNCED, "Not announced"))
        return Input("difficulty", "Difficulty", middle, 0, self.sides, choices)

    @property
    def _skilled(self) -> Input:
        return Input("skilled", "Skilled", False)

    @property
    def _bonus(self) -> Input:
        return Input("bonus", f"Bonus (score {self.positive_bonus_from} or more)", False)


@dataclass(frozen=True)
class PoolCheck(PassOrFail):
    pool: Pool
    size: int
    difficulty: int
    terms: tuple[Term, ...] = ()

    @property
    def dice(self) -> str:
        return f"{self.size}d{self.pool.sides}"

    @property
    def needs(self) -> str:
        return f"a {self.difficulty}+"

    @property
    def ignored(self) -> tuple[Term, ...]:
        return self.terms

    def by_successes(self) -> list[Fraction]:
        """The chance of exactly 0, 1, 2… successes."""
        if self.difficulty == NOT_ANNOUNCED:
            raise RulepressError(f"Give a difficulty: {listed(self.pool.difficulties, 'or')}.")
        misses = self.difficulty - 1
        ways = successes(self.size, self.pool.sides - misses, misses)
        return [Fraction(way, self.pool.sides**self.size) for way in ways]

    def botch(self) -> Fraction:
        return Fraction(1, self.pool.sides**self.size)

    def outcomes(self) -> dict[Outcome, Fraction]:
        none, one, *_ = self.by_successes()
        return {
            BOTCH: self.botch(),
            PLAIN_FAILURE: none - self.botch(),
            ONE_SUCCESS: one,
            EXTRA_SUCCESSES: 1 - none - one,
        }

    def in_full(self) -> str:
        if self.difficulty == NOT_ANNOUNCED:
            chance = listed(f"{percent(one.odds())} at {one.difficulty}" for one in self._each())
        else:
            chance = chance_with_fraction(self.odds())
        return f"Roll {self.dice}. Chance: {chance}. {BOTCH.name}: {percent(self.botch())}."

    def resolve(self, source: DiceSource) -> Roll:
        faces = unsummed_dice(source, self.size, self.pool.sides)
        if self.difficulty != NOT_ANNOUNCED:
            return self._read(faces)
        readings = tuple(one._read(faces) for one in self._each())
        # With the difficulty secret, only a die that meets the hardest is surely a success.
        easiest, hardest = readings[0], readings[-1]
        outcome = hardest.outcome if easiest.success == hardest.success else _UNKNOWN
        return replace(hardest, setting=None, outcome=outcome, chance=None, readings=readings)

    def _each(self) -> list["PoolCheck"]:
        return [replace(self, difficulty=difficulty) for difficulty in self.pool.difficulties]

    def _read(self, faces: list[int]) -> Roll:
        botched = max(faces) == 1
        found = sum(face >= self.difficulty for face in faces)
        if found:
            degree = ONE_SUCCESS if found == 1 else EXTRA_SUCCESSES
            outcome = replace(degree, name=counted(found, "success", "successes"))
        else:
            outcome = BOTCH if botched else PLAIN_FAILURE
        dice = tuple(
            Die(
                self.pool.sides,
                face,
                "botch" if botched else "success" if face >= self.difficulty else "",
            )
            for face in faces
        )
        return Roll(
            dice,
            found,
            notation=self.dice,
            ignored=self.ignored,
            setting=("difficulty", self.difficulty),
            outcome=outcome,
            chance=self.odds(),
            chance_of="success" if botched else "",
        )
