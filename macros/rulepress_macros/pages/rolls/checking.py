"""Slips that an author knows of and keeps, as in `<!-- erratum 4: The book skips 4. -->`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulepress.random_tables.faults import Fault
from rulepress.random_tables.spans import read_spans
from rulepress.random_tables.table import Span

_ERRATUM = re.compile(r"(?i)erratum\b:?([^:]*):?(.*)")


class Erratum(NamedTuple):
    written: str
    totals: tuple[Span, ...]
    note: str

    def covers(self, fault: Fault) -> bool:
        if fault.totals is None:
            return False
        ends = fault.totals.ends
        return any(
            span == fault.totals or all(span.holds(end) for end in ends) for span in self.totals
        )


def errata(comments: Iterable[str]) -> list[Erratum]:
    matches = filter(None, map(_ERRATUM.fullmatch, comments))
    return [Erratum(one[1].strip(), read_spans(one[1]), one[2].strip()) for one in matches]
