"""The markup that a printed table gains when it rolls."""

from dataclasses import replace

from rulepress.random_tables.table import Place, RandomTable
from rulepress_macros.markup import element
from rulepress_macros.pages.outline import is_left_alone
from rulepress_macros.pages.tables.document import Document, Element
from rulepress_macros.pages.tables.found import Found
from rulepress_macros.pages.tables.grids import Grid

# The controls are drawn once every page is read, since a row may link to a later one.
CONTROLS = "<!--controls {}-->"
END = "<!--end {}-->"


def mark_up(
    document: Document, grid: Grid, found: list[Found], header_rows: set[int]
) -> list[Element]:
    """Wraps the table and gives it true headers. Returns those, where dice stay text."""
    anchor = found[0].anchor
    wrapper = element(
        "div", class_=style(found[0].table), id=anchor, data_name=found[0].printed_name
    )
    notes = dict.fromkeys(note for one in found for note in one.errata)
    errata = "".join(element("p", f"Erratum: {note}", class_="rp-note") for note in notes)
    document.insert(grid.element.start, wrapper.removesuffix("</div>") + CONTROLS.format(anchor))
    document.insert(grid.element.end, f"{errata}{END.format(anchor)}</div>")
    if grid.is_list:
        return []
    for head in grid.element.elements("thead"):
        if not head.words() and "hidden" not in head.attributes:
            document.insert(head.opened - 1, " hidden")
    headers = [grid.rows[index] for index in header_rows]
    for cell in (cell for row in headers for cell in row.elements("td", "th")):
        # A heading with no words is no heading to a screen reader.
        tag = "th" if cell.words() else "td"
        if tag != cell.tag:
            document.retag(cell, tag, ' scope="col"' if tag == "th" else "")
    return headers


def style(table: RandomTable) -> str:
    """A first column of numbers is kept narrow."""
    first, last = table.rows[0], table.rows[-1]
    is_upright = first.place[1] == 0 and first.place != first.cells[0].place
    return "rp-random rp-upright" if is_upright and first.place[0] != last.place[0] else "rp-random"


def placed_in_page(table: RandomTable, grid: Grid) -> RandomTable:
    rows = (
        replace(
            row,
            place=grid.in_page(row.place),
            cells=tuple(replace(cell, place=grid.in_page(cell.place)) for cell in row.cells),
        )
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))


def links(table: RandomTable, grid: Grid) -> dict[Place, tuple[str, ...]]:
    """The addresses in each result."""
    places = (cell.place for row in table.rows for cell in row.cells)
    found = {grid.in_page(place): _addresses(grid.cell(place)) for place in places}
    return {place: addresses for place, addresses in found.items() if addresses}


def _addresses(cell: Element) -> tuple[str, ...]:
    anchors = (one for one in cell.descendants() if isinstance(one, Element) and one.tag == "a")
    return tuple(one.get("href") for one in anchors if not any(map(is_left_alone, one.lineage())))
