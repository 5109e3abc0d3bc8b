"""The pages that a Dataview query asks for, as a list. They need no fields to be in it."""

from collections.abc import Container, Iterator
from dataclasses import replace

from rulepress.diagnostics import Diagnostic
from rulepress.entries.declaration import MOST_ENTRIES
from rulepress.entries.entry import Entry, Field
from rulepress.errors import excerpt, suggestion
from rulepress.text.numbers import number
from rulepress_macros.pages.anchors import heading_id, loose
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.entries.members import folders_of, holds, is_tagged, place_of
from rulepress_macros.pages.entries.shapes.fields import TAGS
from rulepress_macros.pages.entries.shapes.front_matter import properties_in, property_of
from rulepress_macros.pages.entries.sublists import in_order
from rulepress_macros.pages.finders.entries import candidates_in
from rulepress_macros.pages.finders.queries import QueryBlock
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.reading.queries import NAME, Query


def queried(query: Query, index: Index) -> EntryList:
    order = [(None if key == NAME else key, descending) for key, descending in query.order]
    entries = in_order((_entry_of(page, query, index) for page in _pages(query, index)), order)
    entries = tuple(_with_only(query.columns, one) for one in entries[:MOST_ENTRIES])
    source = query.tag or query.folder.strip("/")
    name = source.rpartition("/")[2].replace("_", " ") or "Pages"
    columns = tuple(query.columns)
    return EntryList(
        heading_id(source.replace("/", " ")) or "pages", name, entries, columns, columns
    )


def _with_only(labels: Container[str], found: FoundEntry) -> FoundEntry:
    """To sort by a property is not to publish it."""
    fields = {label: one for label, one in found.entry.fields.items() if label in labels}
    return replace(found, entry=Entry(found.entry.name, fields))


def query_faults(index: Index) -> Iterator[Diagnostic]:
    for page, (element, query) in index.all(QueryBlock):
        for what, fix in _faults(query, index):
            yield Diagnostic(element.line, what, fix, file=page.file)


def _faults(query: Query, index: Index) -> Iterator[tuple[str, str]]:
    if pages := _pages(query, index):
        if pages[MOST_ENTRIES:]:
            what = f"A list holds {number(MOST_ENTRIES)} entries at most, so the rest are left out."
            yield what, "Divide it into several lists."
        labels = {label: None for page in pages for label in _fields(page, index)}
        for key in _keys(query).values():
            if loose(key) not in map(loose, labels):
                yield (
                    f"No page of this query has the field {excerpt(key)}.",
                    suggestion(key, labels),
                )
    elif query.tag:
        tags = dict.fromkeys(tag for page in index.public.values() for tag in _tags(page))
        yield f"No public page has the tag {excerpt(query.tag)}.", suggestion(query.tag, tags)
    else:
        what = f"{excerpt(query.folder)} is no public page or folder."
        yield what, suggestion(query.folder, folders_of(index.public))


def _pages(query: Query, index: Index) -> list[Page]:
    folder, _ = place_of(query.folder)
    return [
        page
        for page in index.public.values()
        if (is_tagged(_tags(page), query.tag) if query.tag else holds(folder, page.path))
    ]


def _tags(page: Page) -> list[str]:
    """Dataview counts a tag wherever the page has it."""
    marks = page.elements if "data-tag" in page.tree.source else ()
    listed = dict(properties_in(page.settings)).get(TAGS, Field(""))
    return [*listed.values, *filter(None, (one.get("data-tag") for one in marks))]


def _keys(query: Query) -> dict[str, str]:
    """The fields that it shows or sorts by, each under the label that it gets."""
    return {key: key for key, _ in query.order if key != NAME} | query.columns


def _entry_of(page: Page, query: Query, index: Index) -> FoundEntry:
    known = {loose(label): field for label, field in _fields(page, index).items()}
    fields = {
        label: known[loose(key)] for label, key in _keys(query).items() if loose(key) in known
    }
    return FoundEntry(Entry(page.title, fields), page.path, "page", page.tree, None)


def _fields(page: Page, index: Index) -> dict[str, Field]:
    """All of its properties, and the first of each label anywhere in its text."""
    printed = (one for one in candidates_in(page, index.found[page]) if one.shape != "row")
    fields = {
        label: field for one in reversed([*printed]) for label, field in one.entry.fields.items()
    }
    fields |= dict(properties_in(page.settings))
    return fields | dict(one for pair in page.settings.items() for one in property_of(*pair))
