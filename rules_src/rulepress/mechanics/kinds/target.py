"""Dice plus a score against a target."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.errors import Fault
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.mechanic import Mechanic, Scale
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation, Switch
from rulepress.mechanics.threshold import CRITICAL_FAILURE, CRITICAL_SUCCESS, Threshold
from rulepress.rules.bounds import SMALL
from rulepress.rules.scores import Scores
from rulepress.text.numbers import listed, number, percent, signed, typeset
from rulepress.views.table import Heading, Table, plain_table, thinned

CRITICALS = Switch("criticals", "Criticals")
_SWAP = "alternative_dice"
_MOST_CRITICAL_ROWS = 16


@dataclass(frozen=True, kw_only=True)
class TargetRoll(Mechanic):
    """Dice + score + bonus + modifiers, against a target."""

    kind: Literal["target"]
    dice: str
    target: int = field(metadata=SMALL)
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

    def check(self, situation: Situation) -> Threshold:
        swapped = self.alternative_dice if _SWAP in situation.options.switches else None
        criticals = situation.is_on(CRITICALS)
        return Threshold(
            swapped or self.dice,
            self.target,
            situation.score_and_terms,
            must_beat=self.must_beat,
            critical_success=self.critical_success if criticals else None,
            critical_failure=self.critical_failure if criticals else None,
        )

    def inputs(self, scores: Scores) -> tuple[Input, ...]:
        return (
            score_input(scores),
            Input("bonus", "Class bonus", self.ordinary_bonus, term="class bonus"),
            Input("modifier", "Task modifier", self.ordinary_modifier, term="task"),
        )

    def switches(self) -> tuple[Switch, ...]:
        found = []
        if self.alternative_dice:
            found.append(Switch(_SWAP, f"Use {typeset(self.alternative_dice)}"))
        if self._has_criticals:
            found.append(CRITICALS)
        return tuple(found)

    def notations(self) -> dict[str, str | None]:
        return {"dice": self.dice, "alternative_dice": self.alternative_dice}

    def faults(self) -> Iterator[Fault]:
        enough = self.target + self.must_beat
        if self.critical_success is not None and self.critical_success < enough:
            yield "critical_success", f"That total would fail. Use {enough} or more."
        if self.critical_failure is not None and self.critical_failure >= enough:
            yield "critical_failure", f"That total would succeed. Use {enough - 1} or less."

    @property
    def sums_score(self) -> bool:
        return True

    @property
    def ordinary_difficulty(self) -> str:
        return f"bonus {signed(self.ordinary_bonus)}, task {signed(self.ordinary_modifier)}"

    def variants(self) -> dict[str, Options]:
        found = {self.name: NO_OPTIONS}
        if self.alternative_dice:
            name = f"{self.name} on {typeset(self.alternative_dice)}"
            found[name] = Options(switches=frozenset([_SWAP]))
        return found

    def odds_table(self, scale: Scale) -> Table:
        rows = []
        for amount in thinned(self._amounts()):
            checks = self._on_each_dice(amount)
            chances = (percent(check.odds()) for check in checks)
            rows.append([signed(amount), f"{number(checks[0].needed)}+", *chances])
        headings = ["Added", "Needs", *(typeset(check.dice) for check in self._on_each_dice(0))]
        return plain_table(f"{self.name}: chance of success", headings, rows)

    def further_tables(self) -> dict[str, Table]:
        return {"criticals": self._criticals_table()} if self._has_criticals else {}

    def remarks(self) -> dict[str, str]:
        return {"swap_effect": self._swap_effect()} if self.alternative_dice else {}

    @property
    def _has_criticals(self) -> bool:
        return self.critical_success is not None or self.critical_failure is not None

    def _on_each_dice(self, amount: int) -> list[Threshold]:
        """The roll on its own dice and, if it has them, on the alternative dice."""
        chosen = (one.switches | {CRITICALS.name} for one in self.variants().values())
        return [
            self.check(Situation(given_terms=(("", amount),), options=Options(switches=switches)))
            for switches in chosen
        ]

    def _amounts(self) -> range:
        """The amounts added at which the dice decide the matter."""
        checks = self._on_each_dice(0)
        totals = [total for one in checks for total in Odds(parse(one.dice)).distribution]
        return range(checks[0].needed - max(totals), checks[0].needed - min(totals) + 1)

    def _criticals_table(self) -> Table:
        plain = self._on_each_dice(0)
        outcomes = [
            one for one in (CRITICAL_FAILURE, CRITICAL_SUCCESS) if one in plain[0].outcomes()
        ]
        span = self._amounts()
        reach = range(span.start, span.stop + (self.critical_success or self.target) - self.target)
        rows = []
        for amount in thinned(reach, _MOST_CRITICAL_ROWS):
            checks = self._on_each_dice(amount)
            chances = (percent(check.outcomes()[one]) for one in outcomes for check in checks)
            rows.append([signed(amount), *chances])
        headings = [Heading(typeset(check.dice), one.name) for one in outcomes for check in plain]
        return plain_table(f"{self.name}: chance of a critical", ["Added", *headings], rows)

    def _swap_effect(self) -> str:
        def effect(amount: int) -> str:
            own, other = (check.odds() for check in self._on_each_dice(amount))
            return "helps" if other > own else "hurts" if other < own else "changes nothing"

        runs = [(verb, list(amounts)) for verb, amounts in groupby(self._amounts(), effect)]
        # At the very top both sets of dice are certain, which is not worth a clause.
        if len(runs) > 1 and runs[-1][0] == "changes nothing":
            runs.pop()
        clauses = (
            f"{verb} from {number(first)} to {number(rest[-1])}"
            if rest
            else f"{verb} at {number(first)}"
            for verb, (first, *rest) in runs
        )
        dice = typeset(self.alternative_dice or "")
        return f"Sum the score, bonus and modifiers: {dice} {listed(clauses)}."
