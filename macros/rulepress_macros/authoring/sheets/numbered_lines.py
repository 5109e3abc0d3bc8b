"""A random table as blogs print it, or as it is pasted from a PDF: d6 Weather, then 1-2 Fog."""

import re
from collections.abc import Iterator

from rulepress.random_tables.spans import read_spans

_TOTALS = r"\d+(?: ?[-–—] ?\d+|\+)?"
_NUMBERED = re.compile(rf"({_TOTALS}|\d*[dDwWk][\d%]+)[.:)]?\s+(.+)")
_ALONE = re.compile(rf"{_TOTALS}[.:)]?")
_STOPS = (".", "!", "?")


def numbered_lines(lines: list[str], faults: list[str]) -> Iterator[list[str]]:
    lines = _with_their_numbers([line.strip() for line in lines])
    matches = [_NUMBERED.fullmatch(line) for line in lines]
    last = max((at for at, match in enumerate(matches) if match), default=0)
    rows: list[list[str]] = []
    for at, (line, match) in enumerate(zip(lines, matches, strict=True)):
        if not (line and rows and len(rows[-1]) == 2):
            is_wrapped = False
        elif match:
            is_wrapped = _goes_on(rows[-1], match, [one[1] for one in matches[at + 1 :] if one])
        else:  # after the last row, a line that starts a sentence is a note
            is_wrapped = at < last or line[0].islower()
        if is_wrapped:
            rows[-1][1] += f" {line}"
        else:
            rows.append(list(match.groups()) if match else [line])
    yield from rows


def _with_their_numbers(lines: list[str]) -> list[str]:
    """A number alone on its line belongs to the next words. Lines keep their places."""
    waiting = None
    for at, line in enumerate(lines):
        if _ALONE.fullmatch(line):
            waiting = at
        elif line and waiting is not None:
            lines[waiting], lines[at], waiting = "", f"{lines[waiting]} {line}", None
    return lines


def _goes_on(row: list[str], line: re.Match[str], later: list[str]) -> bool:
    """Whether a line that begins with a figure only finishes the sentence of the row above."""
    above, own = read_spans(row[0]), read_spans(line[1])
    if not above or row[1].endswith(_STOPS):
        return False
    following = above[-1].ends[-1] + 1
    starts = [spans[0].ends[0] for spans in map(read_spans, later) if spans]
    is_awaited = following in starts[:2]
    if not own:  # dice, which head another table if the numbers then start again
        return is_awaited or not starts
    if own[0].ends[0] == following and not is_awaited:
        return False
    return row[1][0].isupper() and line[2][0].islower() and (is_awaited or line[2].endswith(_STOPS))
