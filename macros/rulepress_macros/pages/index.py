"""All that a book holds, known before any of it is drawn."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from weakref import WeakKeyDictionary

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress.entries.declaration import ListDeclaration
from rulepress_macros.pages.entries.fighters import Fighters
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.lists import Lists
from rulepress_macros.pages.entries.members import holds, place_of
from rulepress_macros.pages.finders.entries import candidates_in
from rulepress_macros.pages.finders.registry import FINDERS
from rulepress_macros.pages.findings import Findings, Kind
from rulepress_macros.pages.language import book_language
from rulepress_macros.pages.linking.results import ResultLinks
from rulepress_macros.pages.linking.terms import Terms
from rulepress_macros.pages.links import Links
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.catalogue import Catalogue
from rulepress_macros.pages.targets import Targets

_remembered: WeakKeyDictionary[Page, Findings] = WeakKeyDictionary()


def findings_in(page: Page) -> Findings:
    """A preview keeps the pages that were not edited, so only the others are searched again."""
    if page not in _remembered:
        found = Findings()
        for finder in FINDERS:
            for finding in finder(page, found):
                found.add(finding)
        _remembered[page] = found
    return _remembered[page]


class Index:
    def __init__(
        self,
        pages: Iterable[Page],
        targets: Targets,
        diagnostics: Diagnostics,
        drafts: Set[str] = frozenset(),
        lists: Mapping[str, ListDeclaration] | None = None,
        terms: Sequence[str] = (),
        languages: Sequence[str] = (),
    ) -> None:
        """`pages` are in reading order, and `targets` know every file that they could link to."""
        self.found = {page: findings_in(page) for page in pages}
        self.drafts, self.diagnostics = drafts, diagnostics
        self.pages = {page.path: page for page in self.found}
        self.public = {path: page for path, page in self.pages.items() if path not in drafts}
        self.language = book_language(self.public.values(), languages)
        for page, found in self.found.items():
            diagnostics.extend(found.of(Diagnostic), page.file)
        places = [place for one in (lists or {}).values() for place in one.from_ or [""]]
        self.lists = Lists(lists or {}, self.candidates(places), self.language)
        self.links = Links(self.found, targets, drafts, diagnostics, self.lists.anchors)
        self.tables = Catalogue(self.found, self.links, diagnostics)
        unlisted = self.candidates() if any(page.options.board for page in self.found) else []
        self.fighters = Fighters(self.lists, unlisted, self.pages, self.language)
        results = ResultLinks(
            self.lists, self.links, self.pages, drafts, self.language, self.fighters
        )
        self.tables.by_key = {key: results.added_to(one) for key, one in self.tables.by_key.items()}
        self.terms = Terms(terms, self.found, drafts, self.language)

    def all(self, kind: type[Kind]) -> Iterator[tuple[Page, Kind]]:
        return ((page, one) for page, found in self.found.items() for one in found.of(kind))

    def candidates(self, places: Iterable[str] = ("",)) -> list[FoundEntry]:
        """What could be entries, on the public pages at those places, or in the whole book."""
        paths = {place_of(place)[0] for place in places}
        return [
            one
            for page, found in self.found.items()
            if page.path not in self.drafts and any(holds(path, page.path) for path in paths)
            for one in candidates_in(page, found)
        ]
