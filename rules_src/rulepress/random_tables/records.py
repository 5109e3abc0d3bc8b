"""A random table as JSON, which is how it travels with its page.

Rows and cells are lists, since a page may hold hundreds. A page and the rules module that reads it
are always of one build, so the format needs no version.
"""

from typing import Any

from rulepress.random_tables.table import Blank, Cell, Lead, Mention, RandomTable, Row, Span

Record = dict[str, Any]


def to_record(table: RandomTable) -> Record:
    links = (key for row in table.rows for cell in row.cells for key in cell.leads_to)
    return {
        "key": table.key,
        "name": table.name,
        "dice": table.dice,
        "columns": table.columns,
        "by_column": table.by_column,
        "needs_modifier": table.needs_modifier,
        "links": list(dict.fromkeys(links)),
        "rows": [[row.spans, row.place, *map(_cell_record, row.cells)] for row in table.rows],
    }


def from_record(record: Record) -> RandomTable:
    rows = tuple(
        Row(tuple(Span(*span) for span in spans), tuple(place), tuple(map(_cell, cells)))
        for spans, place, *cells in record["rows"]
    )
    columns = tuple(record["columns"])
    return RandomTable(
        record["name"],
        record["dice"],
        columns,
        rows,
        record["key"],
        record["by_column"],
        record["needs_modifier"],
    )


def _cell_record(cell: Cell) -> list[object]:
    if cell == Cell(cell.text, cell.place):
        return [cell.text, cell.place]
    orders = cell.again, cell.times, cell.once, cell.times_rolled
    return [cell.text, cell.place, cell.dice, cell.links, cell.blanks, cell.leads, *orders]


def _cell(record: list[Any]) -> Cell:
    text, place, *further = record
    if not further:
        return Cell(text, tuple(place))
    dice, links, blanks, leads, again, times, once, times_rolled = further
    mentions = tuple(Mention(*mention) for mention in dice)
    filled = tuple(Blank(*blank) for blank in blanks)
    linked = tuple(Lead(*lead) for lead in leads)
    return Cell(
        text, tuple(place), mentions, tuple(links), again, times, once, times_rolled, filled, linked
    )
