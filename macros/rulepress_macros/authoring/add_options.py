"""What the flags of `rulepress add` ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rulepress.rules.classes.columns import Kind


@dataclass(frozen=True)
class AddOptions:
    name: str | None = None
    to: str | None = None
    sheet: str | None = None
    replace: bool = False
    dice: str | None = None
    # For a level table:
    hit_die: str | None = None
    kinds: Mapping[Kind, Sequence[str]] = field(default_factory=dict)
    # For a table of tasks:
    ability: str | None = None
    attribute: str | None = None
    mechanic: str | None = None
    column: str | None = None
