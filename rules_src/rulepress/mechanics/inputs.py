"""The values that a mechanic asks for, whether a macro call or a form supplies them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.scores import ScoreRange
from rulepress.text.numbers import listed, number_between

MOST_MODIFIER = 99


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    default: int
    """A bool makes the input a yes or no."""
    lowest: int = -MOST_MODIFIER
    highest: int = MOST_MODIFIER
    choices: tuple[tuple[int, str], ...] = ()
    term: str = ""
    """Set where the input is a bonus or modifier: its label in the working."""
    asked: bool = False
    """Only the reader knows it, such as a foe's armour, so a character's rolls ask for it too."""

    def read(self, typed: object) -> int:
        if isinstance(self.default, bool):
            if not isinstance(typed, bool):
                raise RulepressError(f"{self.name} must be true or false, not {excerpt(typed)}.")
            return typed
        if self.choices and str(typed) not in [str(value) for value, _ in self.choices]:
            allowed = listed((value for value, _ in self.choices), "or")
            raise RulepressError(f"{self.label} must be {allowed}, not {excerpt(typed)}.")
        return number_between(self.label, typed, self.lowest, self.highest)


def score_input(scores: ScoreRange) -> Input:
    return Input("score", scores.name, scores.average, scores.lowest, scores.highest)


def read_inputs(inputs: Sequence[Input], typed: Mapping[str, object]) -> dict[str, int]:
    """The values that were given, checked."""
    known = {wanted.name: wanted for wanted in inputs}
    found = ((find("input", name, known), value) for name, value in typed.items())
    return {wanted.name: wanted.read(value) for wanted, value in found}


def with_defaults(inputs: Sequence[Input], typed: Mapping[str, object]) -> dict[str, int]:
    return {wanted.name: wanted.default for wanted in inputs} | read_inputs(inputs, typed)
