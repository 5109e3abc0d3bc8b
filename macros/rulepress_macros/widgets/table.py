"""A table value as HTML."""

from itertools import groupby

from rulepress.views.table import Cell, Heading, Row, Table
from rulepress_macros.markup import Html, element

WIDE_COLUMNS = 12
LONG_FIGURE = 16  # a longer chance lists several outcomes
LONG_ROWS = 22  # a longer table may break across printed pages


def table_html(table: Table, *, show_caption: bool = True) -> Html:
    """A wide table scrolls within its own region, so that the page never does."""
    headings = table.headings
    grid = element(
        "table",
        element("caption", table.caption, class_=None if show_caption else "rp-unseen screen-only"),
        element("thead", *_head(headings)),
        *(element("tbody", *(_row(row, headings) for row in rows)) for rows in _sections(table)),
        class_="rp-table" + (" rp-wide-table" if len(headings) > WIDE_COLUMNS else ""),
    )
    return element(
        "div",
        element(
            "div", grid, class_="rp-scroll", tabindex=0, role="group", aria_label=table.caption
        ),
        *(element("p", note, class_="rp-note") for note in table.notes),
        class_="rp-figure" + (" rp-long" if len(table.rows) > LONG_ROWS else ""),
    )


def _sections(table: Table) -> list[list[Row]]:
    """Each heading row starts a body of its own, which a printer keeps on one page."""
    sections: list[list[Row]] = []
    for row in table.rows:
        if not sections or len(row.cells) == 1 < len(table.headings):
            sections.append([])
        sections[-1].append(row)
    return sections


def _classes(heading: Heading) -> str | None:
    return "rp-prose" if heading.prose else "screen-only" if heading.screen_only else None


def _head(headings: tuple[Heading, ...]) -> list[Html]:
    grouped = any(heading.group for heading in headings)
    upper, lower = [], []
    for group, neighbours in groupby(headings, lambda heading: heading.group):
        span = 2 if grouped and not group else None
        cells = [
            element("th", one.text, scope="col", rowspan=span, class_=_classes(one))
            for one in neighbours
        ]
        if group:
            upper.append(
                element("th", group, scope="colgroup", colspan=len(cells), class_="rp-group")
            )
            lower += cells
        else:
            upper += cells
    return [element("tr", *cells) for cells in (upper, lower) if cells]


def _row(row: Row, headings: tuple[Heading, ...]) -> Html:
    if len(row.cells) == 1 < len(headings):
        title = element("span", str(row.cells[0]))
        return element(
            "tr", element("th", title, colspan=len(headings), scope="rowgroup"), class_="rp-section"
        )
    cells = [
        _cell(Cell(cell) if isinstance(cell, str) else cell, heading, names_row=position == 0)
        for position, (cell, heading) in enumerate(zip(row.cells, headings, strict=True))
    ]
    return element("tr", *cells, **{f"data_{name}": value for name, value in row.data.items()})


def _cell_class(cell: Cell) -> str | None:
    if cell.roll:
        return "rp-tap"
    return "rp-outcomes" if cell.live and len(cell.text) > LONG_FIGURE else None


def _cell(cell: Cell, heading: Heading, *, names_row: bool) -> Html:
    content = cell.text
    if cell.roll:
        style = "rp-button" if heading.screen_only else "rp-die"
        content = element(
            "button",
            content,
            type="button",
            class_=style,
            data_roll=cell.roll,
            aria_label=cell.roll_name,
        )
    return element(
        "th" if names_row else "td",
        content,
        element("small", f" {cell.detail}") if cell.detail else "",
        scope="row" if names_row else None,
        class_=_classes(heading) or _cell_class(cell),
        data_live=cell.live or None,
    )
