"""The keys that every roll against a number shares: outcomes, natural rolls and advantage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rulepress.diagnostics import Diagnostic
from rulepress.dice.exact import Odds, chance_of
from rulepress.dice.expression import Condition, Node, parts_of
from rulepress.dice.notation import parse
from rulepress.mechanics.ladder import Ladder, Rung
from rulepress.mechanics.outcomes import MOST_OUTCOMES, Named, misplaced, name_faults, order_faults
from rulepress.mechanics.situation import ADVANTAGE, DISADVANTAGE, Situation, Switch
from rulepress.mechanics.threshold import Threshold
from rulepress.rules.bounds import POSITIVE, SMALL

Rolls = int | tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class Grade(Named):
    """One outcome. With none of the keys below, it begins at the target."""

    from_: int | None = field(default=None, metadata=SMALL)
    """The lowest total that gives it."""
    by: int | None = field(default=None, metadata=SMALL)
    """How far past the target it begins; negative for short of it."""
    divided_by: int | None = field(default=None, metadata=POSITIVE)
    """When rolling under: 2 for half the target, rounded down."""
    natural: Rolls = ()
    """It comes only when the dice alone show this, and then whatever the total."""

    @property
    def bounds(self) -> list[str]:
        keys = {"from": self.from_, "by": self.by, "divided_by": self.divided_by}
        keys["natural"] = len(_each(self.natural)) or None
        return [key for key, value in keys.items() if value is not None]


@dataclass(frozen=True, kw_only=True)
class Graded:
    outcomes: tuple[Grade, ...] = field(default=(), metadata={"max_length": MOST_OUTCOMES})
    """In place of success and failure: from missing the number to beating it by most."""
    natural_success: Rolls = ()
    """A roll of the dice alone that always succeeds."""
    natural_failure: Rolls = ()
    """A roll of the dice alone that always fails."""
    advantage: bool = False
    """Whether a reader may roll twice and take the better, or the worse."""

    @property
    def is_graded(self) -> bool:
        return bool(self.outcomes or self.advantage or self.natural_keys)

    def switches(self) -> tuple[Switch, ...]:
        return (ADVANTAGE, DISADVANTAGE) if self.advantage else ()

    def graded(self, plain: Threshold, situation: Situation) -> Threshold:
        """A plain roll against a number, with these keys applied."""
        if not self.is_graded:
            return plain
        ladder = replace(
            self._ladder(plain.target) if self.outcomes else plain.ladder,
            always_succeeds=_each(self.natural_success),
            always_fails=_each(self.natural_failure),
        )
        edge = situation.options.advantage * self.advantage
        direction = -1 if ladder.is_bad_news else 1
        terms = tuple((label, direction * value) for label, value in plain.terms)
        return replace(plain, terms=terms, ladder=ladder, advantage=direction * edge)

    def grade_faults(self, plain: Threshold, dice: Iterable[str]) -> Iterator[Diagnostic]:
        """`plain` is a typical roll of this rule, and `dice` all that it may be made on."""
        yield from self._natural_faults(list(dice))
        if not self.outcomes:
            return
        faults = [*name_faults(self.outcomes), *self._bound_faults(under=plain.under)]
        yield from faults
        if faults:
            return
        check = replace(plain, ladder=self._ladder(plain.target))
        yield from order_faults(self.outcomes, check.ladder.outcomes)
        yield from self._misplaced_naturals(check)
        for easier, harder in pairwise(check.ladder.rungs):
            if check.meets(check.needed_for(easier), harder):
                yield Diagnostic(
                    "outcomes",
                    f"“{harder.outcome.name}” must be harder to reach than "
                    f"“{easier.outcome.name}”.",
                    "List the outcomes from the worst to the best, and "
                    f"say where each begins with {'divided_by' if plain.under else 'from'} or by.",
                )

    @property
    def natural_keys(self) -> dict[str, tuple[int, ...]]:
        rolls = {"natural_success": self.natural_success, "natural_failure": self.natural_failure}
        for position, grade in enumerate(self.outcomes, 1):
            rolls[f"outcomes[{position}].natural"] = grade.natural
        return {key: _each(value) for key, value in rolls.items() if value != ()}

    def _ladder(self, target: int) -> Ladder:
        outcomes, naturals = [], []
        rungs: list[Rung] = []
        succeeds = False
        for grade in self.outcomes:
            if rungs and grade.natural == ():
                succeeds = (grade.by or 0) >= 0 and (grade.from_ is None or grade.from_ >= target)
            outcomes.append(outcome := grade.outcome(success=succeeds))
            naturals += [(rolled, outcome) for rolled in _each(grade.natural)]
            if grade.natural == ():
                rungs.append(Rung(outcome, grade.from_, grade.by or 0, grade.divided_by or 1))
        lowest, *higher = rungs
        return Ladder(tuple(outcomes), lowest.outcome, tuple(higher), tuple(naturals), named=True)

    def _bound_faults(self, *, under: bool) -> Iterator[Diagnostic]:
        by_total = [grade for grade in self.outcomes if grade.natural == ()]
        if len(by_total) < 2:
            yield Diagnostic(
                "outcomes", "List at least two outcomes that do not need a natural roll."
            )
        unfit, fit = ("from", "divided_by") if under else ("divided_by", "from")
        for position, grade in enumerate(self.outcomes, 1):
            key = f"outcomes[{position}]"
            if len(grade.bounds) > 1:
                yield Diagnostic(key, f"Give only one of {' and '.join(grade.bounds)}.")
            elif grade.bounds and by_total and grade is by_total[0]:
                fix = f"Put the worst first, with no {grade.bounds[0]}."
                yield Diagnostic(key, "The first outcome takes whatever reaches no other.", fix)
            elif unfit in grade.bounds:
                yield Diagnostic(
                    f"{key}.{unfit}", f"This kind of roll has no {unfit}.", f"Use {fit} or by."
                )

    def _misplaced_naturals(self, check: Threshold) -> Iterator[Diagnostic]:
        """A natural outcome succeeds or fails by its place, which its roll must bear out."""
        pairs = zip(self.outcomes, check.ladder.outcomes, strict=True)
        for position, (grade, outcome) in enumerate(pairs, 1):
            if grade.success is None and (rolls := _each(grade.natural)):
                is_good = (rolls[0] > Odds(parse(check.dice)).mean) != check.under
                if is_good != outcome.success:
                    yield misplaced(position, outcome)

    def _natural_faults(self, dice: list[str]) -> Iterator[Diagnostic]:
        if self.natural_keys and any(_has_number(parse(one).root) for one in dice):
            fix = "Move the number in dice into a bonus."
            yield Diagnostic(
                next(iter(self.natural_keys)), "A natural roll is the dice alone.", fix
            )
            return
        seen: dict[int, str] = {}
        for key, rolls in self.natural_keys.items():
            for rolled in rolls:
                if rolled in seen:
                    yield Diagnostic(
                        key, f"{seen[rolled]} has {rolled} too.", "Keep it in one of them."
                    )
                elif not any(chance_of(parse(one).root, Condition(rolled, rolled)) for one in dice):
                    yield Diagnostic(
                        key, f"{dice[0]} cannot roll {rolled}.", "Give what the dice alone show."
                    )
                seen[rolled] = key


def _has_number(node: Node) -> bool:
    return isinstance(node, int) or any(map(_has_number, parts_of(node)))


def _each(rolls: Rolls) -> tuple[int, ...]:
    return (rolls,) if isinstance(rolls, int) else rolls
