"""The totals that a row is for, read as books print them: 3, 01–20, 3,4, 96-00, 12+, 2 or less."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rulepress.random_tables.table import Span
from rulepress.text.numbers import MINUS
from rulepress.text.ranges import read_range, tidied
from rulepress.text.words import ANY_LANGUAGE

FOOTNOTE = re.compile(r"[(\[]?[⁰¹²³⁴-⁹]+(?:, ?[⁰¹²³⁴-⁹]+)*[)\]]?")
_NUMBER = "-?[0-9]+"
_IN_WORDS = [
    (re.compile(ANY_LANGUAGE.pattern(key, number=_NUMBER, space=" ?")), spelling)
    for key, spelling in (
        ("from_to", "{} to {}"),
        ("at_least", "{} or more"),
        ("at_most", "{} or less"),
        ("over", ">{}"),
        ("under", "<{}"),
    )
]
_SEPARATOR = re.compile(rf" ?(?:[,;&]|\b{ANY_LANGUAGE.pattern('either')}\b) ?(?=[0-9])")
_DECORATION = re.compile(r"^[(\[]|[.:)\]*†‡]+$|%|\[\^[^\]]+\]|(?<=[0-9]),(?=000\b)")
_DIGIT = re.compile("[0-9]")
_MODIFIER = re.compile(r"\+[0-9]")  # a column of +1 and +2 is not one of totals
_LONGEST = 60


@lru_cache(maxsize=4096)
def read_spans(text: str) -> tuple[Span, ...]:
    """The totals in a cell, or none if it holds anything else. `96-00` is left backwards."""
    if len(text) > _LONGEST or not _DIGIT.search(text) or _MODIFIER.search(text):
        return ()
    spans = []
    for part in _SEPARATOR.split(_DECORATION.sub("", tidied(FOOTNOTE.sub("", text))).strip()):
        if not (ends := read_range(part) or read_range(_respelt(part))):
            return ()
        spans.append(Span(*ends))
    return joined(spans)


def _respelt(text: str) -> str:
    """“6 oder mehr” and “do 3” as `read_range` would have them."""
    for pattern, spelling in _IN_WORDS:
        if pattern.fullmatch(text):
            return spelling.format(*re.findall(_NUMBER, text))
    return text


def joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same totals, with each run of neighbours as one span."""
    runs: list[Span] = []
    for span in spans:
        if runs and runs[-1].high is not None and span.low == runs[-1].high + 1:
            runs[-1] = Span(runs[-1].low, span.high)
        else:
            runs.append(span)
    return tuple(runs)


def covered(texts: Iterable[str]) -> Span | None:
    """The totals that cells share out among them, from 1 to 3 upwards, with no gap or overlap."""
    cells = [read_spans(text) for text in texts if any(map(str.isalnum, text))]
    whole = joined(one for spans in cells for span in spans for one in with_zero_as(100, span))
    has_ranges = any(span.low != span.high for spans in cells for span in spans)
    is_whole = all(cells) and len(whole) == 1 and whole[0].low in (1, 2, 3)
    return whole[0] if is_whole and has_ranges and len(cells) > 1 else None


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
