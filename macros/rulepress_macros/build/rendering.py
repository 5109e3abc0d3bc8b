"""Indexes the pages that MkDocs has read, and gives each back as its readers will get it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress.text.words import Words
from rulepress_macros.build.reading import PageReader
from rulepress_macros.pages.checks import problems_in
from rulepress_macros.pages.classes.joining import classes_of, with_classes
from rulepress_macros.pages.classes.table import ClassTable
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.index import Index, findings_in
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.rendering.level_tables import ClassDrawing
from rulepress_macros.pages.rendering.renderer import Renderer
from rulepress_macros.pages.targets import Targets
from rulepress_macros.site import Site

Shown = Callable[[MkDocsPage], Page]


class Rendering:
    def __init__(
        self, site: Site, reader: PageReader, progress: Callable[[str], None], rulebook: Path
    ) -> None:
        self._site, self._reader, self._progress, self._rulebook = site, reader, progress, rulebook
        self._shown: dict[str, Page] = {}

    def find_classes(self, navigation: Navigation, files: Files) -> None:
        """Completes the rules. A private page makes no class, even in a preview."""
        others = (file.page for file in files.documentation_pages(inclusion=InclusionLevel.all))
        self._read = {
            page.file.src_uri: page
            for page in (*navigation.pages, *others)
            if page and page.content is not None
        }
        self._pages = [*map(self._page_of, self._read.values())]
        self._drafts = {file.src_uri for file in files if file.inclusion is InclusionLevel.DRAFT}
        site, public = self._site, [one for one in self._pages if one.path not in self._drafts]
        tables = ((page, one) for page in public for one in findings_in(page).of(ClassTable))
        classes = classes_of(tables, site.book, site.diagnostics)
        site.book = with_classes(site.book, classes)
        panels = {(path, key) for path, key in site.panels if path not in self._drafts}
        self._classes = ClassDrawing(site.book, classes, panels, site.diagnostics)

    def run(
        self,
        files: Files,
        targets: Targets,
        config: MkDocsConfig,
        terms: list[str],
        languages: list[str],
        *,
        has_board: bool,
    ) -> None:
        lists = self._site.book.lists
        index = Index(
            self._pages, targets, self._site.diagnostics, self._drafts, lists, terms, languages
        )
        self._site.diagnostics.extend(index.terms.problems, Path(config.config_file_path))
        self._site.diagnostics.extend(problems_in(index, self._rulebook))
        self._site.renderer = renderer = Renderer(
            index, self._site.later, self._classes, has_board=has_board
        )
        for path, page in self._read.items():
            self._progress(f"Drawing {path}")
            self._shown[path] = renderer.shown(index.pages[path])
            page.content = self._shown[path].html
            if page.present_anchor_ids is not None:  # MkDocs checks links against these
                page.present_anchor_ids.update(index.lists.anchors(path))
        for check in self._site.last_checks:
            check()
        if renderer.uses_shelf:
            tables = index.tables
            files.append(File.generated(config, tables.shelf_path, content=tables.shelf))

    def shown(self, page: MkDocsPage) -> Page:
        """Another plugin may have changed or added the page since, and is then followed."""
        shown = self._shown.get(page.file.src_uri) or self._page_of(page)
        return (
            shown if shown.html == page.content else replace(shown, tree=parse(page.content or ""))
        )

    @property
    def language(self) -> Words:
        return self._site.renderer.index.language

    def entries_on(self, page: MkDocsPage) -> list[FoundEntry]:
        index = self._site.renderer.index
        read = index.pages.get(page.file.src_uri)
        return index.lists.on(read) if read else []

    def _page_of(self, page: MkDocsPage) -> Page:
        self._progress(f"Indexing {page.file.src_uri}")
        return self._reader.page_of(page)
