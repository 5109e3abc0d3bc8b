"""What reading a page for tables and dice comes to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulepress.random_tables.table import Place, RandomTable


class Slip(NamedTuple):
    line: int | None
    what: str
    fix: str


@dataclass(frozen=True)
class Found:
    """A random table in a page."""

    table: RandomTable
    page: str
    line: int | None
    anchor: str = ""
    """The id of the printed table, which it may share with others."""
    printed_name: str = ""
    links: dict[Place, tuple[str, ...]] = field(default_factory=dict)
    """The addresses in its cells, which the whole book is needed to follow."""
    slips: tuple[Slip, ...] = ()
    errata: tuple[str, ...] = ()
    inferred: bool = False
    """Its dice are named nowhere, and were told from its rows."""

    @property
    def full_name(self) -> str:
        """What tells it from a namesake on another page."""
        return f"{self.page}#{self.table.name}"


@dataclass
class Survey:
    html: str
    """With its buttons, and with a marker for the controls of each table."""
    tables: list[Found] = field(default_factory=list)
    likely: list[Found] = field(default_factory=list)
    """Tables that name no dice, and so do not roll."""
    dice: int = 0
    slips: list[Slip] = field(default_factory=list)
    targets: dict[str, str] = field(default_factory=dict)
    """The key of the table that a link to each fragment of this page means."""
