"""A list as rulebook.toml declares it: which entries it holds, and how it shows them."""

from dataclasses import dataclass, field, replace
from typing import Literal

Shape = Literal["page", "section", "block", "row"]
HitDie = Literal["d4", "d6", "d8", "d10", "d12"]
MOST_LISTS = 100
MOST_COLUMNS = 20
MOST_ENTRIES = 10_000


@dataclass(frozen=True)
class ListDeclaration:
    """It holds the entries that meet each of from, labels, tag and shape that is given."""

    name: str = field(default="", metadata={"max_length": 100})
    """What readers see. Without it, the list is named after its key."""
    from_: tuple[str, ...] = field(default=(), metadata={"max_length": 500})
    """Folders, pages or sections within docs: "monsters", "spells.md", "gear.md#weapons"."""
    labels: tuple[str, ...] = field(default=(), metadata={"max_length": 50})
    """The fields that its entries have. An entry must have more than half of them."""
    tag: str = ""
    """A tag that each entry has."""
    shape: Shape | None = None
    """Whether each entry is a page, a section, a block such as a callout, or a table's row."""
    without: tuple[str, ...] = field(default=(), metadata={"max_length": 500})
    """The names of entries to leave out."""
    columns: tuple[str, ...] | None = field(default=None, metadata={"max_length": MOST_COLUMNS})
    """The fields that are shown beside each name."""
    filters: tuple[str, ...] | None = field(default=None, metadata={"max_length": MOST_COLUMNS})
    """The fields that a reader can filter by."""
    optional: tuple[str, ...] = field(default=(), metadata={"max_length": 50})
    """Fields that an entry may lack, although nearly all the others have them."""
    units: dict[str, float] = field(default_factory=dict, hash=False, metadata={"max_length": 50})
    """What each coin or measure is worth, so that they compare: { cp = 1, sp = 10, gp = 100 }."""
    hit_points: str | None = None
    """The field that gives a creature's hit points, for the board's fight. "" if none fights."""
    hit_dice: str | None = None
    """The field that gives its Hit Dice."""
    hit_die: HitDie | None = None
    """The die that Hit Dice such as "3+1" are rolled on."""

    @property
    def shown(self) -> tuple[str, ...]:
        """The labels that its author has asked to publish."""
        fought = filter(None, (self.hit_points, self.hit_dice))
        return (*(self.columns or ()), *(self.filters or ()), *fought)

    def named(self, key: str) -> "ListDeclaration":
        words = key.replace("_", " ").replace("-", " ")
        return replace(self, name=self.name.strip() or words.capitalize())
