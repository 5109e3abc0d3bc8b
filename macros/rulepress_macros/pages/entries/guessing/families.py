"""Sorts candidates into families, whose members share most of their labels."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import DESCRIPTION, GROUP, KIND, OTHER, TAGS

_OURS = frozenset({GROUP, KIND, OTHER, TAGS})
_MOST_LABELS = 8
FEWEST = 3
_SHARE_OF_LABELS_ALIKE = 0.7
_SHARE_WITH_A_LABEL, _SHARE_WITH_A_USUAL_LABEL, _SHARE_WITH_THE_SECOND = 0.7, 1 / 4, 1 / 3
_TIMES_BY_LINE, _TIMES_BY_TAG = 20, 4
_LABELS_OF_ITS_OWN, _FEWEST_PARTED = 3, 5


class Family(NamedTuple):
    members: list[FoundEntry]
    labels: tuple[str, ...]
    """Those that most members have."""
    tag: str = ""

    def is_like(self, other: "Family") -> bool:
        ours, theirs = ({label.casefold() for label in one.labels} for one in (self, other))
        return self.tag == other.tag and len(ours & theirs) >= _SHARE_OF_LABELS_ALIKE * len(
            ours | theirs
        )


def families(candidates: Sequence[FoundEntry]) -> list[Family]:
    """By the book's labels first, then by having an italic line, and last by a tag."""
    series = Family([*filter(is_of_a_series, candidates)], (DESCRIPTION,))
    found = [series, *_by_labels([one for one in candidates if not is_of_a_series(one)])]
    _gather(
        found,
        Family([one for one in candidates if KIND in one.entry.fields], (KIND,)),
        _TIMES_BY_LINE,
    )
    tags = Counter(tag for one in candidates for tag in _tags(one))
    for tag in (tag for tag, count in tags.most_common() if count >= FEWEST):
        _gather(
            found, Family([one for one in candidates if tag in _tags(one)], (), tag), _TIMES_BY_TAG
        )
    return [one for one in found if len(one.members) >= FEWEST]


def is_of_a_series(found: FoundEntry) -> bool:
    """Only headings that carry figures, and their siblings, are given a description."""
    is_given = DESCRIPTION in found.entry.fields and DESCRIPTION not in found.printed_in
    return is_given and found.shape == "section"


def _gather(found: list[Family], wide: Family, times: int) -> None:
    """It takes those that have no family, and their like from one that is many `times` smaller."""
    taken = {one for family in found for one in family.members}
    free = [one for one in wide.members if one not in taken]
    shapes = {shape for shape, _ in Counter(one.shape for one in free).most_common(1)}
    small = [family for family in found if times * len(family.members) <= len(free)]
    joined = {one for family in small for one in family.members if one.shape in shapes}
    members = dict.fromkeys(one for one in wide.members if one not in taken or one in joined)
    for family in small:
        family.members[:] = [one for one in family.members if one not in members]
    found.append(wide._replace(members=[*members]))


def _by_labels(candidates: Sequence[FoundEntry], but: Set[str] = _OURS) -> Iterator[Family]:
    tried = {label.casefold() for label in but}
    left = {one: {label.casefold() for label in one.entry.fields} - tried for one in candidates}
    while seed := _commonest(left.values(), tried):
        tried.add(seed)
        holders = [one for one, labels in left.items() if seed in labels]
        second = _commonest(map(left.__getitem__, holders), tried)
        with_both = [one for one in holders if second in left[one]]
        is_paired = len(with_both) > _SHARE_WITH_THE_SECOND * len(holders)
        labels = shared_labels(with_both if is_paired else holders, but)
        wanted = {label.casefold() for label in labels}
        members = [one for one, own in left.items() if _is_mostly(wanted, own)]
        if len(members) >= FEWEST and (len(labels) > 1 or not _have_lines(members)):
            # Some books leave out every score that is ordinary.
            counts = Counter(label for one in members for label in left[one])
            fewest = _SHARE_WITH_A_USUAL_LABEL * len(members)
            usual = {label for label, count in counts.items() if count >= fewest}
            known = {*members, *(one for one in holders if _is_mostly(left[one], usual))}
            yield from _parted(Family([one for one in left if one in known], labels), but)
            left = {one: own for one, own in left.items() if one not in known}


def _parted(family: Family, but: Set[str]) -> Iterator[Family]:
    """Monsters and spells that all name their source are still two families."""
    rest = family.members
    if len(family.labels) < _LABELS_OF_ITS_OWN:
        for inner in _by_labels(rest, {*but, *family.labels}):
            if len(inner.labels) >= _LABELS_OF_ITS_OWN and len(inner.members) >= _FEWEST_PARTED:
                taken = set(inner.members)
                rest = [one for one in rest if one not in taken]
                yield inner
    yield family._replace(members=rest)


def _is_mostly(labels: set[str], among: set[str]) -> bool:
    return 2 * len(labels & among) > len(labels)


def shared_labels(members: Sequence[FoundEntry], but: Set[str] = _OURS) -> tuple[str, ...]:
    counts = Counter(label for one in members for label in one.entry.fields if label not in but)
    fewest = _SHARE_WITH_A_LABEL * len(members)
    best = {label for label, count in counts.most_common(_MOST_LABELS) if count >= fewest}
    return tuple(label for label in counts if label in best)


def _have_lines(members: Sequence[FoundEntry]) -> bool:
    return all(KIND in one.entry.fields for one in members)


def _commonest(sets: Iterable[set[str]], but: set[str]) -> str:
    counts = Counter(label for labels in sets for label in sorted(labels - but))
    return next((label for label, count in counts.most_common(1) if count >= FEWEST), "")


def _tags(found: FoundEntry) -> list[str]:
    tags = found.entry.fields[TAGS].values if TAGS in found.entry.fields else ()
    return [*dict.fromkeys(tag.partition("/")[0] for tag in tags)]
