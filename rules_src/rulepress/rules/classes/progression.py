"""A number that depends on level: a constant, a list or a formula."""

from dataclasses import dataclass, field

from rulepress.rules.bounds import LARGE, LEVEL


@dataclass(frozen=True)
class Formula:
    """A start, then a regular step."""

    start: int | tuple[int, ...]
    """The value at level 1, or a list of the first levels' values."""
    add: int = field(metadata=LARGE)
    """The size of each step after the start."""
    every: int = field(default=1, metadata=LEVEL)
    """Steps come at the levels that are multiples of this."""
    first_at: int | None = field(default=None, metadata=LEVEL)
    """The level of the first step, where it is not such a multiple."""
    limit: int | None = field(default=None, metadata=LARGE)
    """The value at which the steps stop."""

    @property
    def listed(self) -> tuple[int, ...]:
        return (self.start,) if isinstance(self.start, int) else self.start

    def at(self, level: int) -> int:
        listed = self.listed
        if level <= len(listed):
            return listed[level - 1]
        first = self.first_at or (len(listed) // self.every + 1) * self.every
        value = listed[-1] + self.add * len(range(first, level + 1, self.every))
        if self.limit is None:
            return value
        return min(value, self.limit) if self.add > 0 else max(value, self.limit)


Progression = int | tuple[int, ...] | Formula


def value_at(progression: Progression, level: int) -> int:
    if isinstance(progression, Formula):
        return progression.at(level)
    return progression if isinstance(progression, int) else progression[level - 1]
