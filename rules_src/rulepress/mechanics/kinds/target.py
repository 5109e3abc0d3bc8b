"""Dice plus a score against a target."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulepress.diagnostics import Diagnostic
from rulepress.mechanics import amounts
from rulepress.mechanics.grading import Graded
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.ladder import Ladder, with_criticals
from rulepress.mechanics.mechanic import Examples, Mechanic, Scale, outcome_table
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation, Switch
from rulepress.mechanics.threshold import PLAIN, Threshold
from rulepress.rules.bounds import NAME, SMALL
from rulepress.rules.lookups import ROWS, in_order, row_faults, row_for, span
from rulepress.rules.scores import ScoreRange
from rulepress.text.numbers import signed, typeset
from rulepress.views.table import Table, thinned

CRITICALS = Switch("criticals", "Criticals", assumed=True)
_SWAP = "alternative_dice"
_LABEL = {"max_length": NAME["max_length"]}


@dataclass(frozen=True, kw_only=True)
class TargetRoll(Graded, Mechanic):
    """Dice + score + bonus + modifiers, against a target."""

    kind: Literal["target"]
    dice: str | None = None
    dice_by_score: dict[str, str] | None = field(default=None, metadata=ROWS)
    """In place of `dice`: the score is not added, and chooses the dice."""
    add_score: bool = True
    """False for a roll that takes no attribute."""
    target: int | None = field(default=None, metadata=SMALL)
    """The total to meet. It may be left out if the outcomes give theirs with `from`."""
    ask: str | None = field(default=None, metadata=NAME)
    """What the target is called, where the reader types it. It starts at `target`."""
    must_beat: bool = False
    """Whether a total equal to the target fails."""
    alternative_dice: str | None = None
    """Dice that the referee may swap in."""
    critical_success: int | None = field(default=None, metadata=SMALL)
    """With criticals on, this total or more is a critical success."""
    critical_failure: int | None = field(default=None, metadata=SMALL)
    """With criticals on, this total or less is a critical failure."""
    ordinary_bonus: int = field(default=0, metadata=SMALL)
    """The class bonus that the form starts with, and that mechanics are compared at."""
    ordinary_modifier: int = field(default=0, metadata=SMALL)
    """The task modifier that the form starts with, and that mechanics are compared at."""

    bonus_name: str = field(default="Class bonus", metadata=_LABEL)
    """The form's label for the bonus. An empty one leaves the field out."""
    modifier_name: str = field(default="Task modifier", metadata=_LABEL)
    """The form's label for the modifier. An empty one leaves the field out."""

    def check(self, situation: Situation) -> Threshold:
        return self.graded(self._plain(situation), situation)

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        terms = {
            "bonus": (self.bonus_name, self.ordinary_bonus),
            "modifier": (self.modifier_name, self.ordinary_modifier),
        }
        found = [
            Input(name, label, start, term=label.lower().removesuffix(" modifier"))
            for name, (label, start) in terms.items()
            if label
        ]
        if self.dice_by_score:
            choices = tuple((score, label) for label, score in self._listed_scores.items())
            lowest, middle, highest = (choices[at][0] for at in (0, len(choices) // 2, -1))
            found.insert(0, Input("score", scores.name, middle, lowest, highest, choices))
        elif self.add_score:
            found.insert(0, score_input(scores))
        return (*found, self._target) if self.ask else tuple(found)

    def switches(self) -> tuple[Switch, ...]:
        found = list(super().switches())
        if self.alternative_dice:
            found.append(Switch(_SWAP, f"Use {typeset(self.alternative_dice)}"))
        if self._criticals:
            found.append(CRITICALS)
        return tuple(found)

    def notations(self) -> dict[str, str | None]:
        by_score = {f"dice_by_score.{key}": one for key, one in (self.dice_by_score or {}).items()}
        return {"dice": self.dice, "alternative_dice": self.alternative_dice, **by_score}

    def faults(self) -> Iterator[Diagnostic]:
        faults = [*self._key_faults(), *row_faults("dice_by_score", self.dice_by_score or {})]
        yield from faults
        if faults:
            return
        dice = [notation for notation in self.notations().values() if notation]
        yield from self.grade_faults(self._plain(Situation()), dice)
        enough = self._target.default + self.must_beat
        if self.critical_success is not None and self.critical_success < enough:
            yield Diagnostic("critical_success", "That total would fail.", f"Use {enough} or more.")
        if self.critical_failure is not None and self.critical_failure >= enough:
            yield Diagnostic(
                "critical_failure", "That total would succeed.", f"Use {enough - 1} or less."
            )

    @property
    def sums_score(self) -> bool:
        return self.add_score and not self.dice_by_score

    @property
    def ordinary_difficulty(self) -> str:
        target = f", {self.ask} {self.target}" if self.ask else ""
        return f"bonus {signed(self.ordinary_bonus)}, task {signed(self.ordinary_modifier)}{target}"

    def variants(self) -> dict[str, Options]:
        found = {self.name: NO_OPTIONS}
        if self.alternative_dice:
            name = f"{self.name} on {typeset(self.alternative_dice)}"
            found[name] = Options(switches=frozenset([_SWAP]))
        return found

    def examples(self, scale: Scale) -> Examples:
        if self.dice_by_score:
            return super().examples(self._listed_scores)
        check = self.check(Situation())
        added = thinned(amounts.deciding([check], to_the_top=True))
        return Examples("Added", {signed(one): amounts.adding(check, one) for one in added})

    def odds_table(self, scale: Scale) -> Table:
        if self.dice_by_score or len(self.outcomes) > (2 if self.ask else 0):
            against = f" against {self.ask} {self.target}" if self.ask else ""
            return outcome_table(self.name + against, self.examples(scale))
        if self.ask:
            return amounts.targets_table(self.name, self.check(Situation()))
        return amounts.success_table(self.name, self._on_each_dice())

    def further_tables(self) -> dict[str, Table]:
        if not self._criticals:
            return {}
        return {"criticals": amounts.criticals_table(self.name, self._on_each_dice(CRITICALS.name))}

    def remarks(self) -> dict[str, str]:
        if not self.alternative_dice:
            return {}
        return {"swap_effect": amounts.swap_effect(*self._on_each_dice())}

    @property
    def _target(self) -> Input:
        totals = (grade.from_ for grade in self.outcomes if grade.from_ is not None)
        start = next(totals, 0) if self.target is None else self.target
        return Input("target", self.ask or "", start, SMALL["ge"], SMALL["le"], asked=True)

    @property
    def _listed_scores(self) -> dict[str, int]:
        rows = self.dice_by_score or {}
        return {key: max(span(key).start, SMALL["ge"]) for key in in_order(rows)}

    @property
    def _criticals(self) -> Ladder | None:
        if self.critical_failure is None and self.critical_success is None:
            return None
        return with_criticals(self.critical_failure, self.critical_success)

    def _plain(self, situation: Situation) -> Threshold:
        dice = self.dice or row_for(self.dice_by_score or {}, situation.score_value)
        swapped = self.alternative_dice if _SWAP in situation.options.switches else None
        criticals = self._criticals if situation.is_on(CRITICALS) else None
        return Threshold(
            swapped or dice,
            situation.value(self._target),
            situation.score_and_terms if self.sums_score else situation.terms,
            must_beat=self.must_beat,
            target_name=self.ask or "",
            ladder=criticals or PLAIN,
        )

    def _on_each_dice(self, *switches: str) -> list[Threshold]:
        """The roll on its own dice and, if it has them, on the alternative dice."""
        chosen = (options.switches.union(switches) for options in self.variants().values())
        return [self.check(Situation(options=Options(switches=one))) for one in chosen]

    def _key_faults(self) -> Iterator[Diagnostic]:
        if (self.dice is None) == (self.dice_by_score is None):
            yield Diagnostic("dice", 'Give either dice, such as dice = "2d6", or dice_by_score.')
        by_total = [grade for grade in self.outcomes if grade.natural == ()][1:]
        fixed = [grade for grade in by_total if grade.from_ is not None]
        if self.target is None and (self.ask or not fixed or fixed != by_total):
            yield Diagnostic("target", "This key is missing.", "Add target = ….")
        if self.must_beat and fixed and fixed == by_total:
            yield Diagnostic(
                "must_beat", "Each outcome begins at its from, so this does nothing.", "Remove it."
            )
        if self.lookup and not (self.add_score or self.dice_by_score):
            yield Diagnostic(
                "lookup", "With add_score = false there is no score to look up.", "Remove one."
            )
        if self.ask and fixed:
            yield Diagnostic(
                "outcomes", "With ask, the target moves.", "Say where outcomes begin with by."
            )
        if self._criticals and (self.outcomes or self.ask or self.dice_by_score):
            key = "critical_failure" if self.critical_success is None else "critical_success"
            yield Diagnostic(
                key, "With outcomes, ask or dice_by_score, list criticals among the outcomes."
            )
        if self.alternative_dice and (self.natural_keys or self.dice_by_score):
            yield Diagnostic(
                "alternative_dice", "Other dice would change what a roll means.", "Remove them."
            )
