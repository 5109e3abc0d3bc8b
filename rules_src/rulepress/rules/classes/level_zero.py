"""The row that some tables have before level 1, for ordinary folk or for apprentices."""

from dataclasses import dataclass, field

from rulepress.rules.bounds import LARGE, NAME


@dataclass(frozen=True)
class LevelZero:
    label: str = field(default="0", metadata=NAME)
    """What stands in the Level column."""
    xp: int | None = field(default=None, metadata=LARGE)
    hit_dice: str | None = None
    cells: dict[str, int | str] = field(default_factory=dict)
    """Each column's cell, by the column's key."""
