"""Whether a reader would call a family a list, unlike a chapter, a random table or some moves."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rulepress_macros.pages.entries.columns import can_be_ticked
from rulepress_macros.pages.entries.facets import finished, named_by_owners
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.families import FEWEST, Family, is_of_a_series
from rulepress_macros.pages.entries.kinds import facets_of
from rulepress_macros.pages.entries.shapes.fields import DESCRIPTION, KIND, TAGS, is_a_name

_LONGEST_FIGURE, _LONGEST_CARD = 40, 1500
_LONGEST_NUMBER = 9
_MOST_WORDS_IN_A_NAME, _MOST_WORDS_IN_A_TERM = 7, 3
_SHARE_WITH_NAMES, _SHARE_WITH_A_KIND = 0.7, 0.8
_FIELDS_OF_A_STAT_BLOCK = 3
# The less that entries share, the more of them it takes.
_FEWEST_TAGGED = _FEWEST_WITH_KINDS = 6
_FEWEST_WITH_LABELS, _FEWEST_WITH_ONE_LABEL = 5, 12
_FEWEST_ROWS_BY_LABELS, _FEWEST_WIDE_ROWS = {1: 30, 2: 8}, 6
_FEWEST_ROWS_OF_WORDS, _FEWEST_DESCRIBED_ROWS = 20, 30
_FEWEST_IN_A_GLOSSARY = 100


def is_a_list(family: Family) -> bool:
    members = family.members
    if len(members) < FEWEST or not _have_names(named_by_owners(members)):
        return False
    if members[0].shape == "row":
        return _is_a_catalogue(family)
    if family.tag:
        are_cards = median(len(one.element.words()) for one in members) <= _LONGEST_CARD
        tags = [one.entry.fields[TAGS] for one in members]
        return len(members) >= _FEWEST_TAGGED and are_cards and can_be_ticked(tags)
    if len(family.labels) == 1 and not _have_names(members):  # each monster's “Actions”
        return False
    if all(map(is_of_a_series, members)) or _is_a_glossary(family):
        return True
    return _have_kinds(members) or (
        family.labels != (KIND,) and _have_figures(members, family.labels)
    )


def _is_a_glossary(family: Family) -> bool:
    """So many pages that print the same short field are a list, although it filters nothing."""
    pages = [one for one in family.members if one.shape == "page"]
    return len(pages) >= _FEWEST_IN_A_GLOSSARY and any(
        label in pages[0].printed_in and _length(pages, label) <= _LONGEST_FIGURE
        for label in {*family.labels} - {KIND}
    )


def _have_kinds(members: Sequence[FoundEntry]) -> bool:
    """Their italic lines are made of words that recur, unlike epigraphs."""
    lines = [one.entry.fields[KIND].text for one in members if KIND in one.entry.fields]
    counts = Counter(label for fields in facets_of(lines, ()) for label in fields)
    return len(members) >= _FEWEST_WITH_KINDS and max(
        counts.values(), default=0
    ) >= _SHARE_WITH_A_KIND * len(members)


def _have_figures(members: Sequence[FoundEntry], labels: Sequence[str]) -> bool:
    """Short fields that are worth filtering by, unlike a move's outcomes or a chapter's number."""
    short = [label for label in labels if _length(members, label) <= _LONGEST_FIGURE]
    orders = [label for label in short if _is_an_order(members, label)]
    useful = {*finished(members).filters} - {*orders[:1]}  # pages are put in only one order
    has_numbers = any(label in useful and _are_numbers(members, label) for label in short)
    if len(short) >= _FIELDS_OF_A_STAT_BLOCK and has_numbers:
        return True
    is_printed = any(label in one.printed_in for one in members for label in short)
    enough = 1 if is_printed or has_numbers else _FIELDS_OF_A_STAT_BLOCK
    fewest = _FEWEST_WITH_LABELS if len(labels) > 1 else _FEWEST_WITH_ONE_LABEL
    return len(members) >= fewest and len(useful & {*short}) >= enough


def _have_names(members: Sequence[FoundEntry]) -> bool:
    """Each has its own, which is no sentence and no numbered room, step or level."""
    names = [one.entry.name for one in members]
    proper = {
        name
        for name in names
        if len(name.split()) <= _MOST_WORDS_IN_A_NAME
        and not re.match(r"\W*\w?\d|.*[.?!:]$", name)
        and is_a_name(name)
    }
    stems = Counter(re.sub(r"\d.*", "", name) for name in names if re.search(r"\d", name))
    return len(proper) >= _SHARE_WITH_NAMES * len(names) and 2 * max(
        stems.values(), default=0
    ) < len(names)


def _is_a_catalogue(family: Family) -> bool:
    members, labels = family.members, family.labels
    firsts = [one.element.elements()[0].words() for one in members]
    numbers = [text for text in firsts if text[:1].isdigit()]
    tables = Counter(one.element.parent for one in members)
    is_described = any(_length(members, label) > _LONGEST_FIGURE for label in labels)
    are_terms = median(len(one.entry.name.split()) for one in members) <= _MOST_WORDS_IN_A_TERM
    # Rows that are counted off are results or levels, unless there are many and each is described.
    if 2 * len(numbers) > len(members) and len(set(numbers)) > max(tables.values()) / 2:
        return is_described and are_terms and max(tables.values()) >= _FEWEST_DESCRIBED_ROWS
    figures = any(
        _are_numbers(members, one) and _length(members, one) <= _LONGEST_NUMBER for one in labels
    )
    if len(labels) == 1 and (_is_an_order(members, labels[0]) or not are_terms):
        return False
    if figures and labels != (DESCRIPTION,):
        return len(members) >= _FEWEST_ROWS_BY_LABELS.get(len(labels), _FEWEST_WIDE_ROWS)
    if is_described:
        return len(members) >= _FEWEST_DESCRIBED_ROWS
    return (
        len(labels) > 1
        and len(members) >= _FEWEST_ROWS_OF_WORDS
        and bool(finished(members).filters)
    )


def _length(members: Sequence[FoundEntry], label: str) -> float:
    fields = (one.entry.fields.get(label) for one in members)
    return median([len(field.text.partition(" (")[0]) for field in fields if field] or [0])


def _are_numbers(members: Sequence[FoundEntry], label: str) -> bool:
    fields = (one.entry.fields.get(label) for one in members)
    return 2 * sum(field is not None and field.number is not None for field in fields) > len(
        members
    )


def _is_an_order(members: Sequence[FoundEntry], label: str) -> bool:
    """Each has a number of its own, as chapters and their pages have."""
    fields = (one.entry.fields.get(label) for one in members)
    numbers = [field.number for field in fields if field and field.number is not None]
    rising = sorted(set(numbers))
    steps = {later - earlier for earlier, later in pairwise(rising)}
    return len(rising) == len(numbers) > 1 and (numbers == rising or len(steps) == 1)
