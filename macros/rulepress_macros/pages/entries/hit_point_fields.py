"""Which fields give a creature's hit points: those that its list names, or its labels show."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulepress.entries.declaration import ListDeclaration
from rulepress.entries.filters import folded
from rulepress.rules.hit_points import HitPoints, counts_dice, die_behind, hit_points_in
from rulepress.text.words import Words
from rulepress_macros.pages.entries.found import FoundEntry


def as_declared(found: FoundEntry, declared: ListDeclaration) -> HitPoints:
    texts = text_of(found, declared.hit_points), text_of(found, declared.hit_dice)
    return hit_points_in(*texts, declared.hit_die)


def by_labels(found: FoundEntry, language: Words) -> HitPoints | None:
    """None unless its fields are plainly a creature's."""
    points, dice = (text_of(found, one) for one in _telling(found.entry.fields, language))
    figures = hit_points_in(points, dice)
    # A class has a Hit Die too, but only the one.
    has_dice = figures.dice and (points or is_fenced(found) or not figures.dice.startswith("1d"))
    is_figured = figures.printed or has_dice or counts_dice(dice)
    return figures if is_figured and (len(found.entry.fields) > 1 or is_fenced(found)) else None


def with_hit_points(
    declared: ListDeclaration, entries: Sequence[FoundEntry], language: Words
) -> ListDeclaration:
    """Names the fields, if its author has not and most of its entries are creatures."""
    if declared.hit_points is not None or declared.hit_dice is not None:
        return declared
    if 2 * sum(by_labels(one, language) is not None for one in entries) <= len(entries):
        return declared
    counts = Counter(label for one in entries for label in one.entry.fields)
    points, dice = _telling((label for label, _ in counts.most_common()), language, first=True)
    die = die_behind((text_of(one, points), text_of(one, dice)) for one in entries)
    return replace(declared, hit_points=points, hit_dice=dice, hit_die=declared.hit_die or die)


def health_labels(
    found: FoundEntry, language: Words, declared: ListDeclaration | None = None
) -> set[str]:
    """Its own labels for hit points and hit dice, of which a list may name only one."""
    named = (declared.hit_points, declared.hit_dice) if declared else ()
    chosen = {folded(one) for one in (*named, *_telling(found.entry.fields, language)) if one}
    return {label for label in found.entry.fields if folded(label) in chosen}


def text_of(found: FoundEntry, label: str | None) -> str:
    fields = found.entry.fields.items() if label else ()
    return next((field.text for its, field in fields if folded(its) == folded(label or "")), "")


def is_fenced(found: FoundEntry) -> bool:
    return any("rp-stat-block" in one.classes for part in found.figures for one in part.lineage())


def _telling(labels: Iterable[str], language: Words, *, first: bool = False) -> list[str | None]:
    """The label of hit points and that of hit dice. Of rivals, the `first` or else neither."""
    labels = [*labels]
    finders = language.finder("health", "life"), language.finder("hit_dice")
    rivals = ([*filter(finder.fullmatch, labels)] for finder in finders)
    return [found[0] if len(found) == 1 or (found and first) else None for found in rivals]
