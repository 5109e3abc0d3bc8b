"""The lists that a book declares, each with its entries."""

from collections.abc import Mapping

from rulepress.errors import find
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.page import Page


class Lists:
    def __init__(self, by_key: Mapping[str, EntryList]) -> None:
        self.by_key = by_key

    def find(self, name: str) -> EntryList:
        return find("list", name, self.by_key)

    def on(self, page: Page) -> list[FoundEntry]:
        """Those entries of the page that are in a list."""
        entries = (one for listed in self.by_key.values() for one in listed.entries)
        return [*dict.fromkeys(one for one in entries if one.page == page.path)]
