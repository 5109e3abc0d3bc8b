"""What goes into a book, and in what order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple
from urllib.parse import unquote

from rulepress.errors import excerpt, suggestion
from rulepress.text.numbers import first_few
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tree import Element
from rulepress_macros.paper import extracts
from rulepress_macros.paper.manuscript import Manuscript, MenuItem, Section, paths_in
from rulepress_macros.paper.repeats import without_long_repeats


def matches(path: str, patterns: Iterable[str]) -> bool:
    """A pattern is a page, a folder, or either with * for any letters."""
    return any(
        path == pattern or fnmatchcase(path, pattern) or path.startswith(f"{pattern.rstrip('/')}/")
        for pattern in patterns
    )


class Chosen(NamedTuple):
    menu: Sequence[MenuItem]
    pages: dict[str, Page]
    """By their paths, as they are printed."""
    cut: Collection[str]
    """The paths of those that are there only in part."""


class _Name(NamedTuple):
    pattern: str
    part: str
    paths: list[str]


@dataclass(frozen=True)
class Selection:
    pages: Sequence[str]
    """Patterns, parts such as bestiary.md#wolf, and sheets such as print/scout-sheet.pdf."""
    without: Sequence[str] = ()
    cover: str = ""
    subtitle: str = ""

    @property
    def sheets(self) -> list[str]:
        return [name for name in dict.fromkeys(self.pages) if name.endswith(".pdf")]

    def chosen(self, manuscript: Manuscript) -> Chosen:
        names = [*self._names(manuscript)]
        parts: dict[str, list[Element]] = {}
        menu: list[MenuItem] = []
        for name in names:
            found = _parts(name, manuscript)
            for path, elements in found.items():
                parts.setdefault(path, []).extend(elements)
            menu += found if name.pattern in found else _pruned(manuscript.menu, found)
        pages = {path: manuscript.page(path) for path in parts}
        cut = {path for path, page in pages.items() if page.tree not in parts[path]}
        pages |= {path: extracts.extract(pages[path], parts[path]) for path in cut}
        places = {place for path, page in pages.items() for place in _places(page, path in cut)}
        pages = {path: without_long_repeats(page, places) for path, page in pages.items()}
        # Whole pages alone are a thinner copy of the book. Anything else was put in order by hand.
        is_arranged = self.sheets or any(name.part for name in names)
        return Chosen(menu if is_arranged else manuscript.menu, pages, cut)

    def unmatched(
        self, manuscript: Manuscript, sheets: Collection[str]
    ) -> Iterator[tuple[str, str]]:
        """The fault and the fix for each name that matches nothing. `sheets` are all there are."""
        book = self.subtitle
        for name in self._names(manuscript):
            if not name.paths:
                fault = f"No page in the navigation is {excerpt(name.pattern)}, for {book}."
                yield fault, suggestion(name.pattern, [*self._paths(manuscript), *sheets])
            elif ids := _namesakes(name, manuscript):
                fault = f"Several headings in {name.pattern} are {excerpt(name.part)}, for {book}."
                yield fault, f"Name one by its id: {first_few(ids)}."
            elif not _parts(name, manuscript):
                fault = f"Nothing in {name.pattern} is called {excerpt(name.part)}, for {book}."
                yield fault, extracts.advice(map(manuscript.page, name.paths), name.part)
        for sheet in self.sheets:
            if sheet not in sheets:
                yield f"No blank sheet is {excerpt(sheet)}, for {book}.", suggestion(sheet, sheets)

    def _paths(self, manuscript: Manuscript) -> list[str]:
        return [
            path
            for path in dict.fromkeys(paths_in(manuscript.menu))
            if path in manuscript.paths and not matches(path, self.without)
        ]

    def _names(self, manuscript: Manuscript) -> Iterator[_Name]:
        paths = self._paths(manuscript)
        for name in (one for one in self.pages if one not in self.sheets):
            # A file's name may hold a #, and so may a heading.
            ends = [len(name), *(at for at, letter in enumerate(name[:-1]) if letter == "#")]
            readings = [
                _Name(
                    name[:at], name[at + 1 :], [one for one in paths if matches(one, [name[:at]])]
                )
                for at in ends
            ]
            yield next((one for one in readings if one.paths), readings[:2][-1])


def _parts(name: _Name, manuscript: Manuscript) -> dict[str, list[Element]]:
    """Of each page that has what is named."""
    pages = {path: manuscript.page(path) for path in name.paths}
    return {
        path: found
        for path, page in pages.items()
        if (found := extracts.named(page, name.part) if name.part else [page.tree])
    }


def _namesakes(name: _Name, manuscript: Manuscript) -> list[str]:
    pages = map(manuscript.page, name.paths if name.part else ())
    return [one for page in pages for one in extracts.namesakes(page, name.part)]


def _pruned(menu: Iterable[MenuItem], paths: Collection[str]) -> Iterator[MenuItem]:
    for item in menu:
        if isinstance(item, Section):
            yield Section(item.title, [*_pruned(item.items, paths)])
        elif item in paths:
            yield item


def _places(page: Page, is_cut: bool) -> list[str]:
    url = unquote(page.url)
    return [f"{url}#{one.get('id')}" for one in page.elements if one.get("id")] if is_cut else [url]
