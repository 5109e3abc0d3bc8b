"""Sharing a measure among a table's columns, by what is in them. Widths are in ems."""

from collections.abc import Sequence
from math import sqrt

from rulepress_macros.paper.nodes import Extent

_WORDY = 9
"""A column with a longer line than this holds sentences, which may wrap."""
_LEAST_FOR_SENTENCES = 9.5
_SHARE_FOR_SENTENCES = 0.45
_MOST_SPARE_FOR_FIGURES = 1.2


def needed(columns: Sequence[Extent]) -> float:
    """The least in which the table reads well."""
    return sum(map(_needed, columns))


def _needed(column: Extent) -> float:
    if column.most <= _WORDY:
        return column.least
    return max(column.least, min(column.most, _LEAST_FOR_SENTENCES))


def split(columns: Sequence[Extent], room: float) -> list[list[int]]:
    """Too wide for the page, a table is set in even parts that each repeat its first column."""
    parts = _filled(columns, room)
    if len(parts) == 1:
        return parts
    share = _needed(columns[0]) + needed(columns[1:]) / len(parts) + max(map(_needed, columns[1:]))
    even = _filled(columns, min(room, share))
    return even if len(even) == len(parts) else parts


def _filled(columns: Sequence[Extent], room: float) -> list[list[int]]:
    parts = [[0]]
    for x in range(1, len(columns)):
        if len(parts[-1]) > 1 and needed([columns[one] for one in (*parts[-1], x)]) > room:
            parts.append([0])
        parts[-1].append(x)
    return parts


def share(columns: Sequence[Extent], room: float) -> list[float]:
    """Labels and figures stay on one line if they can, and sentences take what is left."""
    if (spare := room - sum(column.most for column in columns)) >= 0:
        return _with_spare(columns, spare)
    widths = [column.least for column in columns]
    sentences = [x for x, column in enumerate(columns) if column.most > _WORDY]
    wanted = min(_SHARE_FOR_SENTENCES * room, sum(columns[x].most for x in sentences))
    wanted = max(wanted, needed([columns[x] for x in sentences]))
    left = room - sum(widths) - max(0, wanted - sum(widths[x] for x in sentences))
    for x in sorted(range(len(columns)), key=lambda x: columns[x].most - widths[x]):
        if x not in sentences and (more := columns[x].most - widths[x]) <= left:
            widths[x], left = columns[x].most, left - more
    return _grown(columns, widths, room)


def _with_spare(columns: Sequence[Extent], spare: float) -> list[float]:
    each = min(spare / len(columns), _MOST_SPARE_FOR_FIGURES)
    has_sentences = any(column.most > _WORDY for column in columns)
    weights = [one.most if one.most > _WORDY or not has_sentences else 0 for one in columns]
    rest = (spare - each * len(columns)) / sum(weights)
    return [one.most + each + rest * weight for one, weight in zip(columns, weights, strict=True)]


def _grown(columns: Sequence[Extent], widths: list[float], room: float) -> list[float]:
    """A table is shortest when its columns' widths go as the roots of their text's lengths."""

    def at(scale: float) -> list[float]:
        return [
            max(width, min(column.most, scale * sqrt(column.total + 1)))
            for column, width in zip(columns, widths, strict=True)
        ]

    low, high = 0.0, room
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) <= room else (low, middle)
    grown = at(low)
    return [width * room / sum(grown) for width in grown]
