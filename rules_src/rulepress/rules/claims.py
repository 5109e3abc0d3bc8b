"""A figure that an author believes, as a rules file states it. verdicts.py checks it."""

from dataclasses import dataclass, field

from rulepress.rules.bounds import LEVEL, SMALL


@dataclass(frozen=True)
class Claim:
    """One subject (dice, a mechanic, a task or a column) and one figure stated for it."""

    says: str = field(metadata={"min_length": 1})
    """The claim in words."""
    dice: str | None = None
    mechanic: str | None = None
    class_: str | None = None
    task: str | None = None
    """A task as "ability.task", or a column that is rolled."""
    column: str | None = None
    """A column, an ability (for its bonus) or "xp"."""
    level: int | None = field(default=None, metadata=LEVEL)
    score: int | None = field(default=None, metadata=SMALL)
    """The score that a task or a mechanic is rolled with."""
    inputs: dict[str, int | bool] = field(default_factory=dict)
    """What else the roll takes, such as { target = 13, advantage = true }."""
    outcome: str | None = None
    """The outcome whose chance is stated, if not success; it may end in "or better"."""
    chance: str | None = None
    """Such as "62.5%", "5/8" or "over 50%". It is checked to the precision written."""
    mean: int | str | None = None
    """Such as "10.5" or "21/2"; quoted, so that its precision is kept."""
    value: int | str | None = None
    erratum: bool = False
    """Known to be false. The build then fails if it turns true."""
    explanation: str = ""
