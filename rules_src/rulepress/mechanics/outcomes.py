"""Outcomes in an author's own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulepress.diagnostics import Diagnostic
from rulepress.dice.roll import Outcome
from rulepress.errors import excerpt
from rulepress.rules.bounds import NAME

MOST_OUTCOMES = 12
_PLAINLY = {
    **dict.fromkeys(("miss", "fail", "failure", "fumble", "botch", "critical_failure"), False),
    **dict.fromkeys(
        ("hit", "success", "succeed", "pass", "critical_hit", "critical_success"), True
    ),
}
OUTCOMES = {"min_length": 2, "max_length": MOST_OUTCOMES}


@dataclass(frozen=True, kw_only=True)
class Named:
    name: str = field(metadata=NAME)
    text: str = field(default="", metadata={"max_length": 1_000})
    """What it means, shown with the result."""
    success: bool | None = None
    """Whether it counts as a success, where its place in the list would say otherwise."""

    def outcome(self, *, success: bool) -> Outcome:
        stated = success if self.success is None else self.success
        return Outcome(outcome_key(self.name), self.name, stated, self.text)


def outcome_key(name: str) -> str:
    """Pages and claims may write "Strong hit" or "strong_hit"."""
    return "_".join(name.casefold().split())


def worst_first(named: Sequence[Named]) -> list[Outcome]:
    """The first is a failure and the rest are successes, unless they say otherwise."""
    return [one.outcome(success=position > 0) for position, one in enumerate(named)]


def name_faults(named: Sequence[Named]) -> Iterator[Diagnostic]:
    keys = [outcome_key(one.name) for one in named]
    for position, one in enumerate(named):
        if keys[position] in keys[:position]:
            what = f"Two outcomes are called {excerpt(one.name)}."
            yield Diagnostic(f"outcomes[{position + 1}].name", what, "Rename one.")


def order_faults(named: Sequence[Named], outcomes: Sequence[Outcome]) -> Iterator[Diagnostic]:
    """A list written from the best to the worst would turn every result round."""
    for position, (one, outcome) in enumerate(zip(named, outcomes, strict=True), 1):
        if one.success is None and _PLAINLY.get(outcome.key, outcome.success) != outcome.success:
            yield misplaced(position, outcome)
            return


def misplaced(position: int, outcome: Outcome) -> Diagnostic:
    counts_as, stated = ("success", "true") if outcome.success else ("failure", "false")
    return Diagnostic(
        f"outcomes[{position}]",
        f"In this place {excerpt(outcome.name)} is a {counts_as}.",
        f"List the outcomes from the worst to the best, or add success = {stated}.",
    )
