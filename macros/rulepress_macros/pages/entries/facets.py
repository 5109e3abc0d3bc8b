"""Finishes a list's entries with what only their siblings show, and picks columns and filters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulepress.entries.entry import Entry, Field
from rulepress_macros.pages.entries.columns import can_be_ticked, compared, is_numeric
from rulepress_macros.pages.entries.default_columns import default_columns
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.kinds import facets_of
from rulepress_macros.pages.entries.measures import Units, points_in, with_decimals
from rulepress_macros.pages.entries.places import places_of
from rulepress_macros.pages.entries.shapes.fields import KIND, OTHER, TAGS, is_a_sentence

_MOST_FILTERS = 16
_SHARE_FOR_A_FILTER = 0.2

Fields = dict[str, Field]


class Finished(NamedTuple):
    entries: tuple[FoundEntry, ...]
    """One for each that was given, in the same order."""
    columns: tuple[str, ...]
    filters: tuple[str, ...]


def finished(entries: Sequence[FoundEntry], units: Units | None = None) -> Finished:
    entries = named_by_owners(entries)
    rows = _without_strays(_spelled_alike([one.entry.fields for one in entries]))
    by_label = _by_label(rows)
    points = points_in(field for row in rows for field in row.values())
    for label, fields in by_label.items():
        if label not in (KIND, OTHER, TAGS):
            owners = (row for row in rows if label in row)
            alike = compared(with_decimals(fields, points), units or {})
            for row, field in zip(owners, alike, strict=True):
                row[label] = field
    lines = [row[KIND].text if KIND in row else "" for row in rows]
    facets = facets_of(lines, by_label)
    rows = [{**first, **row} for first, row in zip(facets, rows, strict=True)]
    for label, places in places_of(entries):
        for row, place in zip(rows, places, strict=True):
            if place:
                row.setdefault(label, Field(place, None, (place,)))
    done = tuple(map(_with_fields, entries, rows))
    by_label = _by_label(rows)
    if any(facets):
        del by_label[KIND]
    useful = _filters(by_label, len(rows), {label for one in facets for label in one})
    columns = default_columns(entries, by_label, useful)
    best = sorted(useful, key=lambda label: label not in columns)[:_MOST_FILTERS]
    return Finished(done, columns, tuple(label for label in by_label if label in best))


def named_by_owners(entries: Sequence[FoundEntry]) -> list[FoundEntry]:
    """Where each monster has its fields under the same heading, that is not its name."""
    counts = Counter(one.entry.name for one in entries if one.shape != "row")
    shared = {name for name, count in counts.items() if count >= max(3, len(entries) / 2)}
    return [
        replace(
            one.outer,
            entry=Entry(one.outer.entry.name, {**one.outer.entry.fields, **one.entry.fields}),
            printed_in={**one.outer.printed_in, **one.printed_in},
        )
        if one.outer and one.entry.name in shared
        else one
        for one in entries
    ]


def _by_label(rows: Sequence[Fields]) -> dict[str, list[Field]]:
    """In the book's order, although an early entry may lack some."""
    order: list[str] = []
    for labels in dict.fromkeys(map(tuple, rows)):
        at = 0
        for label in labels:
            if label not in order:
                order.insert(at, label)
            at = order.index(label) + 1
    return {label: [row[label] for row in rows if label in row] for label in order}


def _spelled_alike(rows: Sequence[Mapping[str, Field]]) -> list[Fields]:
    """As most entries spell each label, which others may put in capitals or in the plural."""
    commonest: dict[str, str] = {}
    spellings = {}
    for label, _ in Counter(label for row in rows for label in row).most_common():
        word = label.casefold()
        stems = [word, word[:-1]] if len(word) > 5 and word.isalpha() else [word]
        known = next((commonest[stem] for stem in stems if stem in commonest), label)
        is_another = known != label and any(known in row and label in row for row in rows)
        spellings[label] = label if is_another else known
        commonest = dict.fromkeys(stems, spellings[label]) | commonest
    return [{spellings[label]: field for label, field in row.items()} for row in rows]


def _without_strays(rows: Sequence[Fields]) -> list[Fields]:
    """A monster's own trait is printed like a field, but its siblings do not have it."""
    counts = Counter(label for row in rows for label in row)

    def is_stray(label: str, field: Field) -> bool:
        if label == TAGS or field.number is not None:
            return False
        return (counts[label] == 1 and len(rows) > 20) or (
            is_a_sentence(field.text) and 4 * counts[label] <= len(rows) and counts[label] < 5
        )

    return [{label: one for label, one in row.items() if not is_stray(label, one)} for row in rows]


def _with_fields(found: FoundEntry, fields: Fields) -> FoundEntry:
    texts = {field.text for field in fields.values()}
    printed = [(found.entry.fields[label].text, one) for label, one in found.printed_in.items()]
    printed = [(text, figure) for text, figure in printed if text in texts]
    # Sentences after the last figure are the entry's prose, whatever they begin with.
    while len(printed) > 1 and is_a_sentence(printed[-1][0]):
        printed.pop()
    figures = tuple(dict.fromkeys(figure for _, figure in printed))
    return replace(found, entry=Entry(found.entry.name, fields), figures=figures)


def _filters(by_label: Mapping[str, list[Field]], count: int, facets: set[str]) -> list[str]:
    """All that are useful, the best first."""

    def is_useful(label: str) -> bool:
        fields = by_label[label]
        if label == TAGS:
            counts = Counter(value for one in fields for value in one.values)
            return any(1 < each < count for each in counts.values())
        is_common = len(fields) >= _SHARE_FOR_A_FILTER * count
        return label in facets or (is_common and (is_numeric(fields) or can_be_ticked(fields)))

    useful = filter(is_useful, by_label)
    return sorted(useful, key=lambda label: (label not in facets, -len(by_label[label])))
