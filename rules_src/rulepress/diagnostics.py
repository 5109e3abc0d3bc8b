"""What an author is told about their files, and the one collector of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the browser loads this module, and need not download pathlib
    from pathlib import Path


class Weight(Enum):
    ERROR = "error"
    """It stops a build."""
    WARNING = "warning"
    """It fails `check` and `--strict`, but a plain build goes on."""
    NOTE = "note"


@dataclass(frozen=True)
class Diagnostic:
    at: int | str | None
    """A line, or a key of a rules file."""
    what: str
    fix: str = ""
    """`check` lists those with the same fix together."""
    weight: Weight = Weight.WARNING
    file: "Path | None" = None
    """Whoever opened the file adds it, with `within`."""

    def within(self, file: "Path", weight: Weight | None = None) -> "Diagnostic":
        return replace(self, file=file, weight=weight or self.weight)

    @property
    def line(self) -> int | None:
        return self.at if isinstance(self.at, int) else None

    @property
    def place(self) -> str:
        return f"line {self.at}" if self.line else str(self.at or "")

    @property
    def advice(self) -> str:
        return f"{self.what} {self.fix}".rstrip()

    @property
    def warning(self) -> bool:
        return self.weight is not Weight.ERROR

    def __str__(self) -> str:
        file = self.file
        with suppress(ValueError):
            file = file and file.relative_to(file.cwd())
        return ": ".join(str(part) for part in (file, self.place, self.advice) if part)


class Diagnostics:
    """Each is kept once, in the order that they came."""

    def __init__(self, listener: Callable[[Diagnostic], None] = lambda _: None) -> None:
        self._kept: dict[Diagnostic, None] = {}
        self._listener = listener

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self._kept:
            self._kept[diagnostic] = None
            self._listener(diagnostic)

    def extend(self, diagnostics: Iterable[Diagnostic], file: "Path | None" = None) -> None:
        for one in diagnostics:
            self.add(one.within(file) if file else one)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter([*self._kept])  # a copy, since PDFs are made in other threads

    def weighing(self, weight: Weight) -> list[Diagnostic]:
        return [one for one in self if one.weight is weight]

    @property
    def errors(self) -> list[Diagnostic]:
        return self.weighing(Weight.ERROR)

    @property
    def warnings(self) -> list[Diagnostic]:
        return self.weighing(Weight.WARNING)


def by_kind(diagnostics: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    """Those with one fix are of one kind."""
    kinds: dict[str, list[Diagnostic]] = {}
    for one in diagnostics:
        kinds.setdefault(one.fix or one.what, []).append(one)
    return list(kinds.values())
