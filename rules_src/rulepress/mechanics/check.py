"""One attempt under a rule: its odds beforehand, and its result."""

from abc import ABC, abstractmethod
from dataclasses import replace
from fractions import Fraction

from rulepress.dice.roll import Outcome, Roll, Term
from rulepress.dice.sources import DiceSource
from rulepress.errors import find
from rulepress.mechanics.outcomes import outcome_key
from rulepress.text.numbers import chance_in_words, chance_with_fraction, percent, typeset

NO_NUMBER = "–"


class Check(ABC):
    """A kind gives `dice`, `outcomes` and `resolve`; the rest follows from those."""

    @property
    @abstractmethod
    def dice(self) -> str:
        """What is rolled, as notation."""

    @abstractmethod
    def outcomes(self) -> dict[Outcome, Fraction]:
        """Every way that the roll can turn out, worst first. The chances sum to 1."""

    @abstractmethod
    def resolve(self, source: DiceSource) -> Roll: ...

    @property
    def needs(self) -> str:
        """The least that the dice must show, where numbers say so."""
        return NO_NUMBER

    @property
    def needs_in_full(self) -> str:
        """How to read the dice from paper, where no roller does it."""
        return self.needs

    @property
    def ignored(self) -> tuple[Term, ...]:
        """The terms that were offered and do not count."""
        return ()

    def side_outcomes(self) -> dict[Outcome, Fraction]:
        """What can happen as well as one of the outcomes."""
        return {}

    def odds(self) -> Fraction:
        """The chance of success, of whatever degree."""
        chances = (chance for outcome, chance in self.outcomes().items() if outcome.success)
        return sum(chances, Fraction(0))

    def chances(self) -> dict[str, Fraction]:
        """Every chance that a page or a claim can ask for, by key."""
        found = {"success": self.odds(), "failure": 1 - self.odds()}
        remaining = Fraction(1)
        for outcome, chance in self.outcomes().items():
            found |= {outcome.key: chance, f"{outcome.key}_or_better": remaining}
            remaining -= chance
        return found | {outcome.key: chance for outcome, chance in self.side_outcomes().items()}

    def chance(self, outcome: str | None) -> Fraction:
        """Of one outcome or, with none named, of any success."""
        chances = self.chances()
        return find("outcome", outcome_key(outcome), chances) if outcome else self.odds()

    def in_brief(self) -> str:
        """The odds, for a table's cell."""
        return each_outcome(self.outcomes())

    def in_full(self) -> str:
        """The odds, for a form."""
        opening = f"Roll {typeset(self.dice)}." if self.dice else "There are no dice to roll."
        return f"{opening} {self.each_chance()}"

    def each_chance(self) -> str:
        every = [*reversed(self.outcomes().items()), *self.side_outcomes().items()]
        return " ".join(
            f"{outcome.name}: {chance_with_fraction(one) if 0 < one < 1 else percent(one)}."
            for outcome, one in every
        )


class PassOrFail(Check):
    """A check that one chance sums up."""

    def in_brief(self) -> str:
        return chance_in_words(self.odds())

    def in_full(self) -> str:
        return f"Chance: {chance_with_fraction(self.odds())}."


def named_result(check: Check, roll: Roll, outcome: Outcome) -> Roll:
    """Among named outcomes, the chance worth giving is that of the one that came."""
    chance = check.outcomes()[outcome]
    return replace(roll, outcome=outcome, chance=chance, chance_of="this outcome")


def each_outcome(outcomes: dict[Outcome, Fraction]) -> str:
    """Best first. Of two outcomes, one says it all."""
    shown = list(outcomes)[1:] if len(outcomes) == 2 else list(outcomes)
    return ", ".join(f"{one.name} {percent(outcomes[one])}" for one in reversed(shown))
