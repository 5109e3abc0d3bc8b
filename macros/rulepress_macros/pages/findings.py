"""What the finders have found in one page, by its kind."""

from collections import defaultdict
from typing import Any, TypeVar

Kind = TypeVar("Kind")


class Findings:
    def __init__(self) -> None:
        self._by_kind: dict[type, list[Any]] = defaultdict(list)

    def add(self, finding: object) -> None:
        self._by_kind[type(finding)].append(finding)

    def of(self, kind: type[Kind]) -> list[Kind]:
        """In the page's order."""
        return self._by_kind.get(kind, [])
