"""A book's index."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rulepress_macros.paper.nodes import Anchor, Headline, Link, Table, solid, text_of, walk
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.source import array, call, content, label, string, words
from rulepress_macros.paper.widths import breakable

_DEEPEST_INDEXED = 3
_LONGEST_NAME = 60
_NUMBERING = re.compile(r"^\d+(\.\d+)*([.):]| [-–—]) +")
_MOST_PLACES = 3
"""A heading that is found more often, such as “Treasure”, names no entry."""
LABEL = "index"


class Entry(NamedTuple):
    name: str
    label: str
    is_table: bool


def entries_of(chapters: Sequence[Chapter]) -> list[Entry]:
    found = [
        (chapter, entry)
        for _, chapter in every(chapters)
        for entry in _entries(chapter)
        if entry.name
    ]
    counts = Counter(entry.name.casefold() for _, entry in found)
    entries = []
    for chapter, entry in found:
        if counts[entry.name.casefold()] <= _MOST_PLACES or entry.label == chapter.label:
            entries.append(entry)
        elif entry.is_table:
            entries.append(entry._replace(name=f"{entry.name} ({chapter.name})"))
    return sorted(entries, key=lambda entry: (_filed_as(entry.name), entry.name.casefold()))


def _entries(chapter: Chapter) -> list[Entry]:
    """A table with no name of its own goes by the heading above it."""
    above = Entry(chapter.name, chapter.label, False)
    entries = {above.label: above}
    for node in (one for one in walk(chapter.body) if not one.is_copy):
        if isinstance(node, Headline):
            above = Entry(_NUMBERING.sub("", text_of(node.children)).rstrip(":"), node.label, False)
            if _names_an_entry(node):
                entries[above.label] = above
        elif isinstance(node, Table) or (isinstance(node, Anchor) and node.table_name):
            name = node.table_name if isinstance(node, Anchor) else text_of(node.children)
            if name.casefold() not in above.name.casefold():
                entries[node.label] = Entry(name, node.label, True)
            else:
                above = Entry(name or above.name, above.label, True)
                entries[above.label] = above
    return list(entries.values())


def _names_an_entry(heading: Headline) -> bool:
    """A sentence or a bare number does not, and a link only points at one."""
    name = text_of(heading.children)
    return (
        heading.level <= _DEEPEST_INDEXED
        and len(name) <= _LONGEST_NAME
        and not name.endswith((".", "…"))
        and any(map(str.isalpha, name))
        and not all(isinstance(node, Link) for node in solid(heading.children))
    )


def _filed_as(name: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("^(the|an?) ", "", name.casefold()))
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ").strip()


def _initial(entry: Entry) -> str:
    letter = _filed_as(entry.name)[:1]
    return letter.upper() if letter.isalpha() else ""


def source(entries: Sequence[Entry]) -> str:
    lines = []
    for initial, filed in groupby(entries, _initial):
        lines.append(call("index-letter", string(initial)) if initial else "")
        for _, same in groupby(filed, lambda entry: entry.name.casefold()):
            places = list(same)
            name = words(breakable(places[0].name))
            if any(place.is_table for place in places):
                name = call("emph", content(name))
            targets = array(label(place.label) for place in places)
            lines.append(call("index-line", content(name), targets))
    return "".join(lines)
