"""A series of headings that carry their own figures, as “Bog lamp, 2 charges” does."""

import re
from collections.abc import Sequence

from rulepress_macros.pages.entries.shapes.fields import OTHER, Labelled, labelled

_FIGURE = re.compile(r"([+−-]?\d+) ([^\W\d]+)")
_FEWEST_FIGURED = 6


def figured_headings(headings: Sequence[str]) -> list[tuple[str, list[Labelled]]]:
    """Each one's name and fields, or nothing unless most of these siblings have figures."""
    parted = [heading.split(", ") for heading in headings]
    figures = [[*filter(None, map(_FIGURE.fullmatch, parts[1:]))] for parts in parted]
    if sum(map(bool, figures)) < max(_FEWEST_FIGURED, len(headings) / 2):
        return []
    words = sorted({one[2].capitalize() for each in figures for one in each})
    plurals = {word[:-1]: word for word in words}

    def label(word: str) -> str:
        return plurals.get(word.capitalize(), word.capitalize())

    def read(heading: str, own: list[re.Match[str]]) -> tuple[str, list[Labelled]]:
        if not own:
            return heading, []
        name, _, rest = heading.partition(f", {own[0][0]}")
        others = [part for part in rest.split(", ") if not _FIGURE.fullmatch(part)]
        fields = [labelled(label(one[2]), one[1]) for one in own]
        return name, [*fields, labelled(OTHER, ", ".join(filter(None, others)))]

    return [*map(read, headings, figures)]
