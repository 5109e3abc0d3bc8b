"""What the commands say about their work."""

from dataclasses import dataclass, field

_MOST_LISTED = 8


@dataclass
class TableReport:
    readings: list[tuple[str, str]]
    """Each column or ability, and what it was taken for."""
    changes: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        width = max(len(name) for name, _ in self.readings)
        readings = [f"  {name:<{width}}  {reading}" for name, reading in self.readings]
        parts = (readings, self.changes, self.advice)
        return [line for part in parts if part for line in ("", *part)]


def few(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return lines if more <= 1 else [*lines[:_MOST_LISTED], f"  and {more} more."]
