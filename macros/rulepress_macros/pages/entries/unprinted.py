"""Front matter that its page does not print may be a secret, so only its author can list it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulepress.entries.entry import Entry, Field
from rulepress.entries.filters import folded
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import TAGS, listed


def fields_with(found: FoundEntry, labels: Iterable[str]) -> dict[str, Field]:
    """Its printed fields, and those of its front matter that have one of the labels."""
    fields = dict(found.entry.fields)
    if found.unprinted:
        wanted = {*map(folded, labels)}
        for label, field in found.unprinted.items():
            if folded(label) not in wanted:
                continue
            if label == TAGS and label in fields:
                fields[label] = listed(TAGS, [*fields[label].values, *field.values]).field
            elif folded(label) not in map(folded, fields):
                fields[label] = field
    return fields


def revealed(found: FoundEntry, labels: Sequence[str]) -> FoundEntry:
    """Its page's too, since an entry may be named after that."""
    fields, outer = fields_with(found, labels), found.outer and revealed(found.outer, labels)
    if fields == found.entry.fields and outer is found.outer:
        return found
    return replace(found, entry=Entry(found.entry.name, fields), outer=outer)


def withheld_labels(entries: Sequence[FoundEntry]) -> list[str]:
    """Those that most of the entries have, but only in their front matter."""
    counts = Counter(
        label
        for one in entries
        for label in one.unprinted
        if folded(label) not in map(folded, one.entry.fields)
    )
    return [label for label, count in counts.items() if 2 * count > len(entries)]
