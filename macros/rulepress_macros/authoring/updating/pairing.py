"""Which page of the record, of the book and of the source are the same, whatever their names."""

from collections import Counter
from collections.abc import Mapping
from pathlib import PurePosixPath

from rulepress_macros.authoring.importing.adapting import free_name, page_address
from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import ImportedPage
from rulepress_macros.authoring.updating.likeness import matches, words
from rulepress_macros.authoring.updating.update import Page


def paired(
    imported: Mapping[str, ImportedPage], copies: Mapping[str, str], contents: Contents
) -> tuple[dict[str, Page], list[Page]]:
    """The source's pages by the source's names for them, and the pages that it lacks."""
    own = {name: text for name, text in copies.items() if name not in imported}
    missing = {name: one.text for name, one in imported.items() if one.text and name not in copies}
    places = {name: name for name in imported if name in copies} | matches(missing, own)
    unread = {str(path) for path, _ in contents.notes.left_out}
    successors = _successors(imported, contents)
    given: dict[str, Page] = {}
    others, unnamed = [], set(contents.pages)
    for name, one in imported.items():
        place = places.get(name, "")
        page = Page(place or name, place, copies.get(place), one, name)
        own.pop(place, None)
        if new := successors.get(name):
            given[new] = page
            unnamed -= {new} & {one.source_name or name}
        else:
            page.is_unread = one.origin in unread
            others.append(page)
    staying = [one.name for one in others if one.copy and (one.is_unread or one.copy != one.old)]
    named = (page.name for new, page in given.items() if new not in unnamed)
    addresses = {*map(page_address, (*own, *staying, *named))}
    for name in sorted(unnamed):
        page = given.setdefault(name, Page(name))
        if name in own and _is_copy(own[name], contents.pages[name], page):
            page.name, copy = name, own.pop(name)
            page.place, page.copy = page.place or name, page.copy or copy
        else:
            page.name = str(free_name(PurePosixPath(name), addresses))
    return given, [*others, *(Page(name, name, text) for name, text in own.items())]


def _is_copy(text: str, new: str, page: Page) -> bool:
    """Whether a file that stands at a page's new name is that page, as a killed update leaves."""
    if page.copy is None:
        return bool(matches({"": text}, {"": new}))
    return words(text) in (words(new), words(page.copy))


def _successors(imported: Mapping[str, ImportedPage], contents: Contents) -> dict[str, str]:
    """The source's name for each imported page: by its file, its address, or else its words."""
    addresses = {name: page_address(one.source_name or name) for name, one in imported.items()}
    at_address, in_use = (
        {page_address(name): name for name in contents.pages},
        {*addresses.values()},
    )
    old = _by_sole_origin({name: one.origin for name, one in imported.items()})
    new = _by_sole_origin({name: contents.origin_of(name) for name in contents.pages})
    # A file's page may change its address, as a home page does when it becomes private.
    found = {
        name: new[origin]
        for origin, name in old.items()
        if origin in new and page_address(new[origin]) not in in_use
    }
    for name, address in addresses.items():
        if name not in found and address in at_address:
            found[name] = at_address.pop(address)
    taken = {*found.values()}
    lost = {name: one.text for name, one in imported.items() if one.text and name not in found}
    fresh = {name: text for name, text in contents.pages.items() if name not in taken}
    return found | matches(lost, fresh)


def _by_sole_origin(origins: Mapping[str, str]) -> dict[str, str]:
    counts = Counter(origins.values())
    return {origin: name for name, origin in origins.items() if origin and counts[origin] == 1}
