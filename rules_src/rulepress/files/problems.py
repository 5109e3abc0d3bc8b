"""Something wrong in an author's file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress.text.numbers import counted


@dataclass(frozen=True)
class Problem:
    file: Path
    place: str
    advice: str
    warning: bool = False
    """It fails `check`, but a plain build goes on."""

    def __str__(self) -> str:
        file = self.file
        with suppress(ValueError):
            file = file.relative_to(Path.cwd())
        return ": ".join(part for part in (str(file), self.place, self.advice) if part)


class RulesError(RulepressError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        lines = "".join(f"\n  {problem}" for problem in problems)
        super().__init__(f"{counted(len(problems), 'problem')} to fix:{lines}")
        self.problems = tuple(problems)
