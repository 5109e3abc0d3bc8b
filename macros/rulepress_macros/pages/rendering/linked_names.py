"""Links entries in a table's results, and terms at their first mention in each section.

They are markup, so paper and the search have only their words.
"""

import re
from collections.abc import Iterator
from functools import partial

from rulepress_macros.markup import element
from rulepress_macros.pages.addresses import moved
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.linking.terms import Term
from rulepress_macros.pages.outline import blocks, is_left_alone
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tables.found import PrintedTable
from rulepress_macros.pages.tree import HEADINGS, Element, Markup, Run

_NO_LINK_IN = {
    *HEADINGS,
    *("a", "abbr", "button", "caption", "dt", "kbd", "label", "summary", "th", "thead"),
}


def link_names(index: Index, page: Page, reader: Page, edits: Edits) -> None:
    if not page.options.reference:
        return
    for printed in index.found[page].of(PrintedTable):
        _link_entries(index, printed, reader, edits)
    for term in index.terms.all:
        if term.page is page:
            edits.set(term.element, "id", term.anchor)
    if index.terms.all and page.settings.get("link_terms", True):
        _link_terms(index, page, reader, edits)


def _link_entries(index: Index, printed: PrintedTable, reader: Page, edits: Edits) -> None:
    tables = filter(None, (index.tables.get(one.table.key) for one in printed.tables))
    cells = [cell for table in tables for row in table.rows for cell in row.cells if cell.leads]
    grid = Grid(printed.element).cells if cells else []
    for cell in cells:
        row, position = cell.place
        runs = [*_texts(grid[row][position].element)]
        authored = {
            one.words() for one in grid[row][position].element.descendants() if one.tag == "a"
        }
        for lead in cell.leads:
            if (words := cell.text[lead.start : lead.end]) in authored:
                continue
            pattern = r"\b" + r"\s+".join(map(re.escape, words.split())) + r"\b"
            link = partial(_link, moved(lead.address or "./", "", reader.url), None)
            places = ((run, one) for run in runs for one in re.finditer(pattern, str(run.node)))
            any(edits.mark_up(run, *one.span(), link) for run, one in places if _may_link(run))


def _link_terms(index: Index, page: Page, reader: Page, edits: Edits) -> None:
    mentioned: set[Term] = set()
    for block in blocks(page, index.found[page]):
        if block.element.tag in HEADINGS:
            mentioned.clear()
        for run in _texts(block.element, inline=True):
            for (start, end, _), term in index.terms.within(str(run.node)):
                if term in mentioned or block.element in term.definition:
                    continue
                link = partial(_link, moved(term.address, "", reader.url), "rp-term")
                if _may_link(run) and edits.mark_up(run, start, end, link):
                    mentioned.add(term)
                elif run.parent.tag == "a" and run.parent.get("href").endswith(f"#{term.anchor}"):
                    mentioned.add(term)  # by its author


def _texts(block: Element, *, inline: bool = False) -> Iterator[Run]:
    return (run for run in block.runs(inline=inline) if isinstance(run.node, str))


def _may_link(run: Run) -> bool:
    return not any(
        one.tag in _NO_LINK_IN or is_left_alone(one) or "admonition-title" in one.classes
        for one in run.parent.lineage()
    )


def _link(address: str, style: str | None, words: str) -> Markup:
    return Markup(element("a", words, href=address, class_=style), words)
