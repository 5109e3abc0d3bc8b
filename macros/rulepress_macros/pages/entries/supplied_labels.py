"""The labels that we give to what a book prints without one, in the book's language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulepress.entries.entry import Entry
from rulepress.entries.filters import folded
from rulepress.text.words import Words
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.members import labels_of
from rulepress_macros.pages.entries.shapes.fields import DESCRIPTION, GROUP, KIND, OTHER, TAGS

NAME = "Name"
_GIVEN_AS_READ = (DESCRIPTION, GROUP, KIND, OTHER, TAGS)


def translations(language: Words) -> dict[str, str]:
    """By the English. A book in several languages has none."""
    pairs = [one.partition(" = ")[::2] for one in language.in_order("supplied_labels")]
    return dict(pairs) if len(dict(pairs)) == len(pairs) else {}


def new_labels(
    read: Sequence[FoundEntry], done: Sequence[FoundEntry], language: Words
) -> dict[str, str]:
    """For those of `done` that are ours. One that the book uses itself is left to it."""
    words, own, taken = translations(language), labels_of(read), labels_of(done)
    new = {}
    for label in [*taken.values()]:
        word, space, number = label.partition(" ")  # Type 2
        if word in words and (folded(label) not in own or label in _GIVEN_AS_READ):
            shown = words[word] + space + number
            if taken.setdefault(folded(shown), label) == label:
                new[label] = shown
    return new


def relabelled(found: FoundEntry, new: Mapping[str, str]) -> FoundEntry:
    fields = {new.get(label, label): field for label, field in found.entry.fields.items()}
    return replace(found, entry=Entry(found.entry.name, fields))
