"""Finds whatever in a page has a name and fields. It is an entry only if a list takes it.

Unlike the other finders it runs when it is asked, so that only pages within a list pay for it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from weakref import WeakKeyDictionary

from rulepress.entries.entry import Entry, Field
from rulepress_macros.pages.anchors import heading_id, loose
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.holders import Holder, Walk
from rulepress_macros.pages.entries.shapes.fields import KIND, Labelled
from rulepress_macros.pages.entries.shapes.front_matter import properties_in
from rulepress_macros.pages.finders.sections import Anchor, Section
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.inline import PRINTS

_remembered: WeakKeyDictionary[Page, list[FoundEntry]] = WeakKeyDictionary()


def candidates_in(page: Page, found: Findings) -> list[FoundEntry]:
    """In reading order. The page itself is the first, even if it has no fields."""
    if page not in _remembered:
        _remembered[page] = [*_candidates(page, found)] if page.options.reference else []
    return _remembered[page]


def _candidates(page: Page, found: Findings) -> Iterator[FoundEntry]:
    holders = Walk(found.of(Section)).holders
    printed = _printed_settings(page)
    _join_namesakes(page, holders, printed)
    _join_bold_lines(holders)
    for field in properties_in(printed):
        holders[0].add(field)
    unprinted = dict(properties_in({k: v for k, v in page.settings.items() if k not in printed}))
    taken, anchors = {anchor.name for anchor in found.of(Anchor)}, {page.tree: ""}
    made: dict[Holder | None, FoundEntry] = {}
    outers = {one.outer for one in holders}
    for holder in holders:
        element = holder.element
        if holder.fields or holder.shape == "page" or holder in outers:
            if element not in anchors:
                anchors[element] = element.get("id") or _new_anchor(holder.name, taken)
            made[holder] = FoundEntry(
                Entry(holder.name, holder.fields),
                page.path,
                holder.shape,
                element,
                anchors[element] or None,
                tuple(dict.fromkeys(holder.printed_in.values())),
                holder.printed_in,
                made.get(holder.outer),
                unprinted if holder.shape == "page" else {},
            )
    return (one for one in made.values() if one.entry.fields or one.shape == "page")


def _printed_settings(page: Page) -> dict[str, object]:
    """Those that `= this.key` shows. A stat block's are read from the block."""
    marked = page.elements if PRINTS in page.tree.source else ()
    keys = {key for one in marked for key in one.get(PRINTS).split()}
    return {key: value for key, value in page.settings.items() if key in keys}


def _join_namesakes(page: Page, holders: list[Holder], printed: dict[str, object]) -> None:
    """A page, the heading that it opens with and a stat block of that name are one entry."""
    whole = holders[0]
    tops = [one for one in holders if one.outer is whole and one.shape == "section"]
    is_title = bool(tops) and (len(tops) == 1 or loose(tops[0].name) == loose(whole.name))
    if is_title and (not whole.has_prose or loose(tops[0].name) == loose(whole.name)):
        whole.name = tops[0].name
        whole.take(tops[0])
        holders.remove(tops[0])
        for one in holders:
            one.outer = whole if one.outer is tops[0] else one.outer
    elif isinstance(name := page.settings.get("name"), str) and (
        "name" in printed
        or any("rp-stat-name" in one.classes and one.words() == name for one in page.elements)
    ):
        whole.name = name
    for one in reversed(holders):
        if one.outer and one.fields and one.shape != "row" and _is_its_name(one.name, one.outer):
            one.outer.take(one)


def _is_its_name(name: str, holder: Holder) -> bool:
    """One that has no fields yet is forgiven a letter too many or too few."""
    shorter, longer = sorted(map(loose, (name, holder.name)), key=len)
    slips = (longer[:at] + longer[at + 1 :] for at, one in enumerate(longer) if one.isalpha())
    return shorter == longer or (len(shorter) > 7 and not holder.fields and shorter in slips)


def _join_bold_lines(holders: list[Holder]) -> None:
    """A bold line names an entry of its own if it is one of a series, or stands amid prose.

    Straight under a heading it is otherwise like an italic line, and amid fields it parts them.
    """
    counts = Counter(
        (one.outer, label) for one in holders if one.shape == "block" for label in one.fields
    )
    captions = {one.outer for one in holders if one.shape == "row"}
    for one in holders:
        if (outer := one.outer) and one.is_bold_line and one.fields and one not in captions:
            is_apart = all(counts[outer, label] == 1 for label in one.fields.keys() - {KIND})
            if is_apart and one.is_first and not outer.printed_in:
                outer.add(Labelled(KIND, Field(one.name)), one.element)
            if (
                is_apart
                and outer.printed_in
                and outer.fields.keys().isdisjoint(one.fields.keys() - {KIND})
            ):
                outer.take(one)


def _new_anchor(name: str, taken: set[str]) -> str:
    stem = f"entry-{heading_id(name)}"
    anchors = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    anchor = next(one for one in anchors if one not in taken)
    taken.add(anchor)
    return anchor
