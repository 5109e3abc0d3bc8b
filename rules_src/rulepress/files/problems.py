"""The error that lists all that is wrong in an author's files."""

from collections.abc import Sequence

from rulepress.diagnostics import Diagnostic
from rulepress.errors import RulepressError
from rulepress.text.numbers import counted


class RulesError(RulepressError):
    def __init__(self, problems: Sequence[Diagnostic]) -> None:
        lines = "".join(f"\n  {problem}" for problem in problems)
        super().__init__(f"{counted(len(problems), 'problem')} to fix:{lines}")
        self.problems = tuple(problems)
