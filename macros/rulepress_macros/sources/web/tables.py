"""Tables in the strict form that pandoc needs. It makes loose paragraphs of any other."""

from collections import Counter

from bs4 import Tag

from rulepress_macros.sources.web.parsing import CELLS, count_in, is_empty, new, value

_MOST_SPANNED = 1000  # as in a browser
_PARTS = ("thead", "tbody", "tfoot", "tr", *CELLS, "caption")


def mend_tables(page: Tag) -> None:
    for table in reversed(page.find_all("table")):
        parts = [one for one in table.find_all(_PARTS) if one.find_parent("table") is table]
        if _is_layout(table):
            for part in (table, *parts):
                part.name = "div"
            continue
        head, body, rows = new("thead"), new("tbody"), [one for one in parts if one.name == "tr"]
        rows.sort(key=lambda row: bool(row.parent and row.parent.name == "tfoot"))
        left = Counter(groups := [id(row.parent) for row in rows])
        for row, group in zip(rows, groups, strict=True):
            cells = [one for one in row.find_all(CELLS) if one.find_parent("tr") is row]
            # The corner above a column of labels is often a plain cell.
            is_head = {one.name for one in cells[1:] or cells} == {"th"}
            is_head = (
                is_head or bool(row.parent and row.parent.name == "thead")
            ) and not body.contents
            (head if is_head else body).append(made := new("tr"))
            made.extend(cells)
            for cell in cells:
                # A span of no rows reaches the end of its group.
                cell["rowspan"] = str(
                    min(count_in(cell, "rowspan", 1) or left[group], _MOST_SPANNED)
                )
                cell["colspan"] = str(min(count_in(cell, "colspan", 1) or 1, _MOST_SPANNED))
            left[group] -= 1
        if not body.contents:
            head, body = new("thead"), head
            body.name = "tbody"
        captions = [one.extract() for one in parts if one.name == "caption"]
        # A browser shows above the table whatever is in no cell.
        if not is_empty(table):
            for part in table.find_all(_PARTS):
                part.name = "div"
            table.insert_before(stray := new("div"))
            stray.extend(list(table.contents))
        table.clear()
        table.extend([*captions[:1], *(part for part in (head, body) if part.contents)])


def _is_layout(table: Tag) -> bool:
    """It holds the page's chapters, as on an old site."""
    has_chapter = any(one.find_next_sibling(("p", "table")) for one in table.find_all(("h1", "h2")))
    return has_chapter or value(table, "role") in ("presentation", "none")
