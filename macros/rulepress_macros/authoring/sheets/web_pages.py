"""Tables in HTML and Markdown, as a browser shows them."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise

from markdown_it import MarkdownIt

from rulepress.errors import RulepressError
from rulepress.random_tables.table import Place
from rulepress.text.numbers import counted
from rulepress_macros.level_tables.worksheet import (
    ROWS_READ,
    Worksheet,
    within_limits,
)
from rulepress_macros.pages.finders import sections
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.footnotes import footnotes
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.labels import UNNAMED, table_name
from rulepress_macros.pages.outline import blocks
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.faults import cells_of
from rulepress_macros.pages.tree import Element

MOST_TAGS = 25_000
MOST_NESTING = 2_000  # high, since each paragraph that is left unclosed adds one
MOST_CELLS = 250_000
MOST_MARKDOWN_CHARACTERS = 250_000
_HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t|:-]+$", re.MULTILINE)
_MOST_NOTES = 20
_CITATION = re.compile(r"\[\^[^\]\s]+\]")
_CITED_NOTE = re.compile(rf"(?m)^{_CITATION.pattern}: *")


def read_markup_grids(text: str) -> list[Worksheet]:
    """Empty if the text has no such table. Several are named, to be chosen like sheets."""
    text = re.sub(r"\r\n?", "\n", text)
    language = "Markdown" if _MARKDOWN_RULE.search(text) else "HTML"
    if language == "HTML" and not _HTML_TABLE.search(text):
        return []
    _require_at_most(MOST_TAGS, text.count("<") + text.count("|"), "tags and bars")
    if language == "Markdown":
        _require_at_most(MOST_MARKDOWN_CHARACTERS, len(text), "characters of Markdown")
    page = parse(_rendered(text) if language == "Markdown" else text, deepest=MOST_NESTING + 1)
    tables = _innermost_tables(page)
    grids, cells, names = [], 0, _names(page, [*tables])
    for number, (table, following) in enumerate(tables.items(), 1):
        origins: dict[Place, Place] = {}
        try:
            texts, origins = _rows(table)
            texts += footnotes(following)
            cells += sum(map(len, texts))
            _require_at_most(MOST_CELLS, cells, "cells, with all that merged cells cover")
            rows, fault = within_limits(texts)
        except RecursionError:
            rows, fault = [], "A cell has too many tags within one another. Save it as plain text."
        name = names.get(table)
        which = f"the table “{name}”" if name else f"table {number}"
        what = f"{which} of the {language}" if len(tables) > 1 else f"a table in {language}"
        grids.append(
            Worksheet(what, rows, name or str(number), fault, number=number, origins=origins)
        )
    return grids


def uneven_header(text: str) -> str | None:
    """Why a table in Markdown is none: its header and the line under that differ in length."""
    for number, (header, rule) in enumerate(pairwise(text.splitlines()), 2):
        if (
            "|" in header
            and _MARKDOWN_RULE.fullmatch(rule)
            and not _MARKDOWN_RULE.fullmatch(header)
        ):
            above, below = len(cells_of(header)), len(cells_of(rule))
            if above != below:
                return (
                    f"The |--| line, line {number}, has {counted(below, 'cell')}, and the header "
                    f"above it has {above}, so Markdown sees no table. Give both as many."
                )
    return None


def _names(tree: Element, tables: list[Element]) -> dict[Element, str]:
    """Each one's caption or heading, with its number where that is not enough."""
    page, found, names = Page("", "", "", tree), Findings(), {}
    with suppress(RecursionError):  # they keep their numbers
        for section in sections.find(page, found):
            found.add(section)
        named = (one for one in blocks(page, found) if one.element.tag == "table")
        names = {one.element: table_name(one, {}) for one in named}
    uses = Counter(names[one].casefold() for one in tables if one in names)
    return {
        table: name if uses[name.casefold()] == 1 and not name.isdigit() else f"{name} ({number})"
        for number, table in enumerate(tables, 1)
        if (name := names.get(table, UNNAMED)) != UNNAMED
    }


def _require_at_most(most: int, count: int, what: str) -> None:
    if count > most:
        raise RulepressError(
            f"The page is over the limit of {most:,} {what}. Save the table alone."
        )


def _rendered(markdown: str) -> str:
    """A star that starts a line under a table marks a footnote, and not a list."""
    markdown = _CITATION.sub("", _CITED_NOTE.sub("† ", markdown))
    return str(MarkdownIt().enable(["table", "strikethrough"]).disable("list").render(markdown))


def _innermost_tables(page: Element) -> dict[Element, list[Element]]:
    """Each with the elements that follow it. A table that holds another only lays out the page."""
    tables: dict[Element, list[Element]] = {}
    waiting: list[tuple[Element, list[Element], Element, int]] = [(page, [], page, 0)]
    while waiting:
        element, following, outer, depth = waiting.pop()
        _require_at_most(MOST_NESTING, depth, "tags within one another")
        if element.tag == "table":
            tables.pop(outer, None)
            tables[element], outer = following, element
        shown = [one for one in element.elements() if not one.is_unread]
        for at in reversed(range(len(shown))):
            waiting.append((shown[at], shown[at + 1 : at + 1 + _MOST_NOTES], outer, depth + 1))
    return tables


def _rows(table: Element) -> tuple[list[list[str]], dict[Place, Place]]:
    """With the origins of merged cells. One row past the limit is enough to be refused."""
    rows = (one for one in table.descendants() if one.tag == "tr" and not one.is_unread)
    surplus = set(islice(rows, ROWS_READ + 1, None))
    grid = Grid(table, lambda one: not one.is_unread and one not in surplus)
    captions = [[caption.words()] for caption in table.elements("caption")]
    origins = {
        (down + len(captions), across): (top + len(captions), left)
        for (down, across), (top, left) in grid.origins.items()
    }
    return [*captions, *grid.texts()], origins
