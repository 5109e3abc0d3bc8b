"""Writes out a table's repeated rows and cells, and takes out its hidden rows and columns."""

from collections.abc import Iterator
from copy import deepcopy
from xml.etree.ElementTree import Element

from rulepress.errors import RulepressError
from rulepress_macros.sources.numerals import number
from rulepress_macros.sources.opendocument.styles import attributes, name_of

MOST_REPEATS, MOST_REPEATED_LETTERS = 100, 100_000
_TOO_MANY = (
    f"A table repeats a row or a cell past the limit of {MOST_REPEATS} times or "
    f"{MOST_REPEATED_LETTERS:,} letters, or repeats another table. Delete the copies."
)


def settle_table(table: Element) -> bool:
    """Gives whether any was hidden. Each cell gains a rowspan and a colspan."""
    columns, rows = [*_written_out(table, "table-column")], [*_written_out(table, "table-row")]
    grid = [[*_written_out(row, "table-cell", "covered-table-cell")] for row in rows]
    gone_columns, gone_rows = _hidden(columns), _hidden(rows)
    for top, cells in enumerate(grid):
        for left, cell in [one for one in enumerate(cells) if name_of(one[1]) == "table-cell"]:
            own = attributes(cell)
            down = range(top, len(grid))[: number(own.get("number-rows-spanned"), 1)]
            across = range(left, len(cells))[: number(own.get("number-columns-spanned"), 1)]
            height, width = len({*down} - gone_rows), len({*across} - gone_columns)
            if top in gone_rows or left in gone_columns:
                cell.clear()
                cell.tag = "hidden"
            # What is left of a merge keeps the cells beside it in their columns.
            if height and width and "rowspan" not in own:
                first = grid[min({*down} - gone_rows)][min({*across} - gone_columns) :]
                for one in first[:1]:
                    one.tag = "table-cell"
                    one.attrib |= {"rowspan": str(height), "colspan": str(width)}
    for place in gone_rows:
        rows[place].tag = "hidden"
        rows[place].clear()
    return bool(gone_columns or gone_rows)


def _hidden(lines: list[Element]) -> set[int]:
    shown = (attributes(one).get("visibility", "visible") == "visible" for one in lines)
    return {place for place, is_shown in enumerate(shown) if not is_shown}


def _written_out(holder: Element, *names: str) -> Iterator[Element]:
    """Through the groups that they may be in."""
    holder[:] = [
        one for part in holder for one in (_copies(part) if name_of(part) in names else [part])
    ]
    for part in holder:
        if name_of(part) in names:
            yield part
        elif name_of(part).endswith(("s", "-group")):
            yield from _written_out(part, *names)


def _copies(part: Element) -> list[Element]:
    own = attributes(part)
    count = number(own.get("number-rows-repeated") or own.get("number-columns-repeated"), 1)
    if count > 1:
        # A pasted sheet may end in thousands that are empty.
        letters = len("".join(part.itertext()).strip())
        is_vast = letters and (count > MOST_REPEATS or count * letters > MOST_REPEATED_LETTERS)
        if is_vast or part.find(".//{*}table") is not None:
            raise RulepressError(_TOO_MANY)
    return [part, *(deepcopy(part) for _ in range(1, min(count, MOST_REPEATS)))]
