"""Markdown tables that are hard to print. Every cell is different."""

import re


def _table(rows):
    lines = ["|".join(["", *row, ""]) for row in rows]
    return "\n".join([lines[0], "|--" * len(rows[0]) + "|", *lines[1:]])


WIDE_TABLE = _table(
    [[f"{name}{column:02}z" for column in range(20)] for name in ("Head", "a", "b")]
)
LONG_TABLE = _table(
    [["Entry", "Note"], *([f"row{row}left", f"row{row}right"] for row in range(100))]
)


def cells_of(table):
    return re.findall(r"\w+", table)
