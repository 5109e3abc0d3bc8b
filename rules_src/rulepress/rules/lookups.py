"""A table from one number to another, such as from a score to its modifier."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from rulepress.diagnostics import Diagnostic
from rulepress.errors import excerpt
from rulepress.rules.bounds import NAME
from rulepress.text.numbers import number
from rulepress.text.ranges import read_range, tidied

Value = TypeVar("Value")

ROWS = {"min_length": 1, "max_length": 200}
_ENDLESS = 10**9


@dataclass(frozen=True)
class Lookup:
    rows: dict[str, int] = field(metadata=ROWS)
    """From a number, a range such as 4-5, "18+" or "3 or less", to its value."""
    name: str = field(default="Modifier", metadata=NAME)

    def at(self, score: int) -> int:
        return row_for(self.rows, score)

    def labelled(self) -> dict[str, int]:
        """The rows in rising order, headed as a book would print them."""
        return {_label(key): self.rows[key] for key in in_order(self.rows)}

    def faults(self) -> Iterator[Diagnostic]:
        if faults := list(row_faults("rows", self.rows)):
            yield from faults
            return
        for before, after in pairwise(in_order(self.rows)):
            if (missing := span(before).stop) < span(after).start:
                yield Diagnostic(
                    "rows",
                    f"There is no row for {number(missing)}.",
                    f"Add one, or widen {before}.",
                )

    def missing(self, scores: Iterable[int]) -> list[int]:
        return [score for score in scores if not any(score in span(key) for key in self.rows)]


@lru_cache(maxsize=1024)
def span(key: str) -> range:
    """The numbers that a row's key stands for; none if it cannot be read."""
    low, high = read_range(tidied(key).replace(" ", "")) or (0, -1)
    return range(-_ENDLESS if low is None else low, (_ENDLESS if high is None else high) + 1)


def in_order(keys: Iterable[str]) -> list[str]:
    return sorted(keys, key=lambda key: span(key).start)


def row_for(rows: Mapping[str, Value], score: int) -> Value:
    """A score past either end, such as a wounded attribute, takes the row at that end."""
    first, *rest = in_order(rows)
    return rows[next((key for key in reversed(rest) if span(key).start <= score), first)]


def row_faults(table: str, keys: Iterable[str]) -> Iterator[Diagnostic]:
    keys = in_order(keys)
    for key in keys:
        if not span(key):
            advice = 'Write a number, a rising range such as 4-5, "18+" or "3 or less".'
            yield Diagnostic(table, f"{excerpt(key)} is not a row.", advice)
    for before, after in pairwise(filter(span, keys)):
        if span(after).start < span(before).stop:
            yield Diagnostic(
                table, f"The rows {before} and {after} overlap.", "Give each number one row."
            )


def _label(key: str) -> str:
    first, last = span(key)[0], span(key)[-1]
    if first == -_ENDLESS:
        return f"{number(last)} or less"
    if last == _ENDLESS:
        return f"{number(first)}+"
    between = " to " if first < 0 else "–"
    return number(first) if first == last else f"{number(first)}{between}{number(last)}"
