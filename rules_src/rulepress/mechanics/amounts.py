"""The odds of a roll against a target, by the whole amount that is added to its dice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.mechanics.ladder import CRITICAL_FAILURE, CRITICAL_SUCCESS
from rulepress.mechanics.threshold import Threshold
from rulepress.text.numbers import listed, number, percent, signed, typeset
from rulepress.views.table import Heading, Table, plain_table, thinned

_FEW_ROWS = 16
_TARGET_STEPS = range(-2, 11, 2)


def adding(check: Threshold, amount: int) -> Threshold:
    return replace(check, terms=(("", amount),))


def deciding(checks: Iterable[Threshold], *, to_the_top: bool = False) -> range:
    """The amounts at which the dice decide whether the target, or the best outcome, is met."""
    first, *_ = checks = list(checks)
    totals = [total for one in checks for total in Odds(parse(one.dice)).distribution]
    hardest = first.needed_for(first.ladder.rungs[-1]) if to_the_top else first.needed
    return range(first.needed - max(totals), hardest - min(totals) + 1)


def success_table(name: str, checks: Sequence[Threshold]) -> Table:
    """A column for each of `checks`, which are one roll on different dice."""
    rows = (
        [
            signed(amount),
            f"{number(checks[0].needed - amount)}+",
            *(percent(adding(check, amount).odds()) for check in checks),
        ]
        for amount in thinned(deciding(checks))
    )
    headings = ["Added", "Needs", *(typeset(check.dice) for check in checks)]
    return plain_table(f"{name}: chance of success", headings, rows)


def targets_table(name: str, check: Threshold) -> Table:
    """A column for each of several targets round the usual one."""
    checks = [replace(check, target=check.target + step) for step in _TARGET_STEPS]
    rows = (
        [signed(amount), *(percent(adding(one, amount).odds()) for one in checks)]
        for amount in thinned(range(-3, max(deciding([check]).stop, 3)))
    )
    headings = (Heading(number(one.target), check.target_name) for one in checks)
    return plain_table(f"{name}: chance of success", ["Added", *headings], rows)


def criticals_table(name: str, checks: Sequence[Threshold]) -> Table:
    criticals = (CRITICAL_FAILURE, CRITICAL_SUCCESS)
    columns = [(one, check) for one in criticals for check in checks if one in check.outcomes()]
    rows = (
        [
            signed(amount),
            *(percent(adding(check, amount).outcomes()[one]) for one, check in columns),
        ]
        for amount in thinned(deciding(checks, to_the_top=True), _FEW_ROWS)
    )
    headings = (Heading(typeset(check.dice), outcome.name) for outcome, check in columns)
    return plain_table(f"{name}: chance of a critical", ["Added", *headings], rows)


def swap_effect(own: Threshold, other: Threshold) -> str:
    """Where the other dice help and where they hurt."""

    def effect(amount: int) -> str:
        gain = adding(other, amount).odds() - adding(own, amount).odds()
        return "helps" if gain > 0 else "hurts" if gain < 0 else "changes nothing"

    runs = [(verb, list(amounts)) for verb, amounts in groupby(deciding([own, other]), effect)]
    # At the very top both sets of dice are certain, which is not worth a clause.
    if len(runs) > 1 and runs[-1][0] == "changes nothing":
        runs.pop()
    clauses = (
        f"{verb} from {number(first)} to {number(rest[-1])}"
        if rest
        else f"{verb} at {number(first)}"
        for verb, (first, *rest) in runs
    )
    return f"Sum the score, bonus and modifiers: {typeset(other.dice)} {listed(clauses)}."
