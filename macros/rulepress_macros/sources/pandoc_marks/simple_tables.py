"""Pandoc's simple and multiline tables, whose columns are marked by runs of dashes."""

import re
from collections.abc import Sequence
from itertools import groupby

from rulepress_macros.sources.pandoc_marks.tables import Cell, Table, places

COLUMNS = r"(?=[- ]*---)-++(?: ++-++)++"
_COLUMNS, _RULE = re.compile(rf" *{COLUMNS} *"), re.compile(r" *---[- ]*")
_LONGEST = 2000


def simple_table(lines: Sequence[str], start: int) -> tuple[Table, int] | None:
    """The table that begins here and the line after it, unless a column would cut a word."""
    if not any(map(_RULE.fullmatch, lines[start : start + 2])):
        return None
    ahead = [line.rstrip().expandtabs(4) for line in (*lines[start : start + _LONGEST], "", "")]
    gap, is_framed = ahead.index(""), bool(_RULE.fullmatch(ahead[0]))
    under = next((at for at in range(gap - 1) if _COLUMNS.fullmatch(ahead[at])), None)
    if under is None or (not is_framed and ahead[0].lstrip().startswith(("# ", "##", "|", "<"))):
        return None
    closings = (at for at in range(under + 1, len(ahead)) if _RULE.fullmatch(ahead[at]))
    end = next(closings, len(ahead))
    if is_framed and (end == len(ahead) or ahead[end + 1].strip(": ")):
        return None
    is_closed = is_framed or end < gap
    header, body = ahead[is_framed:under], ahead[under + 1 : end if is_closed else gap]
    if "" in body:
        rows = [[*row] for has_text, row in groupby(body, bool) if has_text]
    else:
        rows = [[line] for line in body]
    dashes = [run.span() for run in re.finditer("-+", ahead[under])]
    starts = [0, *(left for left, _ in dashes[1:])]
    cut = [_cells(row, starts) for row in ([header] if header else []) + rows]
    if not rows or not all(cut):
        return None
    first = places((header or body)[0])
    rules = [
        _rule(first[left:following], right - left)
        for (left, right), following in zip(dashes, [*starts[1:], None], strict=True)
    ]
    return Table(cut, int(bool(header)), rules), start + (end + 1 if is_closed else gap)


def _cells(lines: Sequence[str], starts: list[int]) -> list[Cell]:
    grid = [places(line) for line in lines]
    if any(at < len(row) and " " not in row[at - 1 : at + 1] for row in grid for at in starts[1:]):
        # Its words have slipped, which leaves no doubt if wide gaps part as many.
        pieces = re.split(r"  +", lines[0].strip())
        return [*map(Cell, pieces)] if len(lines) == 1 and len(pieces) == len(starts) else []
    return [
        Cell("\n".join(filter(None, ("".join(row[left:right]).strip() for row in grid))))
        for left, right in zip(starts, [*starts[1:], None], strict=True)
    ]


def _rule(heading: list[str], width: int) -> str:
    if heading[:1] != [" "] or not "".join(heading).strip():
        return "--"
    return ":--:" if heading[width - 1 : width] in ([], [" "]) else "--:"
