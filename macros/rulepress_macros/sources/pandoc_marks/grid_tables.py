"""Tables whose cells are boxed in with +, - and |."""

import re
import textwrap
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise

from rulepress_macros.sources.pandoc_marks.tables import Cell, Table, places

BORDER = r"\+(?::?[-=]++:?\+)++"
_ACROSS, _DOWN = {*"-=:+"}, {*"|+"}

Box = tuple[int, int, int, int]
"""Top, left, bottom, right."""


def grid_table(lines: Sequence[str]) -> Table | None:
    """None if its lines do not meet."""
    if len(lines) < 3 or not re.fullmatch(BORDER, lines[-1]):
        return None
    for grid in ([places(line) for line in lines], [[*line] for line in lines], _evened(lines)):
        if len({*map(len, grid)}) == 1 and (boxes := _boxes(grid)):
            return _table(grid, boxes)
    return None


def _evened(lines: Sequence[str]) -> list[list[str]]:
    """Bars that have slipped leave no doubt while every line has as many."""
    grid = []
    for line in lines:
        mark = line[0]
        pieces = re.split(r"\+" if mark == "+" else r"(?<!\\)\|", line)
        if pieces[-1] or (mark == "+" and not re.fullmatch(BORDER, line)):
            return []
        row = [mark]
        for piece in pieces[1:-1]:
            row += [piece[0], piece[-1], mark] if mark == "+" else [piece, " ", mark]
        grid.append(row)
    return grid


def _boxes(grid: list[list[str]]) -> list[Box]:
    corners, boxes = [(0, 0)], []
    filled = [0] * (len(grid[0]) - 1)
    while corners:
        top, left = corners.pop(corners.index(min(corners)))
        if left < len(filled) and filled[left] == top and (box := _box(grid, top, left)):
            _, _, bottom, right = box
            if {*filled[left:right]} != {top}:
                return []
            filled[left:right] = [bottom] * (right - left)
            corners += [(top, right), (bottom, left)]
            boxes.append(box)
    return boxes if {*filled} == {len(grid) - 1} else []


def _box(grid: list[list[str]], top: int, left: int) -> Box | None:
    for right in range(left + 1, len(grid[0])):
        if grid[top][right] not in _ACROSS:
            break
        for bottom in range(top + 1, len(grid) if grid[top][right] == "+" else 0):
            edge = grid[bottom][left : right + 1]
            if not {edge[0], edge[-1]} <= _DOWN:
                break
            if edge[0] == edge[-1] == "+" and {*edge} <= _ACROSS:
                return top, left, bottom, right
    return None


def _table(grid: list[list[str]], boxes: list[Box]) -> Table:
    tops = sorted({box[0] for box in boxes} | {len(grid) - 1})
    lefts = sorted({box[1] for box in boxes} | {len(grid[0]) - 1})

    def cell(top: int, left: int, bottom: int, right: int) -> Cell:
        lines = ("".join(line[left + 1 : right]).rstrip() for line in grid[top + 1 : bottom])
        spans = bisect(tops, bottom) - bisect(tops, top), lefts.index(right) - lefts.index(left)
        return Cell(textwrap.dedent("\n".join(lines)), *spans)

    rows = [[cell(*box) for box in row] for _, row in groupby(sorted(boxes), lambda box: box[0])]
    doubled = [top for top in tops[1:] if "=" in grid[top] and {*grid[top]} <= _ACROSS]
    if len(doubled) > 1 and doubled[-1] == tops[-1]:  # these two enclose a footer
        del doubled[-2:]
    under = doubled[0] if doubled else 0
    rules = [
        ":" * (grid[under][left + 1] == ":") + "--" + ":" * (grid[under][right - 1] == ":")
        for left, right in pairwise(lefts)
    ]
    return Table(rows, tops.index(under), rules)
