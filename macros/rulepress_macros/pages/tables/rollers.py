"""The links that Obsidian's Dice Roller writes, which stand for a roll on a table or a list."""

from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from rulepress.random_tables.table import RandomTable
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.tree import Element


def is_roller(link: Link) -> bool:
    return "rp-table-link" in link.element.classes


def aimed_at(element: Element, rollers: list[Link]) -> list[Link]:
    name = loose(element.get("id"))
    return [
        link
        for link in (rollers if name else ())
        if loose(unquote(link.element.get("href").partition("#")[2])) == name
    ]


def column_of(link: Link, table: RandomTable) -> int | None:
    """The one that it names, as in `dice: [[Names#^table]]|Suffix`."""
    wanted, headings = loose(link.element.get("data-column")), [*map(loose, table.columns)]
    return headings.index(wanted) if wanted and wanted in headings else None


def as_rolled_by(rollers: list[Link], table: RandomTable) -> RandomTable:
    """A roller for each of several columns is a die for each."""
    columns = {column_of(link, table) for link in rollers} - {None}
    return replace(table, by_column=True) if len(columns) > 1 else table


def blanks_in(cell: Element, text: str) -> Iterator[tuple[int, int, Link]]:
    """Where each roller's words lie in `text`, which is the cell's, less any number before it."""
    runs = list(cell.runs())
    for index, run in enumerate(runs):
        if isinstance(run.node, Element) and is_roller(link := Link(run.node, "href")):
            rest = " ".join("".join(one.spoken for one in runs[index:]).split())
            if text.endswith(rest):
                start = len(text) - len(rest)
                yield start, start + len(run.node.words()), link
