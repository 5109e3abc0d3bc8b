"""A table's faults, less those kept by `<!-- erratum 4: The book skips 4. -->`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress.random_tables.faults import faults
from rulepress.random_tables.reading import Reading
from rulepress.random_tables.spans import read_spans, spans_in_words
from rulepress.random_tables.table import Place, Span
from rulepress_macros.pages.tables.found import FoundTable

_ERRATUM = re.compile(r"(?i)erratum\b:?([^:]*):?(.*)")


class Erratum(NamedTuple):
    written: str
    totals: tuple[Span, ...]
    note: str

    def covers(self, totals: Span | None) -> bool:
        return totals is not None and any(
            span == totals or all(map(span.holds, totals.ends)) for span in self.totals
        )


def errata(comments: Iterable[str]) -> list[Erratum]:
    matches = filter(None, map(_ERRATUM.fullmatch, comments))
    return [Erratum(one[1].strip(), read_spans(one[1]), one[2].strip()) for one in matches]


def checked(
    reading: Reading, known: list[Erratum], locate: Callable[[Place], int | None]
) -> tuple[tuple[Diagnostic, ...], tuple[str, ...]]:
    """What to tell the author, and the notes to show the reader."""
    slips, notes = [], []
    for totals, fault in faults(reading, locate):
        if erratum := next((one for one in known if one.covers(totals)), None):
            notes.append(erratum.note or fault.what)
        elif totals:
            comment = f"<!-- erratum {spans_in_words([totals]).replace('–', '-')}: why -->"
            keeping = f"To keep it, put {comment} on the line before the table."
            slips.append(replace(fault, fix=f"{fault.fix} {keeping}"))
        else:
            slips.append(fault)
    return tuple(slips), tuple(dict.fromkeys(notes))


def needless(
    known: list[Erratum], readings: list[Reading], found: FoundTable
) -> Iterator[Diagnostic]:
    name = found.printed_name
    for erratum in known:
        at_fault = (totals for one in readings for totals, _ in faults(one, lambda _: None))
        if not erratum.totals:
            what = f"The erratum of “{name}” names no totals."
            yield Diagnostic(found.line, what, "Write it as <!-- erratum 4: why -->.")
        elif not any(map(erratum.covers, at_fault)):
            what = f"“{name}” has an erratum for {erratum.written}, where nothing is wrong."
            yield Diagnostic(found.line, what, "Remove the erratum.")
