"""The values that a mechanic asks for, whether a macro call or a form supplies them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.mechanics.check import MOST_MODIFIER
from rulepress.rules.scores import Scores
from rulepress.text.numbers import listed, number_between


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    default: int
    """A bool makes the input a yes or no."""
    lowest: int = -MOST_MODIFIER
    highest: int = MOST_MODIFIER
    choices: tuple[tuple[int, str], ...] = ()

    def read(self, typed: object) -> int:
        if isinstance(self.default, bool):
            if not isinstance(typed, bool):
                raise RulepressError(f"{self.name} must be true or false, not {excerpt(typed)}.")
            return typed
        if self.choices and str(typed) not in [str(value) for value, _ in self.choices]:
            allowed = listed((value for value, _ in self.choices), "or")
            raise RulepressError(f"{self.label} must be {allowed}, not {excerpt(typed)}.")
        return number_between(self.label, typed, self.lowest, self.highest)


def score_input(scores: Scores, label: str = "Score") -> Input:
    return Input("score", label, scores.average, scores.lowest, scores.highest)


def read_inputs(inputs: Sequence[Input], typed: Mapping[str, object]) -> dict[str, int]:
    known = {field.name: field for field in inputs}
    values = {field.name: field.default for field in inputs}
    for name, value in typed.items():
        field = find("input", name, known)
        values[field.name] = field.read(value)
    return values
