"""What is wrong with a book's lists: in their declarations, or in an entry beside its fellows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rulepress.diagnostics import Diagnostic
from rulepress.entries.declaration import MOST_ENTRIES, ListDeclaration
from rulepress.entries.filters import folded
from rulepress.errors import excerpt, nearest, suggestion
from rulepress.text.numbers import first_few, number
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.entries.lists import Lists
from rulepress_macros.pages.entries.measures import is_a_worth, units_apart
from rulepress_macros.pages.entries.members import (
    chosen,
    folders_of,
    holds,
    labels_of,
    place_of,
    tags_of,
    within,
)
from rulepress_macros.pages.entries.shapes.fields import OTHER
from rulepress_macros.pages.entries.unprinted import revealed
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import HEADINGS

_FEWEST_FELLOWS = 5
_ONE_IN = 20
_SEE_OFFERS = "`rulepress lists` shows the lists that the pages could make."


def list_faults(lists: Lists, pages: Mapping[str, Page]) -> Iterator[Diagnostic]:
    """`pages` are the public ones. A fault that names no file is the rulebook's."""
    if lists.declared and pages and not any(page.options.reference for page in pages.values()):
        fix = "Add reference: true to Rulepress’s options in mkdocs.yml."
        yield Diagnostic("lists", "This book’s pages are not searched for entries.", fix)
        return
    for key, declared in lists.declared.items():
        listed = lists.by_key[key]
        faults = [*_place_faults(declared, pages)]
        if listed.entries:
            faults += _name_faults(declared, listed, lists.candidates)
            faults += _unit_faults(declared, listed)
        elif not faults:
            faults.append(_why_empty(declared, lists.candidates))
        if listed.left_off:
            what = f"A list holds {number(MOST_ENTRIES)} entries at most, so the rest are left out."
            faults.append(Diagnostic(None, what, "Divide it into several lists."))
        yield from (replace(one, at=f"lists.{key}.{one.place}".rstrip(".")) for one in faults)
        yield from _gaps(listed, _expected(declared, lists.candidates), pages)


def _place_faults(declared: ListDeclaration, pages: Mapping[str, Page]) -> Iterator[Diagnostic]:
    for written in declared.from_:
        path, heading = place_of(written)
        held = [page for page in pages.values() if holds(path, page.path)]
        if not held:
            meant = nearest(written.partition("#")[0], [*folders_of(pages), *pages])
            fix = f"Did you mean “{meant}”?" if meant else "Give its path within docs."
            yield Diagnostic("from", f"{excerpt(written)} is no public page or folder.", fix)
        elif heading:
            headings = [one for page in held for one in page.elements if one.tag in HEADINGS]
            names = [name for one in headings for name in (one.get("id"), one.words())]
            if heading not in {place_of(f"#{name}")[1] for name in names}:
                fix = suggestion(written.partition("#")[2], (one.words() for one in headings))
                yield Diagnostic("from", f"{excerpt(written)} names no heading.", fix)


def _name_faults(
    declared: ListDeclaration, listed: EntryList, candidates: Sequence[FoundEntry]
) -> Iterator[Diagnostic]:
    labels = labels_of(revealed(one, [*one.unprinted]) for one in listed.entries)
    for key in ("labels", "columns", "filters", "optional", "hit_points", "hit_dice"):
        named = getattr(declared, key) or ()
        for label in [named] if isinstance(named, str) else named:
            if folded(label) not in (*labels, *map(folded, listed.translated)):
                what = f"No entry of this list has the field {excerpt(label)}."
                yield Diagnostic(key, what, suggestion(label, labels.values()))
    if declared.without:
        names = [one.entry.name for one in chosen(replace(declared, without=()), candidates)]
        known = {*map(folded, names)}
        for name in (name for name in declared.without if folded(name) not in known):
            what = f"This list has no entry {excerpt(name)} to leave out."
            yield Diagnostic("without", what, suggestion(name, names))


def _unit_faults(declared: ListDeclaration, listed: EntryList) -> Iterator[Diagnostic]:
    example = "such as units = { cp = 1, sp = 10, gp = 100 }"
    for name in (name for name, worth in declared.units.items() if not is_a_worth(worth)):
        what = f"{excerpt(name)} must be worth a number above 0."
        yield Diagnostic("units", what, f"Give each unit’s worth, {example}.")
    for label in dict.fromkeys((*listed.columns, *listed.filters)):
        fields = [one.entry.fields[label] for one in listed.entries if label in one.entry.fields]
        # Where every value is ticked, as “1 action” and “1 hour” are, nothing need be compared.
        if not all(one.values for one in fields) and (units := units_apart(fields)):
            what = f"“{label}” mixes {first_few(units)}, which cannot be sorted or filtered as one."
            yield Diagnostic(None, what, f"Give each one’s worth in this list, {example}.")


def _why_empty(declared: ListDeclaration, candidates: Sequence[FoundEntry]) -> Diagnostic:
    opened = (revealed(one, [*one.unprinted]) for one in within(declared.from_, candidates))
    there = [one for one in opened if one.entry.fields]
    if not there:
        return Diagnostic("from", "The list is empty: no entry was found there.", _SEE_OFFERS)
    if not chosen(ListDeclaration(tag=declared.tag), there):
        tags = dict.fromkeys(tag for one in there for tag in tags_of(one))
        what = f"The list is empty: no entry has the tag {excerpt(declared.tag)}."
        return Diagnostic("tag", what, suggestion(declared.tag, tags))
    labels = labels_of(there)
    if unknown := [label for label in declared.labels if folded(label) not in labels]:
        what = f"The list is empty: no entry has the field {excerpt(unknown[0])}."
        return Diagnostic("labels", what, suggestion(unknown[0], labels.values()))
    if declared.shape not in (None, *(shapes := sorted({one.shape for one in there}))):
        what = f"The list is empty: no entry is a {declared.shape}."
        return Diagnostic("shape", what, f"Use one of: {', '.join(shapes)}.")
    return Diagnostic(None, "The list is empty: no entry meets all of its keys.", _SEE_OFFERS)


def _expected(declared: ListDeclaration, candidates: Sequence[FoundEntry]) -> set[str]:
    """Only what an author could add: not a field that we work out, such as an entry's folder."""
    printed = labels_of(revealed(one, declared.shown) for one in chosen(declared, candidates))
    return printed.keys() - map(folded, (OTHER, *declared.optional))


def _gaps(listed: EntryList, expected: set[str], pages: Mapping[str, Page]) -> Iterator[Diagnostic]:
    """Nearly all have a field if only one entry lacks it, or one in twenty."""
    has = {one: {*map(folded, one.entry.fields)} for one in listed.entries}
    counts = Counter(label for labels in has.values() for label in labels)
    expected = expected | {
        folded(shown) for english, shown in listed.translated.items() if folded(english) in expected
    }
    fewest = max(_FEWEST_FELLOWS, len(has) - max(1, len(has) // _ONE_IN))
    for key, label in labels_of(listed.entries).items():
        if counts[key] >= fewest and key in expected:
            for one in (one for one, labels in has.items() if key not in labels):
                yield Diagnostic(
                    next(filter(None, (part.line for part in (one.element, *one.figures))), None),
                    f"“{one.entry.name}” lacks the field “{label}”, which {number(counts[key])} "
                    f"of the {number(len(has))} entries in “{listed.name}” have.",
                    f'Add it. If that is meant, put "{label}" in optional = […] '
                    f"under [lists.{listed.key}] in rulebook.toml.",
                    file=pages[one.page].file,
                )
