"""The range of attribute scores in a game."""

from dataclasses import dataclass, field

from rulepress.rules.bounds import SMALL

MOST_SCORES = 100


@dataclass(frozen=True)
class Scores:
    lowest: int = field(default=3, metadata=SMALL)
    highest: int = field(default=18, metadata=SMALL)
    dice: str = "3d6"
    """What is rolled for each score of a new character."""

    @property
    def average(self) -> int:
        return (self.lowest + self.highest) // 2

    @property
    def every(self) -> range:
        return range(self.lowest, self.highest + 1)
