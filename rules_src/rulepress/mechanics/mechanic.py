"""What every kind of mechanic offers. Forms, tables, charts and claims need nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rulepress.diagnostics import Diagnostic
from rulepress.mechanics.check import Check
from rulepress.mechanics.inputs import Input, score_input
from rulepress.mechanics.situation import NO_OPTIONS, Options, Situation, Switch
from rulepress.rules.bounds import NAME
from rulepress.rules.scores import ScoreRange
from rulepress.rules.sheet.fields import Definition
from rulepress.text.numbers import percent
from rulepress.views.table import Table, plain_table

Scale = Mapping[str, int]
"""The scores worth showing: each one's label, and the number that the mechanic gets for it."""


@dataclass(frozen=True)
class Examples:
    """Checks that show a mechanic's range, each with its label."""

    heading: str
    checks: dict[str, Check]


@dataclass(frozen=True)
class SideRoll:
    """Dice added to the score outside any check, with a button of their own in the form."""

    title: str
    dice: str
    result: str


@dataclass(frozen=True, kw_only=True)
class Mechanic(ABC):
    """A kind adds a `kind` literal, its own keys and `check`. All else has a default."""

    name: str = field(metadata=NAME)
    lookup: str | None = None
    """A lookup that turns the score into what the roll uses, such as a modifier."""
    scores: ScoreRange | None = None
    """The name and range of its score, where they are not an attribute's."""

    @abstractmethod
    def check(self, situation: Situation) -> Check: ...

    def inputs(self, scores: ScoreRange) -> tuple[Input, ...]:
        """The fields of its form. The one named "score" takes a character's attribute."""
        return (score_input(scores),)

    def switches(self) -> tuple[Switch, ...]:
        return ()

    def notations(self) -> dict[str, str | None]:
        """The keys that hold dice, for the reader of rules files to check."""
        return {}

    def faults(self) -> Iterator[Diagnostic]:
        """What is wrong with its keys, beyond their types and their dice."""
        yield from ()

    @property
    def score_name(self) -> str:
        return (self.scores or ScoreRange()).name

    @property
    def sums_score(self) -> bool:
        """Whether a point of score is worth exactly a point of bonus."""
        return False

    def with_score(self, dice: str, score: str) -> str:
        """Its dice and a score's key, for a list of what a book rolls."""
        return f"{dice}+{score}" if self.sums_score else f"{self.name}({score})"

    @property
    def ordinary_difficulty(self) -> str:
        return "no modifier"

    def ordinary(self, score: int) -> dict[str, int]:
        """The inputs of an ordinary task, where they differ from the form's defaults."""
        return {}

    def variants(self) -> dict[str, Options]:
        """Its lines in the comparison of mechanics."""
        return {self.name: NO_OPTIONS}

    def examples(self, scale: Scale) -> Examples:
        checks = {label: self.check(Situation(("score", score))) for label, score in scale.items()}
        return Examples(self.score_name, checks)

    def odds_table(self, scale: Scale) -> Table:
        return outcome_table(self.name, self.examples(scale))

    def further_tables(self) -> dict[str, Table]:
        """Tables that only this kind has, by name."""
        return {}

    def remarks(self) -> dict[str, str]:
        """Sentences about its odds that only this kind has, by name."""
        return {}

    def character_fields(self) -> Definition:
        """What every character has in a book that uses it."""
        return {}

    def side_roll(self) -> SideRoll | None:
        return None


def outcome_table(name: str, examples: Examples) -> Table:
    chances = {
        label: check.outcomes() | check.side_outcomes() for label, check in examples.checks.items()
    }
    outcomes = next(iter(chances.values()))
    table = plain_table(
        f"{name}: chance of each outcome",
        [examples.heading, *(outcome.name for outcome in outcomes)],
        ([label, *(percent(row[one]) for one in outcomes)] for label, row in chances.items()),
    )
    meanings = (f"{outcome.name}: {outcome.meaning}" for outcome in outcomes if outcome.meaning)
    return replace(table, notes=tuple(meanings))
