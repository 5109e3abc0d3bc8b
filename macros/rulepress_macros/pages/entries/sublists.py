"""Part of a list: some of its entries, in another order, or under other columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from rulepress.entries.entry import Field
from rulepress.entries.filters import Filter, field_of, folded, rank
from rulepress.errors import RulepressError, excerpt, find, suggestion
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.entries.members import labels_of

Order = Sequence[tuple[str | None, bool]]
"""Each label to sort by, or None for the name, and whether it descends."""


def narrowed(
    listed: EntryList,
    filters: Sequence[Filter],
    columns: Sequence[str] | None,
    order: Sequence[tuple[str, bool]],
) -> EntryList:
    labels = {label: label for label in labels_of(listed.entries).values()}
    labels |= listed.translated
    label_of = partial(find, f"field in “{listed.name}” called", known=labels)
    filters = [replace(one, label=label_of(one.label)) for one in filters]
    for one in filters:
        _require_values(one, listed.entries)
    kept = (one for one in listed.entries if all(each.keeps(one.entry) for each in filters))
    keys = [(None if folded(name) == "name" else label_of(name), down) for name, down in order]
    shown = listed.columns if columns is None else tuple(map(label_of, columns))
    return replace(listed, entries=in_order(kept, keys), columns=shown)


def in_order(entries: Iterable[FoundEntry], order: Order) -> tuple[FoundEntry, ...]:
    ordered = [*entries]
    for label, descending in reversed(order):
        ordered.sort(key=partial(_rank, label, descending), reverse=descending)
    return tuple(ordered)


def _rank(label: str | None, descending: bool, found: FoundEntry) -> tuple[object, ...]:
    field = Field(found.entry.name) if label is None else field_of(found.entry, label)
    return rank(field, descending=descending)


def _require_values(wanted: Filter, entries: Sequence[FoundEntry]) -> None:
    """A misspelt word would otherwise leave entries out, or in, without a sign."""
    fields = [field for one in entries if (field := field_of(one.entry, wanted.label))]
    values = dict.fromkeys(value for one in fields for value in one.values or [one.text])
    known = {*map(folded, values), *(folded(one.text) for one in fields)}
    for word in wanted.words:
        if folded(word) not in known:
            raise RulepressError(
                f"No entry has {excerpt(word)} as its {wanted.label}. {suggestion(word, values)}"
            )
