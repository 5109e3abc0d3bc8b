"""What a book says of keeping count in a fight."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fight:
    order: str | None = None
    """The dice that are rolled for the order of a fight, such as "d6". A GM can type others."""
    lowest_first: bool = False
    """Whether the lowest roll goes first."""
    track: str | None = None
    """The key of the character's track that damage comes off, if that is not hp."""
