"""Dice plus a score, against each of several other dice."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.dice.counting import successes
from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.dice.roll import Die, Outcome, Roll, Term, added, summed
from rulepress.dice.rolling import roll_expression
from rulepress.dice.sources import DiceSource, unsummed_dice
from rulepress.mechanics.check import Check, named_result
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.mechanic import Mechanic
from rulepress.mechanics.outcomes import (
    OUTCOMES,
    Named,
    name_faults,
    order_faults,
    outcome_key,
    worst_first,
)
from rulepress.mechanics.situation import Situation
from rulepress.rules.bounds import NAME, SMALL
from rulepress.rules.scores import ScoreRange
from rulepress.text.numbers import number, signed, typeset


@dataclass(frozen=True, kw_only=True)
class Challenge(Mechanic):
    """Dice + score + modifiers must beat challenge dice; the outcome is how many it beats."""

    kind: Literal["challenge"]
    dice: str
    at_most: int | None = field(default=None, metadata=SMALL)
    """The highest total that counts."""
    challenge_dice: int = field(default=2, metadata={"ge": 1, "le": 10})
    challenge_sides: int = field(metadata={"ge": 2, "le": 100})
    outcomes: tuple[Named, ...] = field(metadata=OUTCOMES)
    """For beating none of the challenge dice, one of them, and so on."""
    match: str | None = field(default=None, metadata=NAME)
    """What it is called when the challenge dice are all alike."""

    def check(self, situation: Situation) -> "ChallengeCheck":
        return ChallengeCheck(self, situation.score_and_terms)

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        return score_input(scores), Input("bonus", "Bonus", 0, term="bonus")

    def notations(self) -> dict[str, str | None]:
        return {"dice": self.dice}

    def faults(self) -> Iterator[Diagnostic]:
        yield from name_faults(self.outcomes)
        yield from order_faults(self.outcomes, worst_first(self.outcomes))
        if len(self.outcomes) != (count := self.challenge_dice) + 1:
            yield Diagnostic(
                "outcomes", f"List {count + 1} outcomes: for beating from none to all {count}."
            )
        if self.match and self.challenge_dice == 1:
            yield Diagnostic(
                "match", "One die cannot match.", "Remove this, or raise challenge_dice."
            )

    @property
    def sums_score(self) -> bool:
        return True


@dataclass(frozen=True)
class ChallengeCheck(Check):
    rule: Challenge
    terms: tuple[Term, ...]

    @property
    def dice(self) -> str:
        return self.rule.dice

    @property
    def needs_in_full(self) -> str:
        rule = self.rule
        limit = "" if rule.at_most is None else f" (at most {number(rule.at_most)} in all)"
        challenge = f"{rule.challenge_dice}d{rule.challenge_sides}"
        return f"{signed(added(self.terms))}{limit} against {challenge}"

    def outcomes(self) -> dict[Outcome, Fraction]:
        count, sides = self.rule.challenge_dice, self.rule.challenge_sides
        # A total past the highest face beats every die, so exploding dice can stop there.
        rolls = Odds(parse(self.dice)).up_to(max(1, sides + 1 - added(self.terms)))
        ways = [0] * (count + 1)
        for rolled, rolled_ways in rolls.counts.items():
            lower_faces = min(max(self._total(rolled) - 1, 0), sides)
            for beaten, way in enumerate(successes(count, lower_faces, sides - lower_faces)):
                ways[beaten] += rolled_ways * way
        chances = (Fraction(way, rolls.denominator * sides**count) for way in ways)
        return dict(zip(worst_first(self.rule.outcomes), chances, strict=True))

    def side_outcomes(self) -> dict[Outcome, Fraction]:
        rule = self.rule
        if rule.match is None:
            return {}
        chance = Fraction(1, rule.challenge_sides ** (rule.challenge_dice - 1))
        return {Outcome(outcome_key(rule.match), rule.match): chance}

    def in_full(self) -> str:
        challenge = f"{self.rule.challenge_dice}d{self.rule.challenge_sides}"
        return f"Roll {typeset(self.dice)} against {challenge}. {self.each_chance()}"

    def resolve(self, source: DiceSource) -> Roll:
        rule = self.rule
        own = roll_expression(parse(self.dice), source)
        faces = unsummed_dice(source, rule.challenge_dice, rule.challenge_sides)
        total = self._total(own.total)
        challenge = (
            Die(rule.challenge_sides, face, "success" if total > face else "") for face in faces
        )
        roll = replace(
            summed(self.dice, (*own.dice, *challenge), own.total, self.terms),
            total=total,
            against=tuple(faces),
            also=tuple(self.side_outcomes()) if len(set(faces)) == 1 else (),
        )
        beaten = sum(total > face for face in faces)
        return named_result(self, roll, worst_first(rule.outcomes)[beaten])

    def _total(self, rolled: int) -> int:
        total = rolled + added(self.terms)
        return total if self.rule.at_most is None else min(total, self.rule.at_most)
