"""The totals that a row is for, read as books print them: 3, 01–20, 3,4, 96-00, 12+, 2 or less."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rulepress.random_tables.table import Span
from rulepress.text.numbers import MINUS

_NUMBER = r"(-?[0-9]{1,6})"
_RANGE = re.compile(rf"{_NUMBER}(?:\s*(?:-+|to|\.{{2,3}}|…|~)\s*{_NUMBER})?")
_FROM = re.compile(
    rf"(?:>=|=>|≥|at least)\s*{_NUMBER}"
    rf"|{_NUMBER}\s*(?:\+|(?:or|and|&) (?:more|higher|greater|above|over|better|up))"
)
_UP_TO = re.compile(
    rf"(?:<=|=<|≤|up to|at most)\s*{_NUMBER}"
    rf"|{_NUMBER}\s*(?:-|(?:or|and|&) (?:less|lower|fewer|below|under|worse))"
)
_OVER = re.compile(rf"(?:>|over|above|more than)\s*{_NUMBER}")
_UNDER = re.compile(rf"(?:<|under|below|less than)\s*{_NUMBER}")
_SEPARATOR = re.compile(r"\s*(?:[,;]|\bor\b|\band\b|&)\s*(?=[0-9])")
_DECORATION = re.compile(r"^[(\[]|[.:)\]*†‡]+$|%|(?<=[0-9]),(?=000\b)")
_DASH = re.compile("[\u2010-\u2015\u2212\ufe63\uff0d]")
_LONGEST = 60


@lru_cache(maxsize=4096)
def read_spans(text: str) -> tuple[Span, ...]:
    """The totals in a cell, or none if it holds anything else. `96-00` is left backwards."""
    if len(text) > _LONGEST:
        return ()
    plain = _DECORATION.sub("", " ".join(_DASH.sub("-", text).lower().split())).strip()
    spans = []
    for part in _SEPARATOR.split(plain):
        if (span := _read_span(part)) is None:
            return ()
        spans.append(span)
    return joined(spans)


def _read_span(text: str) -> Span | None:
    if match := _RANGE.fullmatch(text):
        return Span(int(match[1]), int(match[2] or match[1]))
    if match := _FROM.fullmatch(text):
        return Span(int(match[1] or match[2]), None)
    if match := _UP_TO.fullmatch(text):
        return Span(None, int(match[1] or match[2]))
    if match := _OVER.fullmatch(text):
        return Span(int(match[1]) + 1, None)
    if match := _UNDER.fullmatch(text):
        return Span(None, int(match[1]) - 1)
    return None


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same totals, with each run of neighbours as one span."""
    runs: list[Span] = []
    for span in spans:
        if runs and runs[-1].high is not None and span.low == runs[-1].high + 1:
            runs[-1] = Span(runs[-1].low, span.high)
        else:
            runs.append(span)
    return tuple(runs)


def are_percentile(texts: Sequence[str]) -> bool:
    """Numbers that run from 01 to 00 or 100 say “d100” as plainly as a header could."""
    last = read_spans(texts[-1])[-1]
    return texts[0].startswith("01") and last.high in (0, 100)


def with_zero_as(top: int, span: Span) -> tuple[Span, ...]:
    """A span on a die whose highest face is marked 0 or 00."""
    if span == (0, 0):
        return (Span(top, top),)
    if span == (0, None):
        return (Span(top, None),)
    if span.low == 0 and span.high is not None:
        return Span(1, span.high), Span(top, top)
    return (Span(span.low, top),) if span.high == 0 and span.low is not None else (span,)


def spans_in_words(spans: Iterable[Span]) -> str:
    return ", ".join(map(_in_words, spans))


def _in_words(span: Span) -> str:
    low, high = (str(end).replace("-", MINUS) for end in span)
    if span.low is None:
        return f"{high} or less"
    if span.high is None:
        return f"{low} or more"
    return low if low == high else f"{low}–{high}"
