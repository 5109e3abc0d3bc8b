"""As many dice as the score, read by their faces rather than their sum."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.dice.counting import successes
from rulepress.dice.roll import Die, Outcome, Roll, Term, added
from rulepress.dice.sources import DiceSource, unsummed_dice
from rulepress.mechanics.check import Check, named_result
from rulepress.mechanics.inputs import Input
from rulepress.mechanics.mechanic import Examples, Mechanic, Scale
from rulepress.mechanics.outcomes import OUTCOMES, Named, name_faults, order_faults, worst_first
from rulepress.mechanics.situation import Situation
from rulepress.rules.bounds import FEW_DICE, POSITIVE
from rulepress.rules.scores import ScoreRange

MOST_DICE = 100
_LISTED_SIZES = range(9)


@dataclass(frozen=True, kw_only=True)
class Showing(Named):
    """An outcome that comes when enough dice show enough. The first needs nothing."""

    face: int | None = field(default=None, metadata=POSITIVE)
    """The face that a die must show or beat."""
    count: int = field(default=1, metadata={"ge": 1, "le": MOST_DICE})
    """How many dice must."""


@dataclass(frozen=True, kw_only=True)
class Handful(Mechanic):
    """A die for each point of score, bonus and modifier; the best outcome that they show counts."""

    kind: Literal["handful"]
    sides: int = field(default=6, metadata={"ge": 2, "le": 100})
    outcomes: tuple[Showing, ...] = field(metadata=OUTCOMES)
    """From the worst to the best."""
    with_no_dice: int = field(default=0, metadata=FEW_DICE)
    """With no dice to roll, roll this many and read only the lowest."""

    def check(self, situation: Situation) -> "HandfulCheck":
        return HandfulCheck(self, situation.score_and_terms)

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        label = self.scores.name if self.scores else "Dice"
        return (Input("score", label, min(2, scores.highest), 0, MOST_DICE),)

    def faults(self) -> Iterator[Diagnostic]:
        yield from name_faults(self.outcomes)
        yield from order_faults(self.outcomes, worst_first(self.outcomes))
        first, *rest = self.outcomes
        if first.face is not None:
            yield Diagnostic(
                "outcomes[1].face",
                "The first outcome takes whatever reaches no other.",
                "Remove it.",
            )
        for position, one in enumerate(rest, 2):
            if one.face is None or one.face > self.sides:
                yield Diagnostic(
                    f"outcomes[{position}].face", f"Give a face from 1 to {self.sides}."
                )
                return
        for easier, harder in pairwise(rest):
            gains = (harder.face or 0) - (easier.face or 0), harder.count - easier.count
            if min(gains) < 0 or not any(gains):
                advice = f"Raise the face or the count of “{harder.name}”, and lower neither."
                yield Diagnostic(
                    "outcomes", "Each outcome must ask more than the one before.", advice
                )

    @property
    def sums_score(self) -> bool:
        return True

    def examples(self, scale: Scale) -> Examples:
        sizes = self.scores.every if self.scores else _LISTED_SIZES
        return Examples("Dice", {str(size): HandfulCheck(self, (("", size),)) for size in sizes})


@dataclass(frozen=True)
class HandfulCheck(Check):
    rule: Handful
    terms: tuple[Term, ...]

    @property
    def size(self) -> int:
        return min(max(added(self.terms), 0), MOST_DICE)

    @property
    def dice(self) -> str:
        if self.size:
            return f"{self.size}d{self.rule.sides}"
        return f"{self.rule.with_no_dice}d{self.rule.sides}kl1" if self.rule.with_no_dice else ""

    @property
    def needs_in_full(self) -> str:
        return ", ".join(
            f"{one.name} {one.face}+" + (f" on {one.count} dice" if one.count > 1 else "")
            for one in reversed(self.rule.outcomes[1:])
        )

    def outcomes(self) -> dict[Outcome, Fraction]:
        reach = [Fraction(1), *map(self._reaches, self.rule.outcomes[1:]), Fraction(0)]
        chances = (easier - harder for easier, harder in pairwise(reach))
        return dict(zip(worst_first(self.rule.outcomes), chances, strict=True))

    def resolve(self, source: DiceSource) -> Roll:
        rule = self.rule
        faces = (
            unsummed_dice(source, self.size or rule.with_no_dice, rule.sides) if self.dice else []
        )
        dropped = [] if self.size else sorted(range(len(faces)), key=faces.__getitem__)[1:]
        kept = [face for position, face in enumerate(faces) if position not in dropped]
        reached = sum(
            sum(face >= (one.face or 0) for face in kept) >= one.count for one in rule.outcomes[1:]
        )
        enough = rule.outcomes[reached or 1].face or 0
        dice = tuple(
            Die(
                rule.sides,
                face,
                "dropped" if at in dropped else "success" if face >= enough else "",
            )
            for at, face in enumerate(faces)
        )
        roll = Roll(dice, max(kept, default=0), notation=self.dice, terms=self.terms)
        return named_result(self, roll, worst_first(rule.outcomes)[reached])

    def _reaches(self, wanted: Showing) -> Fraction:
        sides, misses = self.rule.sides, (wanted.face or 1) - 1
        if self.size:
            ways = successes(self.size, sides - misses, misses)
            return Fraction(sum(ways[wanted.count :]), sides**self.size)
        if not self.rule.with_no_dice or wanted.count > 1:
            return Fraction(0)
        return Fraction(sides - misses, sides) ** self.rule.with_no_dice
