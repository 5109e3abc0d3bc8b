"""What a chart shows. Equal values give equal pictures, so a rebuild redraws only what changed."""

from dataclasses import dataclass
from typing import Literal

HEAT_BANDS = (
    "cannot succeed",
    "under 25%",
    "25% or more",
    "50% or more",
    "75% or more",
    "cannot fail",
)


@dataclass(frozen=True)
class Series:
    name: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Chart:
    kind: Literal["lines", "steps", "stacks", "heat"]
    """For "heat", each series is a row and each value an index into HEAT_BANDS."""
    title: str
    description: str
    """What the picture says, for those who cannot see it."""
    across: str
    up: str
    positions: tuple[int, ...] | tuple[str, ...]
    series: tuple[Series, ...]
    unit: str = "%"
