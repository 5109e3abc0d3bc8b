"""What the author has said to do where the book and its source disagree."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choices:
    replace: bool = False
    keep: bool = False
    names: frozenset[str] = frozenset()
    """The pages and files meant. With none, `replace` means all that the source has changed."""

    def replaces(self, *names: str, has_changed: bool) -> bool:
        return self.replace and (not self.names.isdisjoint(names) if self.names else has_changed)

    def keeps(self, *names: str) -> bool:
        return self.keep and not self.names.isdisjoint(names)
