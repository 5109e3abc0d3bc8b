"""Reading a folder of rules files. This runs at build time only; the page gets the result."""

from pathlib import Path

from rulepress.files.folder import read_rules
from rulepress.files.problems import RulesError
from rulepress.rules.rulebook import Rulebook

__all__ = ["BUNDLED_RULES", "Rulebook", "RulesError", "load_rulebook"]

BUNDLED_RULES = Path(__file__).parent.parent / "data"


def load_rulebook(folder: Path | str = BUNDLED_RULES) -> Rulebook:
    """The validated rules, or a RulesError that lists every problem."""
    book, problems = read_rules(Path(folder))
    if book is None or not all(problem.warning for problem in problems):
        raise RulesError(problems)
    return book
