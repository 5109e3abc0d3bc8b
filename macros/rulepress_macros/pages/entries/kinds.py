"""What the italic lines of a list's entries are made of: a number, and words that recur.

“Large beast, unaligned” is a size, a type and an alignment only because its siblings vary those
three places separately. A language's words are used just to name what was found.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rulepress.entries.entry import Field
from rulepress.text.words import ANY_LANGUAGE
from rulepress_macros.pages.entries.kind_numbers import common_words, numbered
from rulepress_macros.pages.entries.known_words import commonest_forms

Facet = list[list[str]]
"""Each entry's values."""

_BRACKETS = r"[(\[]([^)\]]*)[)\]]?"
_BETWEEN = r"[,;|•·—–]| - "
_NAMED = {"sizes": "Size", "alignments": "Alignment", "schools": "School", "rarities": "Rarity"}


def facets_of(lines: Sequence[str], taken: Iterable[str]) -> list[dict[str, Field]]:
    """The further fields of each line, under labels that are not `taken`."""
    label, numbers, lines = numbered(lines)
    taken = {one.casefold() for one in taken}
    fields: list[dict[str, Field]] = [
        {label: one} if one and label.casefold() not in taken else {} for one in numbers
    ]
    for unnamed, written in _facets(lines):
        forms = commonest_forms(value for values in written for value in values)
        facet = [[forms[value] for value in values] for values in written]
        counts = Counter(value for values in facet for value in values)
        if max(counts.values(), default=0) < 2 or set(counts.values()) == {len(lines)}:
            continue
        if len(counts) > max(6, counts.total() / 2):
            continue
        label = _label(counts, unnamed, taken)
        taken.add(label.casefold())
        for own, values in zip(fields, facet, strict=True):
            if values:
                own[label] = Field(", ".join(values), None, tuple(dict.fromkeys(values)))
    return fields


def _facets(lines: Sequence[str]) -> Iterator[tuple[str, Facet]]:
    """What opens each line, what follows its commas, and what it has in brackets."""
    parts = [_parts(re.sub(_BRACKETS, "", line)) for line in lines]
    for words in _sides([each[0].split() if each else [] for each in parts]):
        yield "Type", [_parts(" ".join(one)) for one in words]
    later = [each[1:] for each in parts]
    if sum(len(each) == 2 for each in later) > 0.8 * len(lines):
        yield from (("Type", [each[at : at + 1] for each in later]) for at in (0, 1))
    else:
        yield "Type", _without_conjunctions(later)
    yield "Notes", _recurring([[*_notes(line)] for line in lines])


def _notes(line: str) -> Iterator[str]:
    """The commas of a long note are those of a sentence."""
    for note in re.findall(_BRACKETS, line):
        yield from _parts(note)[: 1 if len(note.split()) > 4 else None]


def _parts(text: str) -> list[str]:
    parts = (" ".join(part.split()).strip(" .:") for part in re.split(_BETWEEN, text))
    return [part[0].upper() + part[1:].lower() for part in parts if re.search(r"[^\W\d]", part)]


def _sides(phrases: list[list[str]]) -> list[list[list[str]]]:
    """Phrases are cut in two where either side goes with several of the other."""
    common = common_words(phrases, 0.9)
    kept = [[word for word in words if word.casefold() not in common] for words in phrases]
    if sum(len(words) > 1 for words in kept) < 0.9 * sum(map(bool, kept)):
        return [kept if any(kept) and len({*map(tuple, kept)}) > 1 else phrases]
    cuts = [([one[:at] for one in kept], [one[at:] for one in kept]) for at in (1, -1)]
    before, after = min(cuts, key=lambda cut: sum(len({*map(tuple, side)}) for side in cut))
    pairs = len({*map(tuple, kept)})
    is_free = any(len({*map(tuple, side)}) < pairs for side in (before, after))
    return [before, after] if is_free else [phrases]


def _without_conjunctions(facet: Facet) -> Facet:
    either = rf"(?i)(?:^| ){ANY_LANGUAGE.pattern('either')} "
    known = {value for values in facet for value in values}

    def apart(value: str) -> list[str]:
        parts = _parts(re.sub(either, ",", value))
        return parts if known.issuperset(parts) else [value]

    return [[part for value in values for part in apart(value)] for values in facet]


def _recurring(facet: Facet) -> Facet:
    """“Requires attunement by a wizard” counts as the commoner phrase that it begins with."""
    counts = Counter(value for values in facet for value in values)
    stems = {}
    for value in counts:
        words = value.split()
        starts = (" ".join(words[:end]) for end in range(1, len(words) + 1))
        stems[value] = max(starts, key=counts.__getitem__)
    fewest = max(2, len(facet) // 80)
    return [[stems[one] for one in values if counts[stems[one]] >= fewest] for values in facet]


def _label(counts: Counter[str], unnamed: str, taken: set[str]) -> str:
    def share(key: str) -> float:
        known = ANY_LANGUAGE.finder(key)
        return sum(count for value, count in counts.items() if known.search(value)) / counts.total()

    names = [*(name for key, name in _NAMED.items() if share(key) > 0.5), unnamed]
    names += [f"{unnamed} {number}" for number in range(2, len(taken) + 3)]
    return next(name for name in names if name.casefold() not in taken)
