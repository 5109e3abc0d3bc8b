"""The lists that a book seems to have: siblings that share labels, where they are at home."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from rulepress.entries.declaration import MOST_LISTS, ListDeclaration
from rulepress_macros.pages.entries.facets import named_by_owners
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import Guess, declarations
from rulepress_macros.pages.entries.guessing.families import FEWEST, Family, families, shared_labels
from rulepress_macros.pages.entries.guessing.reprints import without_reprints
from rulepress_macros.pages.entries.guessing.signs_of_a_list import is_a_list
from rulepress_macros.pages.entries.guessing.sister_folders import gathered, is_orderly
from rulepress_macros.pages.tree import HEADINGS, Element

Key = TypeVar("Key", bound=Hashable)

_SHARE_OF_A_FOLDER, _PAGES_IN_ANY_FOLDER = 0.25, 8  # either is enough, of entries that are pages
_SHARE_AT_HOME, _ENOUGH_AT_HOME = 0.8, 20  # with either, those elsewhere on the page join them
_SHARE_OF_SIBLINGS, _SHARE_WITH_ONE_LABEL, _ENOUGH_SIBLINGS = 0.5, 0.75, 30
_HANDFUL, _TIMES_A_HANDFUL = 10, 10
_FEW, _TIMES_A_FEW = 20, 5


def guessed_lists(candidates: Sequence[FoundEntry]) -> list[ListDeclaration]:
    """`candidates` are the whole book's, in reading order."""
    by_folder = _by_folder(candidates)
    guesses = [guess for folder, within in by_folder.items() for guess in _in(folder, within)]
    guesses = [one for one in gathered(guesses, candidates) if is_a_list(one.family)]
    listed = {one for guess in guesses for one in named_by_owners(guess.family.members)}
    rows = [one for one in candidates if one.shape == "row" and not _is_within(one, listed)]
    for page, within in _grouped(rows, lambda one: one.page).items():
        for members in _grouped(within, _header).values():
            if is_a_list(family := Family(members, shared_labels(members))):
                guesses.append(Guess(page, family))
    guesses = [
        one for one in guesses if not any(_is_dwarfed(one.family, each.family) for each in guesses)
    ]
    order = {one: at for at, one in enumerate(candidates)}
    guesses.sort(key=lambda guess: order[guess.family.members[0]])
    return declarations(without_reprints(guesses)[:MOST_LISTS], candidates)


def _by_folder(candidates: Sequence[FoundEntry]) -> dict[str, list[FoundEntry]]:
    """A page that has a folder to itself, for its pictures, counts as standing beside that."""
    sizes = Counter(posixpath.dirname(page) for page in {one.page for one in candidates})

    def folder_of(found: FoundEntry) -> str:
        folder = posixpath.dirname(found.page)
        return folder if sizes[folder] > 1 else posixpath.dirname(folder)

    return _grouped(candidates, folder_of)


def _in(folder: str, candidates: Sequence[FoundEntry]) -> Iterator[Guess]:
    """A family that fills a folder is one list. Otherwise each page may have its own."""
    pages = {one.page for one in candidates}
    for family in families([one for one in candidates if one.shape != "row"]):
        at_home = _at_home(family)
        homes = _grouped(at_home, lambda one: one.page)
        whole = sum(one.shape == "page" for one in named_by_owners(at_home))
        fills = 2 * len(homes) > len(pages) and len(homes) >= FEWEST
        is_much = whole >= FEWEST and whole > _SHARE_OF_A_FOLDER * len(pages)
        if fills or is_much or whole >= _PAGES_IN_ANY_FOLDER:
            within = family._replace(members=family.members if fills else at_home)
            # Too few for a list may yet be gathered with those of the next folder.
            if is_orderly(within.members) and (whole or is_a_list(within)):
                yield Guess(folder, within)
                continue
            if is_a_list(within):  # a folder of adventures
                continue
        for page, members in _grouped(family.members, lambda one: one.page).items():
            if page in homes:
                is_scattered = len(homes[page]) < min(
                    _ENOUGH_AT_HOME, _SHARE_AT_HOME * len(members)
                )
                yield Guess(page, family._replace(members=homes[page] if is_scattered else members))


def _at_home(family: Family) -> list[FoundEntry]:
    """Those among their like, unlike the monsters that an adventure has here and there."""
    members, owners = family.members, named_by_owners(family.members)
    share = _SHARE_OF_SIBLINGS if len(family.labels) > 1 else _SHARE_WITH_ONE_LABEL
    counts = Counter((one.outer, one.shape) for one in owners)

    def is_at_home(one: FoundEntry) -> bool:
        fellows = counts[one.outer, one.shape]
        if one.shape == "section":
            return (
                fellows >= _ENOUGH_SIBLINGS
                or fellows >= share * _siblings([*one.element.lineage()][-1])[one.element]
            )
        return one.shape == "page" or fellows >= FEWEST or one.element.tag == "table"

    return [one for one, owner in zip(members, owners, strict=True) if is_at_home(owner)]


@lru_cache(maxsize=1)
def _siblings(tree: Element) -> dict[Element, int]:
    """For each heading, how many stand straight under the same one."""
    outers: dict[Element, Element] = {}
    opened: list[Element] = []
    for heading in (one for one in tree.descendants() if one.tag in HEADINGS):
        opened = [one for one in opened if one.tag < heading.tag]
        outers[heading] = opened[-1] if opened else tree
        opened.append(heading)
    counts = Counter(outers.values())
    return {heading: counts[outer] for heading, outer in outers.items()}


def _is_dwarfed(family: Family, other: Family) -> bool:
    """Beside a book's bestiary, a handful of monsters elsewhere are examples."""
    count, others = len(family.members), len(other.members)
    return (count < _HANDFUL and _TIMES_A_HANDFUL * count < others) or (
        count < _FEW and _TIMES_A_FEW * count < others and family.is_like(other)
    )


def _is_within(row: FoundEntry, listed: set[FoundEntry]) -> bool:
    return row.outer is not None and (row.outer in listed or _is_within(row.outer, listed))


def _header(row: FoundEntry) -> Hashable:
    """Tables with the same header are one, but each that has none stands alone."""
    table = next(one for one in row.element.lineage() if one.tag == "table")
    first = next(one for one in table.descendants() if one.tag == "tr")
    labels = tuple(cell.words() for cell in first.elements())[1:]
    return labels if any(labels) else table


def _grouped(
    entries: Iterable[FoundEntry], key: Callable[[FoundEntry], Key]
) -> dict[Key, list[FoundEntry]]:
    groups = defaultdict(list)
    for one in entries:
        groups[key(one)].append(one)
    return groups
