"""The folder or the heading that each entry is in, where that says more than its initial."""

import posixpath
from collections.abc import Iterator, Sequence
from itertools import groupby

from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import FOLDER, GROUP

_FEWEST_IN_AN_INDEX = 6
_MOST_RUNS_IN_AN_INDEX = 2.5  # for each of its parts, since a few names are filed out of order


def places_of(entries: Sequence[FoundEntry]) -> Iterator[tuple[str, list[str]]]:
    """Each label that is worth having, with every entry's value, which may be blank."""
    folders = [posixpath.basename(posixpath.dirname(one.page)) for one in entries]
    for label, places in ((FOLDER, folders), (GROUP, _groups(entries))):
        count, placed = len({*places} - {""}), sum(map(bool, places))
        if 1 < count <= placed / 2 and not _is_an_index(entries, places):
            yield label, places


def outers_of(found: FoundEntry) -> list[FoundEntry]:
    """The nearest first."""
    return [found.outer, *outers_of(found.outer)] if found.outer else []


def _groups(entries: Sequence[FoundEntry]) -> list[str]:
    """The nearest heading that is no entry itself, and is not over them all."""
    lineages = [outers_of(one) for one in entries]
    over_all = set.intersection(*({one.element for one in each} for each in lineages or [[]]))
    passed = over_all | {one.element for one in entries}
    pages = [each[-1].entry.name if each else "" for each in lineages]
    if _is_an_index(entries, pages):
        passed |= {each[-1].element for each in lineages if each}
    names = ((one.entry.name for one in each if one.element not in passed) for each in lineages)
    return [next(each, "") for each in names]


def _is_an_index(entries: Sequence[FoundEntry], places: Sequence[str]) -> bool:
    """In the order of the alphabet, each place's entries come together."""
    names = (_filed_under(one, place) for one, place in zip(entries, places, strict=True))
    in_order = (place for _, place in sorted(zip(names, places, strict=True)) if place)
    count = len({*places} - {""})
    runs = len([*groupby(in_order)])
    return count >= _FEWEST_IN_AN_INDEX and runs < _MOST_RUNS_IN_AN_INDEX * count


def _filed_under(found: FoundEntry, place: str) -> str:
    """On a page for D to F, the red dragon is under “Dragon”."""
    names = [one.entry.name for one in (found, *outers_of(found))]
    return names[names.index(place, 1) - 1 if place in names[1:] else 0].casefold()
