"""Whether lines that are set in columns with the Tab key are a table."""

import re
from collections.abc import Sequence

REMARK = (
    "Lines that were lined up with the Tab key were taken for tables ({count} in all). "
    "If one is wrong, make it a real table."
)
_FEWEST_CELLS = 6
# A tab also follows a typed bullet, an item's number, and a label.
_NO_CELL = re.compile(r"\W|\(?\w{1,4}[.)]|[^:]+:(?: .*)?")


def is_a_table(rows: Sequence[Sequence[str]]) -> bool:
    """With a cell missing there is no telling which column the others are in."""
    if len(rows) < 2 or len({*map(len, rows)}) > 1 or sum(map(len, rows)) < _FEWEST_CELLS:
        return False
    pages = [row[-1].zfill(4) for row in rows]
    is_contents = all(map(str.isdecimal, pages)) and pages == sorted(pages)
    return not (is_contents or all(_NO_CELL.fullmatch(row[0]) for row in rows[:2]))
