"""The lists that a book declares, each with its entries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rulepress.entries.declaration import MOST_ENTRIES, ListDeclaration
from rulepress.entries.filters import folded
from rulepress.errors import find
from rulepress.text.words import Words
from rulepress_macros.pages.entries.facets import finished
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.entries.members import chosen, labels_of
from rulepress_macros.pages.entries.supplied_labels import new_labels, relabelled
from rulepress_macros.pages.entries.unprinted import revealed
from rulepress_macros.pages.page import Page


class Lists:
    def __init__(
        self,
        declared: Mapping[str, ListDeclaration],
        candidates: Sequence[FoundEntry],
        language: Words,
    ) -> None:
        """`candidates` are the entries of the public pages, in reading order."""
        self.declared, self.candidates = declared, candidates
        self.by_key = {
            key: list_of(key, one, chosen(one, candidates), language)
            for key, one in declared.items()
        }
        # An entry may be in several lists, and a table may hold several entries.
        entries = (one for listed in self.by_key.values() for one in listed.entries)
        distinct = {(one.element, one.entry.name): one for one in entries}
        self._by_page: dict[str, list[FoundEntry]] = defaultdict(list)
        for one in sorted(distinct.values(), key=lambda one: one.element.start):
            self._by_page[one.page].append(one)

    def find(self, name: str) -> EntryList:
        """By its key, or else by the name that readers see."""
        named = {folded(one.name): one for one in self.by_key.values()}
        if name not in self.by_key and folded(name) in named:
            return named[folded(name)]
        return find("list", name, self.by_key)

    def on(self, page: Page) -> list[FoundEntry]:
        """Those entries of the page that are in a list."""
        return self._by_page.get(page.path, [])

    def anchors(self, path: str) -> list[str]:
        return [one.anchor for one in self._by_page.get(path, ()) if one.anchor]


def list_of(
    key: str, declaration: ListDeclaration, entries: Sequence[FoundEntry], language: Words
) -> EntryList:
    left_off = len(entries[MOST_ENTRIES:])
    entries = [revealed(one, declaration.shown) for one in entries[:MOST_ENTRIES]]
    done, columns, filters = finished(entries, declaration.units)
    new = new_labels(entries, done, language)
    entries = [relabelled(one, new) for one in done] if new else done
    labels = {folded(english): shown for english, shown in new.items()} | labels_of(entries)

    def known(written: Sequence[str] | None, otherwise: tuple[str, ...]) -> tuple[str, ...]:
        if written is None:
            return tuple(new.get(label, label) for label in otherwise)
        return tuple(dict.fromkeys(labels[one] for one in map(folded, written) if one in labels))

    columns, filters = known(declaration.columns, columns), known(declaration.filters, filters)
    return EntryList(
        key, declaration.named(key).name, tuple(entries), columns, filters, new, left_off
    )
