"""Every random table of a book, by key and by name, with the links between them followed."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from urllib.parse import unquote

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.random_tables.limits import MOST_TABLES
from rulepress.random_tables.records import to_record
from rulepress.random_tables.table import Blank, Cell, RandomTable
from rulepress.text.numbers import listed, number
from rulepress_macros.pages.addresses import from_root
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.links import Links
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.found import FoundTable, LikelyTable, PrintedTable, TableTarget
from rulepress_macros.pages.tables.rollers import column_of

_MOST_NAMED = 8


class Catalogue:
    def __init__(
        self, found: Mapping[Page, Findings], links: Links, diagnostics: Diagnostics
    ) -> None:
        self._links = links
        self._targets: dict[str, dict[str, str]] = {}
        self._by_name: dict[tuple[str, str], str | None] = {}
        self.likely = [one for findings in found.values() for one in findings.of(LikelyTable)]
        self.by_key: dict[str, FoundTable] = {}
        pages = {page.path: page for page in found}
        for page, findings in found.items():
            own = [one for printed in findings.of(PrintedTable) for one in printed.tables]
            if len(self.by_key) + len(own) > MOST_TABLES:
                what = (
                    f"Its tables do not roll, since a book may have {number(MOST_TABLES)} at most."
                )
                fix = "Put find_tables: false in the front matter of some pages, or split the book."
                diagnostics.add(Diagnostic(None, what, fix, file=page.file))
                continue
            self._targets[_page(page.url)] = dict(findings.of(TableTarget))
            for one in own:
                name = page.path, _spoken(one.table.name)
                self._by_name[name] = (
                    None if name in self._by_name else one.table.key
                )  # no guessing
                self.by_key[one.table.key] = one
        self.by_key |= {
            key: replace(one, table=self._linked(one, pages[one.page]))
            for key, one in self.by_key.items()
            if one.references
        }

    def get(self, key: str) -> RandomTable | None:
        return self.by_key[key].table if key in self.by_key else None

    def linked_by(self, link: Link, page: Page) -> FoundTable | None:
        address = None if link in self._links.without_heading else self._links.address(link)
        if address is None or (target := from_root(address, page.url)) is None:
            return None
        targets = self._targets.get(_page(target.path), {})
        return self.by_key.get(targets.get(loose(unquote(target.fragment)), ""))

    def find(self, name: str) -> FoundTable:
        """By its name, by `page.md#name`, by its column's heading, or by part of its name."""
        every, wanted = list(self.by_key.values()), loose(name)
        page, _, own = name.rpartition("#")
        if on_page := [one for one in every if page and one.page.endswith(page.strip())]:
            exact = [one for one in on_page if one.page == page.strip()]
            every, wanted = exact or on_page, loose(own)
        for matches in (
            [one for one in every if loose(one.table.name) == wanted],
            [one for one in every if wanted and wanted in map(loose, one.table.columns)],
            [one for one in every if wanted and wanted in loose(one.table.name)],
        ):
            if len(matches) == 1:
                return matches[0]
            if matches:
                names = [f"“{one.full_name}”" for one in matches[:_MOST_NAMED]]
                raise RulepressError(
                    f"{len(matches)} tables answer to {excerpt(name)}. "
                    f"Say which, as in {listed(names, 'or')}."
                )
        raise RulepressError(self._absence(name, every))

    @cached_property
    def shelf(self) -> bytes:
        """All the tables in one file, which a page fetches if it needs another page's."""
        records = {key: to_record(found.table) for key, found in self.by_key.items()}
        return json.dumps(records, separators=(",", ":"), ensure_ascii=False).encode()

    @cached_property
    def shelf_path(self) -> str:
        return f"assets/tables-{hashlib.sha256(self.shelf).hexdigest()[:12]}.json"

    def _absence(self, name: str, known: list[FoundTable]) -> str:
        for one in self.likely:
            if loose(one.table.name) == loose(name):
                return (
                    f"{excerpt(name)} in {one.page} does not roll. {one.doubt} "
                    f"Put {one.declaration} on the line before it."
                )
        advice = (
            suggestion(name, (one.table.name for one in known))
            if known
            else "This book has none. Is find_tables: true among the plugin's options?"
        )
        return f"There is no random table {excerpt(name)}. {advice}"

    def _linked(self, found: FoundTable, page: Page) -> RandomTable:
        table, keys, blanks = found.table, {}, {}
        for place, links, names, rollers in found.references:
            blanks[place] = tuple(
                Blank(start, end, other.table.key, column_of(link, other.table))
                for start, end, link in rollers
                if (other := self.linked_by(link, page))
            )
            by_link = (self.linked_by(link, page) for link in links)
            by_name = (self._by_name.get((found.page, _spoken(name))) for name in names)
            keys[place] = [*(one.table.key for one in by_link if one), *filter(None, by_name)]

        def linked(cell: Cell) -> Cell:
            # "Roll again", as a link to its own table, is one roll and not two.
            own = table.key if cell.again else None
            # In "Roll twice on …", a roller is the name of a table and no blank.
            is_once = cell.times == 1 and cell.times_rolled is None
            filled = blanks.get(cell.place, ()) if is_once else ()
            spent = {own, *(blank.key for blank in filled)}
            others = dict.fromkeys(key for key in keys.get(cell.place, ()) if key not in spent)
            return replace(cell, links=tuple(others), blanks=filled) if others or filled else cell

        rows = (replace(row, cells=tuple(map(linked, row.cells))) for row in table.rows)
        return replace(table, rows=tuple(rows))


def _page(url: str) -> str:
    return unquote(url).removesuffix("index.html").strip("./")


def _spoken(name: str) -> str:
    """A row may say “trinket” for the table “Treasure: Trinkets”."""
    return loose(name.rpartition(": ")[2]).removesuffix("s")
