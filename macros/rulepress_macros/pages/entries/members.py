"""Which of a book's entries a declaration asks for."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath

from rulepress.entries.declaration import ListDeclaration
from rulepress.entries.entry import Field
from rulepress.entries.filters import folded
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.shapes.fields import TAGS
from rulepress_macros.pages.entries.unprinted import fields_with
from rulepress_macros.pages.tree import HEADINGS, Element


def chosen(declaration: ListDeclaration, candidates: Iterable[FoundEntry]) -> list[FoundEntry]:
    labels = {*map(folded, declaration.labels)}
    without = {*map(folded, declaration.without)}
    named = (*declaration.labels, *declaration.shown, *[TAGS] * bool(declaration.tag))
    return [
        one
        for one in within(declaration.from_, candidates)
        if declaration.shape in (None, one.shape)
        and ((fields := fields_with(one, named)) or declaration.shape)
        and (not labels or 2 * len(labels & {*map(folded, fields)}) > len(labels))
        and (not declaration.tag or is_tagged(tags_of(one), declaration.tag))
        and folded(one.entry.name) not in without
    ]


def within(places: Iterable[str], candidates: Iterable[FoundEntry]) -> Iterator[FoundEntry]:
    """Each place is a folder, a page or `page.md#heading`. With none, it is the whole book."""
    parts = [place_of(place) for place in places] or [("", "")]
    headings_on = cache(lambda page: [part for path, part in parts if holds(path, page)])
    sections = cache(_headings_over)
    for one in candidates:
        headings = headings_on(one.page)
        if "" in headings or (
            headings
            and sections([*one.element.lineage()][-1]).get(one.element, set()) & {*headings}
        ):
            yield one


def place_of(written: str) -> tuple[str, str]:
    """The path and the heading, however they are spelled."""
    path, _, heading = written.replace("\\", "/").partition("#")
    return folded(posixpath.normpath(f"/{path.strip()}").strip("/")), loose(heading)


def holds(path: str, page: str) -> bool:
    page = folded(page)
    return not path or page in (path, f"{path}.md") or page.startswith(f"{path}/")


def folders_of(pages: Iterable[str]) -> list[str]:
    return sorted({str(folder) for page in pages for folder in PurePosixPath(page).parents[:-1]})


def tags_of(found: FoundEntry) -> tuple[str, ...]:
    return fields_with(found, [TAGS]).get(TAGS, Field("")).values


def is_tagged(tags: Iterable[str], wanted: str) -> bool:
    """As in Obsidian, #asset also means #asset/ritual."""

    def path(tag: str) -> str:
        return f"{folded(tag).strip('#/').replace('_', ' ')}/"

    return any(path(tag).startswith(path(wanted)) for tag in tags)


def labels_of(entries: Iterable[FoundEntry]) -> dict[str, str]:
    """Each as the book first spells it, by its folded form."""
    labels: dict[str, str] = {}
    for label in dict.fromkeys(label for one in entries for label in one.entry.fields):
        labels.setdefault(folded(label), label)
    return labels


def _headings_over(tree: Element) -> Mapping[Element, set[str]]:
    """For each element, the id and the words of every heading that it is or stands under."""
    opened: dict[str, set[str]] = {}
    over: dict[Element, set[str]] = {}
    names: set[str] = set()
    for element in tree.descendants():
        if element.tag in HEADINGS:
            opened = {tag: known for tag, known in opened.items() if tag < element.tag}
            opened[element.tag] = {loose(element.get("id")), loose(element.words())}
            names = set().union(*opened.values())
        over[element] = names
    return over
