"""Slips in a random table: gaps, overlaps, and rows that its dice cannot reach."""

from collections.abc import Callable, Iterator
from itertools import groupby

from rulepress.diagnostics import Diagnostic
from rulepress.dice.expression import bounds, explodes
from rulepress.errors import excerpt
from rulepress.random_tables.reading import Reading
from rulepress.random_tables.spans import spans_in_words
from rulepress.random_tables.table import Place, RandomTable, Row, Span

Locate = Callable[[Place], int | str | None]
_Found = tuple[Span | None, Place, str, str]
"""The totals at fault, their cell, what is wrong and its fix."""


def faults(reading: Reading, locate: Locate) -> list[tuple[Span | None, Diagnostic]]:
    """Each with the totals at fault, by which an erratum names it."""
    name = f"“{reading.table.name}”" if reading.table.name else "The table"
    found: list[_Found] = [
        (
            None,
            cell.place,
            f"{name} has {excerpt(cell.text)} among its numbers.",
            "Write one total or a range, as in 3 or 3-5.",
        )
        for cell in reading.unread
    ]
    found += _gaps_and_overlaps(reading, name)
    found += _out_of_reach(reading, name)
    return [
        (totals, Diagnostic(locate(place), what, fix))
        for totals, place, what, fix in sorted(found, key=lambda fault: fault[1])
    ]


def _gaps_and_overlaps(reading: Reading, name: str) -> Iterator[_Found]:
    table = reading.table
    runs = groupby(_expected_totals(reading), lambda total: min(len(table.rows_holding(total)), 2))
    for rows, run in runs:
        totals = list(run)
        span = Span(totals[0], totals[-1])
        words = spans_in_words([span])
        if rows == 0:
            row = _nearest(table, totals[0])
            yield span, row.place, f"{name} has no row for {words}.", _add_to(row, words)
        elif rows > 1:
            first, second, *more = (table.rows[index] for index in table.rows_holding(totals[0]))
            which = words
            if first.spans != second.spans and all(
                one.holds(totals[-1]) for one in (first.spans[0], second.spans[0])
            ):
                which = f"{words}: {spans_in_words(first.spans)} and {spans_in_words(second.spans)}"
            what = (
                f"{name} has several rows for {which}."
                if more
                else f"{name} has two rows for {which}."
            )
            yield span, second.place, what, f"Keep {words} in one of them."


def _expected_totals(reading: Reading) -> list[int]:
    """With a modifier, totals run from the first row, and on to the last if the dice stop short."""
    totals = sorted(reading.table.totals())
    if not reading.modified:
        return totals
    lowest, highest = reading.table.extent
    natural = [total for total in totals if total >= lowest]
    return [*range(lowest, totals[0]), *natural, *range(totals[-1] + 1, highest + 1)]


def _nearest(table: RandomTable, total: int) -> Row:
    earlier = [row for row in table.rows if row.spans[0].ends[0] < total]
    return earlier[-1] if earlier else table.rows[0]


def _add_to(row: Row, words: str) -> str:
    return f"Add a row for {words}, or widen the row for {spans_in_words(row.spans)}."


def _out_of_reach(reading: Reading, name: str) -> Iterator[_Found]:
    table = reading.table
    least, most = bounds(table.expression.root)
    totals = table.totals()
    reached = {index for total in totals for index in table.rows_holding(total)}
    is_open = any(
        None in span for row in table.rows for span in row.spans
    )  # so it expects a modifier
    beyond: list[tuple[Span, Row]] = []
    for index, row in enumerate(table.rows):
        for span in row.spans:
            low, high = span.ends[0], span.ends[-1]
            if low > high:
                what = f"{name} has a range that runs backwards: {spans_in_words([span])}."
                yield span, row.place, what, "Put the lower number first."
            elif reading.modified or is_open:
                continue
            elif index not in reached:
                beyond.append((span, row))
            elif low < least:
                beyond.append((Span(low, least - 1), row))
            elif high > most and not explodes(table.expression.root):
                beyond.append((Span(most + 1, high), row))
    for span, row in _runs(beyond):
        words = spans_in_words([span])
        yield (
            span,
            row.place,
            f"{name} has a row for {words}, which {table.dice} cannot give.",
            f"Correct the row or the dice. If something is added to them, "
            f"put <!-- roll: {table.dice} + modifier --> on the line before the table.",
        )


def _runs(spans: list[tuple[Span, Row]]) -> list[tuple[Span, Row]]:
    """Eight rows beyond a d12 are one slip, not eight."""
    runs: list[tuple[Span, Row]] = []
    for span, row in spans:
        if runs and span.ends[0] == runs[-1][0].ends[-1] + 1:
            runs[-1] = (Span(runs[-1][0].low, span.high), runs[-1][1])
        else:
            runs.append((span, row))
    return runs
