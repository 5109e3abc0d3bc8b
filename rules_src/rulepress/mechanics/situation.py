"""What goes into one check, from the character, the form and the reader's options."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rulepress.dice.roll import Term
from rulepress.mechanics.inputs import Input, read_inputs


@dataclass(frozen=True)
class Switch:
    """An option that a reader can turn on."""

    name: str
    label: str
    once: bool = False
    """It goes off again after the next roll."""
    assumed: bool = False
    """It only tells outcomes apart, so a macro or a claim has it on unasked."""


ADVANTAGE = Switch("advantage", "Advantage", once=True)
DISADVANTAGE = Switch("disadvantage", "Disadvantage", once=True)


@dataclass(frozen=True)
class Options:
    """What the table has chosen for every roll, until it says otherwise."""

    modifier: int = 0
    switches: frozenset[str] = frozenset()
    answers: Mapping[str, object] = field(default_factory=dict)
    """Numbers that the reader typed, by the label that asked for each."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return (("situation", self.modifier),) if self.modifier else ()

    @property
    def advantage(self) -> int:
        """1, or -1 for disadvantage. The two cancel."""
        return (ADVANTAGE.name in self.switches) - (DISADVANTAGE.name in self.switches)

    @property
    def for_opponent(self) -> "Options":
        """The table's rules hold for both sides, but the reader's own luck does not."""
        switches = self.switches - {ADVANTAGE.name, DISADVANTAGE.name}
        return replace(self, modifier=0, switches=switches)


NO_OPTIONS = Options()


def split_switches(
    switches: Sequence[Switch], given: Mapping[str, object]
) -> tuple[frozenset[str], dict[str, object]]:
    """Of what a macro or a claim gives by name: the switches that are on, and all the rest."""
    assumed = frozenset(switch.name for switch in switches if switch.assumed)
    boxes = [Input(switch.name, switch.label, False) for switch in switches]
    names = {box.name for box in boxes}
    ticks = read_inputs(boxes, {name: given[name] for name in names & given.keys()})
    rest = {name: value for name, value in given.items() if name not in names}
    return assumed | {name for name, ticked in ticks.items() if ticked}, rest


@dataclass(frozen=True)
class Situation:
    score: Term | None = None
    given_terms: tuple[Term, ...] = ()
    values: Mapping[str, int] = field(default_factory=dict)
    """The mechanic's other inputs, where they are not left at their defaults."""
    options: Options = NO_OPTIONS

    @property
    def terms(self) -> tuple[Term, ...]:
        """Bonuses and modifiers, the reader's own included. Higher is always better."""
        return self.given_terms + self.options.terms

    @property
    def score_and_terms(self) -> tuple[Term, ...]:
        return (self.score, *self.terms) if self.score else self.terms

    @property
    def score_value(self) -> int:
        return self.score[1] if self.score else 0

    def value(self, wanted: Input) -> int:
        if wanted.name in self.values:
            return self.values[wanted.name]
        if wanted.asked and wanted.label in self.options.answers:
            return wanted.read(self.options.answers[wanted.label])
        return wanted.default

    def is_on(self, switch: Switch) -> bool:
        return switch.name in self.options.switches
