"""Every random table of a book, by key and by name, with the links between them followed."""

import hashlib
import json
from dataclasses import replace
from functools import cached_property
from urllib.parse import unquote, urljoin, urlsplit

from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.random_tables.records import to_record
from rulepress.random_tables.results import tables_named
from rulepress.random_tables.table import Cell, RandomTable
from rulepress.text.numbers import listed
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.tables.found import Found, Survey

_MOST_NAMED = 8


class Catalogue:
    def __init__(self, surveys: dict[str, Survey]) -> None:
        """`surveys` are by the address of their page, in reading order."""
        self._targets = {_page(url): survey.targets for url, survey in surveys.items()}
        self._by_name: dict[tuple[str, str], str | None] = {}
        for found in (found for survey in surveys.values() for found in survey.tables):
            name = found.page, _spoken(found.table.name)
            self._by_name[name] = None if name in self._by_name else found.table.key  # no guessing
        self.likely = [found for survey in surveys.values() for found in survey.likely]
        self.dice = sum(survey.dice for survey in surveys.values())
        self.tables = {
            found.table.key: replace(found, table=self._linked(found, url))
            for url, survey in surveys.items()
            for found in survey.tables
        }

    def get(self, key: str) -> RandomTable | None:
        return self.tables[key].table if key in self.tables else None

    def key_at(self, address: str, page_url: str) -> str | None:
        """The table that a link on a page leads to."""
        try:
            target = urlsplit(urljoin(f"/{page_url}", address))
        except ValueError:
            return None
        targets = {} if target.netloc else self._targets.get(_page(target.path), {})
        return targets.get(loose(unquote(target.fragment)))

    def find(self, name: str) -> Found:
        """By its name, by `page.md#name`, by its column's heading, or by part of its name."""
        every, wanted = list(self.tables.values()), loose(name)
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
        records = {key: to_record(found.table) for key, found in self.tables.items()}
        return json.dumps(records, separators=(",", ":"), ensure_ascii=False).encode()

    @cached_property
    def shelf_path(self) -> str:
        return f"assets/tables-{hashlib.sha256(self.shelf).hexdigest()[:12]}.json"

    def _absence(self, name: str, known: list[Found]) -> str:
        for one in self.likely:
            if loose(one.table.name) == loose(name):
                return (
                    f"{excerpt(name)} in {one.page} names no dice. "
                    f"Put <!-- roll: {one.table.dice} --> on the line before it."
                )
        advice = (
            suggestion(name, (one.table.name for one in known))
            if known
            else "This book has none. Is find_tables: true among the plugin's options?"
        )
        return f"There is no random table {excerpt(name)}. {advice}"

    def _linked(self, found: Found, url: str) -> RandomTable:
        table = found.table

        def linked(cell: Cell) -> Cell:
            keys = (self.key_at(address, url) for address in found.links.get(cell.place, ()))
            named = (
                self._by_name.get((found.page, _spoken(one))) for one in tables_named(cell.text)
            )
            # "Roll again", as a link to its own table, is one roll and not two.
            others = [
                key for key in (*keys, *named) if key and not (cell.again and key == table.key)
            ]
            return replace(cell, links=tuple(dict.fromkeys(others))) if others else cell

        rows = (replace(row, cells=tuple(map(linked, row.cells))) for row in table.rows)
        return replace(table, rows=tuple(rows))


def _page(url: str) -> str:
    return unquote(url).removesuffix("index.html").strip("./")


def _spoken(name: str) -> str:
    """A row may say “trinket” for the table “Treasure: Trinkets”."""
    return loose(name.rpartition(": ")[2]).removesuffix("s")
