"""The book's menu follows the source's, as far as the author has not arranged it otherwise."""

from collections import Counter
from collections.abc import Container, Mapping
from difflib import SequenceMatcher

from rulepress_macros.authoring.updating.menu_lines import Entry

Trail = tuple[str, ...]


def follow(
    book: Entry,
    before: Entry,
    after: Entry,
    renamed: Mapping[str, str],
    absent: Container[str],
    staying: Container[str],
) -> bool:
    """Changes `book`. Returns whether a new order in the source gave way to the author's.

    `absent` pages have no place in the menu, and `staying` ones keep theirs without the source.
    """
    for entry in (*book.below(), *before.below()):
        if entry.target in renamed:
            entry.reword(entry.label, renamed[entry.target])
    old, new, own = before.leaves(), after.leaves(), book.leaves()
    shared = [target for target in old if target in new and target in own]
    trails = _new_trails(before, after)
    homes = _homes(book, before, trails)
    moved = _moved(shared, old, new, trails)
    is_rearranged = _is_rearranged(shared, old, own)
    for entry in list(book.below()):
        has_left = entry.target in old and entry.target not in new
        if entry.target in absent or (has_left and entry.target not in staying):
            entry.target = ""
    waiting = {
        target: Entry(entry.label, target)
        for target, entry in new.items()
        if target not in old and target not in own and target not in absent
    }
    for target in () if is_rearranged else moved:
        if own[target].target:
            own[target].detach()
            waiting[target] = own[target]
    _Placing(book.leaves(), waiting, homes).fill(after, book)
    return is_rearranged and bool(moved)


def _new_trails(before: Entry, after: Entry) -> dict[Trail, Trail]:
    """A section that has only changed its name is known by its pages."""
    old, new = ({one.trail for one in tree.below() if one.children} for tree in (before, after))
    pages = after.leaves()
    trails: dict[Trail, Trail] = {(): ()}
    for section in (one for one in before.below() if one.children):
        trail, parent = section.trail, trails[section.trail[:-1]]
        places = (pages[page].trail[:-1] for page in section.leaves() if page in pages)
        beside = Counter(one[: len(trail)] for one in places if one[: len(trail)][:-1] == parent)
        fresh = (one for one, _ in beside.most_common() if (*trail[:-1], *one[-1:]) not in old)
        free = (one for one in fresh if one not in trails.values())
        same = (*parent, section.label)
        trails[trail] = same if same in new else next(free, same)
    return trails


def _homes(book: Entry, before: Entry, trails: Mapping[Trail, Trail]) -> dict[Trail, Entry]:
    """The book's section for each of the source's, renamed with it unless the author has."""
    homes = {one.trail: one for one in book.below() if one.children}
    own, named = book.leaves(), dict(homes)
    for section in (one for one in before.below() if one.children):
        places = Counter(_counterparts(section, own))
        home = named.get(section.trail) or next((one for one, _ in places.most_common(1)), None)
        if home and home.parent:
            trail = trails[section.trail]
            homes[trail] = home
            if home.label == section.label != trail[-1]:
                home.reword(trail[-1], "")
    return homes


def _counterparts(entry: Entry, own: Mapping[str, Entry]) -> list[Entry]:
    """For each of the entry's pages in the book, what stands as far above it there."""
    found = []
    for target, leaf in entry.leaves().items():
        if place := own.get(target):
            for _ in range(len(leaf.trail) - len(entry.trail)):
                place = place.parent or place
            found.append(place)
    return found


def _moved(
    shared: list[str],
    old: Mapping[str, Entry],
    new: Mapping[str, Entry],
    trails: Mapping[Trail, Trail],
) -> list[str]:
    staying = {one for one in shared if trails[old[one].trail[:-1]] == new[one].trail[:-1]}
    first, second = ([one for one in order if one in staying] for order in (old, new))
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    staying = {one for start, _, size in blocks for one in first[start : start + size]}
    return [one for one in shared if one not in staying]


def _is_rearranged(shared: list[str], old: Mapping[str, Entry], own: Mapping[str, Entry]) -> bool:
    pairs, among = {(old[one].parent, own[one].parent) for one in shared}, set(shared)
    is_regrouped = any(len(set(side)) != len(pairs) for side in zip(*pairs, strict=True))
    return is_regrouped or shared != [one for one in own if one in among]


class _Placing:
    """Puts each waiting entry after what it follows in the source."""

    def __init__(
        self, placed: dict[str, Entry], waiting: dict[str, Entry], homes: dict[Trail, Entry]
    ) -> None:
        self._placed, self._waiting, self._homes = placed, waiting, homes

    def fill(self, section: Entry, home: Entry) -> None:
        places = [self._place_of(child) for child in section.children]
        at = next((home.children.index(one) for one in places if one in home.children), 0)
        for child, place in zip(section.children, places, strict=True):
            is_awaited = any(target in self._waiting for target in child.leaves())
            if is_awaited and place is None:
                place = self._waiting.get(child.target) or self._section_for(child, home)
                if place.parent is home and home.children.index(place) < at:
                    at -= 1
                place.detach()
                home.adopt(place, at)
            if place in home.children:
                at = home.children.index(place) + 1
            if is_awaited and child.children:
                self.fill(child, place if place and not place.target else home)

    def _section_for(self, section: Entry, home: Entry) -> Entry:
        """The book may have it still, with the author's own pages in it."""
        known = self._homes.get(section.trail)
        is_free = known and known is not home and home not in known.below()
        return known if known and is_free else Entry(section.label)

    def _place_of(self, entry: Entry) -> Entry | None:
        places = _counterparts(entry, self._placed)
        if places and entry.children and (known := self._homes.get(entry.trail)):
            return known
        return next((one for one, _ in Counter(places).most_common(1)), None)
