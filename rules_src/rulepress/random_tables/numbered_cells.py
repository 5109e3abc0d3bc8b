"""Tables whose cells each carry their own number, as in “1. Lanky | 2. Stout”."""

import re

from rulepress.random_tables.layouts import Entry, Layout, Printed, Rows
from rulepress.random_tables.spans import read_spans

_NUMBERED = re.compile(r"([0-9]+(?:[-–][0-9]+)?)[.:)]\s+(\S.*)", re.DOTALL)


def numbered_cells(grid: Rows) -> list[Layout]:
    """One table over all the columns, or one for each if they all count from the start."""
    has_header = bool(grid) and not any(_NUMBERED.match(text.strip()) for text in grid[0])
    header = list(grid[0]) if has_header else []
    columns: dict[int, list[Entry]] = {}
    for down, row in enumerate(grid):
        for across, text in enumerate(row if down or not has_header else []):
            match = _NUMBERED.match(text.strip())
            if match and (spans := read_spans(match[1])):
                number, result = (Printed(part, (down, across)) for part in match.groups())
                columns.setdefault(across, []).append(Entry(spans, number, (result,)))
            elif text.strip():
                return []
    if len(columns) > 1 and len({entries[0].spans[0].low for entries in columns.values()}) == 1:
        found = [
            Layout("", (header[across] if across < len(header) else "",), entries)
            for across, entries in columns.items()
        ]
    else:
        every = [entry for entries in columns.values() for entry in entries]
        found = [Layout("", ("",), every, titles=header)]
    return [layout for layout in found if len(layout.entries) > 1]
