"""The entries that can be sent to the board's fight, and their hit points."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import quote

from rulepress.entries.declaration import ListDeclaration
from rulepress.rules.hit_points import HitPoints
from rulepress.text.words import Words
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.hit_point_fields import (
    as_declared,
    by_labels,
    health_labels,
    is_fenced,
    with_hit_points,
)
from rulepress_macros.pages.entries.lists import Lists
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import HEADINGS

# A number with at most a unit or a second figure: “13”, “30 ft.”, “7 [12]”, but no dice.
_SHORT_FIGURE = re.compile(r"(?!.*[0-9][^\W\d][0-9])[-+−–]?[0-9].{0,9}")
_MOST_FIGURES = 4


class Fighter(NamedTuple):
    found: FoundEntry
    address: str
    """From the site's root."""
    hit_points: HitPoints
    labels: set[str]
    """Of the fields that give its hit points and hit dice."""
    columns: Sequence[str]
    """The labels that its list shows, if it is in one."""

    @property
    def leading_figures(self) -> str:
        """What a fight shows beside its hit points, without any remark in brackets."""
        fields = self.found.entry.fields.items()
        texts = {label: re.sub(r" \([^()]*\)$", "", field.text) for label, field in fields}
        short = [
            one for one in texts if one not in self.labels and _SHORT_FIGURE.fullmatch(texts[one])
        ]
        shown = [one for one in self.columns if one in short] or short
        return " · ".join(f"{one} {texts[one]}" for one in shown[:_MOST_FIGURES])

    @property
    def as_json(self) -> str:
        about = {"name": self.found.entry.name, "address": self.address}
        return json.dumps(about | self.hit_points._asdict(), ensure_ascii=False)


class Fighters:
    def __init__(
        self,
        lists: Lists,
        candidates: Sequence[FoundEntry],
        pages: Mapping[str, Page],
        language: Words,
    ) -> None:
        """`candidates` are the whole book's, or none if it has no board."""
        self._by_page: dict[str, list[Fighter]] = {}
        self._by_address: dict[str, list[Fighter]] = {}
        seen = set()
        columns = {
            one: listed.columns for listed in lists.by_key.values() for one in listed.entries
        }
        for found, figures, declared in _read(lists, candidates, language) if candidates else ():
            page, identity = pages[found.page], (found.element, found.entry.name)
            if figures is not None and identity not in seen:
                address = page.url + (f"#{quote(found.anchor)}" if found.anchor else "")
                labels = health_labels(found, language, declared)
                fighter = Fighter(found, address, figures, labels, columns.get(found, ()))
                self._by_page.setdefault(found.page, []).append(fighter)
                self._by_address.setdefault(address, []).append(fighter)
            seen.add(identity)

    def on(self, page: Page) -> list[Fighter]:
        return self._by_page.get(page.path, [])

    def at(self, address: str, name: str = "") -> Fighter | None:
        """Creatures that share a table share its address, and only a name tells them apart."""
        there = self._by_address.get(address, [])
        named = [one for one in there if name in ("", one.found.entry.name)]
        return named[0] if len(named) == 1 else None


def _read(
    lists: Lists, candidates: Iterable[FoundEntry], language: Words
) -> Iterator[tuple[FoundEntry, HitPoints | None, ListDeclaration | None]]:
    """The surest reading of an entry comes first. None is for what is no creature."""
    others: list[FoundEntry] = []
    for key, listed in lists.by_key.items():
        declared = with_hit_points(lists.declared[key], listed.entries, language)
        if declared.hit_points or declared.hit_dice:
            yield from ((one, as_declared(one, declared), declared) for one in listed.entries)
        else:  # a spell may have the figures of what it summons
            others += (
                one for one in listed.entries if declared.hit_points == "" or not is_fenced(one)
            )
    yield from ((one, None, None) for one in others)
    for one in candidates:
        if (figures := by_labels(one, language)) is not None and _is_named_for_them(one):
            yield one, figures, None


def _is_named_for_them(found: FoundEntry) -> bool:
    """A room has prose before its monster's figures, and a row may be a level or a door."""
    if found.shape == "row" or not found.figures:
        return False
    if found.shape == "block" or is_fenced(found):
        return True
    own = {*found.figures[0].lineage()}
    is_page = found.shape == "page"
    blocks = (found.element if is_page else found.element.parent or found.element).elements()
    after = blocks[0 if is_page else blocks.index(found.element) :]
    before = takewhile(lambda one: one not in own, after)
    return all(one.tag in HEADINGS or not one.words() for one in before)
