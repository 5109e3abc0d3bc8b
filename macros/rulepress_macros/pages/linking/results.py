"""The words of a random table's results that lead somewhere: its author's links, and entries."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from rulepress.random_tables.table import Cell, Lead
from rulepress.text.words import Words
from rulepress_macros.pages.addresses import from_root
from rulepress_macros.pages.entries.fighters import Fighter, Fighters
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.lists import Lists
from rulepress_macros.pages.grid import Grid
from rulepress_macros.pages.linking.counts import in_figures, in_words
from rulepress_macros.pages.linking.entry_names import families, index_names, plain_names
from rulepress_macros.pages.linking.names import Mention, Names
from rulepress_macros.pages.links import Links
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.found import FoundTable
from rulepress_macros.pages.tables.rollers import is_roller

_BARE_FIGURE = re.compile(r"[\W\d]+?(?: ?[(\[].*)?")
_CELLS_FOR_EACH_NAME, _FEWEST_SCORES = 4, 3


class _Candidate(NamedTuple):
    cell: Cell
    lead: Lead
    entry: FoundEntry

    @property
    def words(self) -> str:
        return self.cell.text[self.lead.start : self.lead.end]

    @property
    def is_as_spelled(self) -> bool:
        return self.words == self.entry.entry.name

    @property
    def is_counted(self) -> bool:
        return self.lead.how_many is not None or self.lead.counted_by is not None

    @property
    def is_plainly_named(self) -> bool:
        """It is counted, or ends its result, as a thing does and a describing word does not."""
        return self.is_counted or self.cell.text.rstrip(".").endswith(self.words)


class ResultLinks:
    def __init__(
        self,
        lists: Lists,
        links: Links,
        pages: Mapping[str, Page],
        drafts: Set[str],
        language: Words,
        fighters: Fighters,
    ) -> None:
        self._fighters = fighters
        self._links, self._pages, self._language = links, pages, language
        self._listed = {
            one: listed.key
            for listed in lists.by_key.values()
            for one in listed.entries
            if one.page not in drafts
        }
        self._firsts = {family: members[0] for family, members in families(self._listed).items()}
        self._list_of = {one: self._listed[first] for one, first in self._firsts.items()}
        self._list_of |= self._listed

    @cached_property
    def _names(self) -> Names[FoundEntry]:
        return Names(plain_names(self._listed), self._language)

    @cached_property
    def _index_names(self) -> Names[FoundEntry]:
        return Names(index_names(self._listed, self._language), self._language)

    def _mentions(self, text: str) -> Iterator[Mention[FoundEntry]]:
        """“Rat, giant” must be the whole result, or it might be “a rat, giant bats”."""
        mentions, head = [*self._names.within(text)], text.partition("(")[0].rstrip(". ")
        if "," in head:
            for one in (*mentions, *self._index_names.within(head)):
                if (one.start, one.end) == (0, len(head)):
                    return iter([one, *(later for later in mentions if later.start >= one.end)])
        return iter(mentions)

    def added_to(self, found: FoundTable) -> FoundTable:
        if not (self._pages[found.page].options.reference and (self._list_of or found.references)):
            return found
        table = found.table
        cells = [cell for row in table.rows for cell in row.cells]
        leads = {cell: [*self._authored(cell, found)] for cell in cells}
        for sure in self._sure([*self._candidates(cells, found)], cells):
            cell, lead = sure.cell, sure.lead
            if not any(one.start < lead.end and lead.start < one.end for one in leads[cell]):
                leads[cell].append(lead)
        if not any(leads.values()):
            return found

        def linked(cell: Cell) -> Cell:
            rolled = [one[:2] for one in cell.dice] + [one[:2] for one in cell.blanks]
            clear = (
                in_words(one, cell, self._language)
                for one in sorted(leads[cell], key=lambda one: one.start)
                if not any(start < one.end and one.start < end for start, end in rolled)
            )
            return replace(cell, leads=tuple(clear))

        rows = (replace(row, cells=tuple(map(linked, row.cells))) for row in table.rows)
        return replace(found, table=replace(table, rows=tuple(rows)))

    def _authored(self, cell: Cell, found: FoundTable) -> Iterator[Lead]:
        links = next((one.links for one in found.references if one.place == cell.place), ())
        reached = 0
        for link in links:
            address, words = self._links.address(link), link.element.words()
            start = cell.text.find(words, reached)
            if address and address != "#" and words and start >= 0 and not is_roller(link):
                target = from_root(address, self._pages[found.page].url)
                if target and not address.startswith("/"):
                    address = target.geturl()
                reached = start + len(words)
                yield self._lead(cell, start, reached, address, self._fighters.at(address))

    def _candidates(self, cells: list[Cell], found: FoundTable) -> Iterator[_Candidate]:
        if not self._list_of:
            return
        rows = Grid(found.element).rows
        for cell in cells:
            for start, end, entries in self._mentions(cell.text):
                entry = _nearest(entries, found.page)
                if entry and entry.element not in rows[cell.place[0]].lineage():
                    address = self._pages[entry.page].url
                    address += f"#{quote(entry.anchor)}" if entry.anchor else ""
                    fighter = self._fighters.at(address, entry.entry.name)
                    yield _Candidate(cell, self._lead(cell, start, end, address, fighter), entry)

    def _lead(
        self, cell: Cell, start: int, end: int, address: str, fighter: Fighter | None
    ) -> Lead:
        lead = Lead(start, end, address, fighter=fighter.as_json if fighter else "")
        return in_figures(lead, cell, self._language)

    def _sure(self, candidates: list[_Candidate], cells: list[Cell]) -> Iterator[_Candidate]:
        """A spell called Light is not meant by “light rain”, so a lone word needs more to go on."""
        named = Counter(self._list_of[one.entry] for one in candidates if one.is_plainly_named)
        counted = {
            self._list_of[one.entry] for one in candidates if one.lead.counted_by is not None
        }
        capitals_tell = not self._language["capitalised"]
        for one in candidates:
            key = self._list_of[one.entry]
            is_among_fellows = key in counted or named[key] * _CELLS_FOR_EACH_NAME >= len(cells)
            is_likely = is_among_fellows or _has_scores(self._firsts.get(one.entry, one.entry))
            if one.entry not in self._listed:  # a family: Giant is not meant by “giant leech”
                is_sure = self._stands_alone(one) and is_likely
            else:
                is_sure = (
                    one.is_counted
                    or not one.words.isalpha()
                    or (capitals_tell and one.is_as_spelled and _follows_a_small_letter(one))
                    or (is_likely and (capitals_tell or self._stands_alone(one)))
                )
            if is_sure:
                yield one

    def _stands_alone(self, one: _Candidate) -> bool:
        """Only a count, a mark or an “or” is next to it, so it is no part of a longer phrase."""
        text = one.cell.text
        beside = (*text[: one.lead.start].split()[-1:], *text[one.lead.end :].split()[:1])
        words = (word for word in beside if word.rstrip(".").isalpha())
        return all(word in self._language["either"] for word in words)


def _has_scores(found: FoundEntry) -> bool:
    """A creature has several bare figures, where a spell's have units: 60 feet, 1 hour."""
    figures = [one.text for one in found.entry.fields.values() if re.match(r"\W?\d", one.text)]
    bare = sum(bool(_BARE_FIGURE.fullmatch(text)) for text in figures)
    return bare >= _FEWEST_SCORES and bare > 2 * (len(figures) - bare)


def _follows_a_small_letter(one: _Candidate) -> bool:
    """So its capital marks a name, and neither a sentence's start nor a title."""
    last = "".join(one.cell.text[: one.lead.start].split()[-1:])
    return one.words[0].isupper() and last.isalpha() and last.islower()


def _nearest(entries: list[FoundEntry], page: str) -> FoundEntry | None:
    """Of namesakes, the one on the same page or in the closest folder. None if there is a tie."""
    by_nearness: dict[int, dict[object, FoundEntry]] = defaultdict(dict)
    for one in entries:
        by_nearness[len(posixpath.commonpath([one.page, page]))][one.element] = one
    nearest, *others = by_nearness[max(by_nearness)].values()
    return None if others else nearest
