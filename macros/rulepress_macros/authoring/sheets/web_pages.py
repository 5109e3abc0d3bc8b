"""Tables in HTML and Markdown, as a browser shows them."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from rulepress.errors import RulepressError
from rulepress_macros.authoring.sheets.worksheet import (
    MOST_COLUMNS,
    ROWS_READ,
    Worksheet,
    within_limits,
)

MOST_TAGS = 25_000
MOST_NESTING = 2_000  # high, since each cell that is left unclosed adds one
MOST_MARKDOWN_CHARACTERS = 250_000
_HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+$", re.MULTILINE)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNSEEN = "script, style, del, s, [hidden], [style*='display:none'], [style*='display: none']"
_FOOTNOTE = re.compile(r"[*†‡¹²³]|\w{1,3} ?= ")


def read_markup_grids(text: str) -> list[Worksheet]:
    """Empty if the text has no such table. Several are numbered, to be chosen like sheets."""
    text = re.sub(r"\r\n?", "\n", text)
    language = "Markdown" if _MARKDOWN_RULE.search(text) else "HTML"
    if language == "HTML" and not _HTML_TABLE.search(text):
        return []
    _require_at_most(MOST_TAGS, text.count("<") + text.count("|"), "tags and bars")
    if language == "Markdown":
        _require_at_most(MOST_MARKDOWN_CHARACTERS, len(text), "characters of Markdown")
    page = BeautifulSoup(_rendered(text) if language == "Markdown" else text, "html.parser")
    _require_at_most(MOST_NESTING, _depth(page), "tags within one another")
    for unseen in page.select(_UNSEEN):
        unseen.extract()
    for mark in page("sup"):  # or 120 with a footnote 1 would read 1201
        mark.replace_with(mark.get_text().translate(_SUPERSCRIPTS))
    for block in page(("br", "p", "div", "li")):
        block.insert_before(" ")
    tables = [table for table in page("table") if not table.find("table")]
    grids = []
    for number, table in enumerate(tables, 1):
        rows, fault = within_limits([*_rows(table), *_footnotes(table)])
        name = f"table {number} of the {language}" if len(tables) > 1 else f"a table in {language}"
        grids.append(Worksheet(name, rows, str(number), fault))
    return grids


def _require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise RulepressError(
            f"The page is over the limit of {most:,} {what}. Save the table alone."
        )


def _depth(page: Tag) -> int:
    depths = {id(page): 0}
    for tag in page.descendants:
        depths[id(tag)] = depths[id(tag.parent)] + 1
    return max(depths.values())


def _rendered(markdown: str) -> str:
    """A star that starts a line under a table marks a footnote, and not a list."""
    return str(MarkdownIt().enable(["table", "strikethrough"]).disable("list").render(markdown))


def _rows(table: Tag) -> Iterator[list[str]]:
    if table.caption:
        yield [table.caption.get_text()]
    hanging: dict[int, tuple[str, int]] = {}
    """By column, the text of a cell that spans rows and the number of rows that it has left."""
    for row in table("tr", limit=ROWS_READ + 1):
        cells = {column: text for column, (text, _) in hanging.items()}
        column = 0
        for cell in _own_cells(row):
            text = _own_text(cell)
            for _ in range(_span(cell, "colspan")):
                while column in cells:
                    column += 1
                cells[column] = text
                hanging[column] = text, _span(cell, "rowspan")
            if column > MOST_COLUMNS:
                break
        hanging = {at: (text, left - 1) for at, (text, left) in hanging.items() if left > 1}
        yield [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]


def _own_cells(row: Tag) -> Iterator[Tag]:
    """HTML lets cells and rows go unclosed, and the parser then nests each in the one before."""
    for tag in row.descendants:
        if isinstance(tag, Tag) and tag.name == "tr":
            return
        if isinstance(tag, Tag) and tag.name in ("td", "th"):
            yield tag


def _own_text(cell: Tag) -> str:
    parts = []
    for part in cell.descendants:
        if not isinstance(part, Tag):
            parts.append(part.get_text())
        elif part.name in ("td", "th", "tr"):
            break
    return "".join(parts)


def _span(cell: Tag, attribute: str) -> int:
    typed = str(cell.get(attribute, ""))
    return min(int(typed), ROWS_READ) if re.fullmatch(r"[1-9][0-9]{0,5}", typed) else 1


def _footnotes(table: Tag) -> Iterator[list[str]]:
    for following in table.find_next_siblings(limit=20):
        if not _FOOTNOTE.match(text := following.get_text().strip()):
            return
        yield from ([note] for note in re.split(rf"\n(?={_FOOTNOTE.pattern})", text))
