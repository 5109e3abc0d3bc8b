"""The range of attribute scores in a game."""

from dataclasses import dataclass, field

from rulepress.dice.expression import bounds
from rulepress.dice.notation import parse
from rulepress.rules.bounds import NAME, SMALL

MOST_SCORES = 101
NOT_ROLLED = "none"


@dataclass(frozen=True)
class ScoreRange:
    lowest: int = field(default=3, metadata=SMALL)
    highest: int = field(default=18, metadata=SMALL)
    name: str = field(default="Score", metadata=NAME)
    """What forms and tables call one."""

    @property
    def average(self) -> int:
        return (self.lowest + self.highest) // 2

    @property
    def every(self) -> range:
        return range(self.lowest, self.highest + 1)


@dataclass(frozen=True)
class Scores(ScoreRange):
    dice: str = "3d6"
    """What is rolled for each score of a new character, or "none"."""

    @property
    def are_rolled(self) -> bool:
        """Dice that can give a score outside the range are not offered."""
        if self.dice.lower() == NOT_ROLLED:
            return False
        return all(total in self.every for total in bounds(parse(self.dice).root))
