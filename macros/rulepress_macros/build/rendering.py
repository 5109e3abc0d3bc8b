"""Indexes the pages that MkDocs has read, and gives each back as its readers will get it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress_macros.build.reading import PageReader
from rulepress_macros.pages.checks import problems_in
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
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

    def run(
        self, navigation: Navigation, files: Files, targets: Targets, config: MkDocsConfig
    ) -> None:
        others = (file.page for file in files.documentation_pages(inclusion=InclusionLevel.all))
        read = {
            page.file.src_uri: page
            for page in (*navigation.pages, *others)
            if page and page.content is not None
        }
        drafts = {file.src_uri for file in files if file.inclusion is InclusionLevel.DRAFT}
        index = Index(map(self._page_of, read.values()), targets, self._site.diagnostics, drafts)
        self._site.diagnostics.extend(problems_in(index, self._rulebook))
        self._site.renderer = renderer = Renderer(index, self._site.later)
        for path, page in read.items():
            self._progress(f"Drawing {path}")
            self._shown[path] = renderer.shown(index.pages[path])
            page.content = self._shown[path].html
        if renderer.uses_shelf:
            tables = index.tables
            files.append(File.generated(config, tables.shelf_path, content=tables.shelf))

    def shown(self, page: MkDocsPage) -> Page:
        """Another plugin may have changed or added the page since, and is then followed."""
        shown = self._shown.get(page.file.src_uri) or self._page_of(page)
        return (
            shown if shown.html == page.content else replace(shown, tree=parse(page.content or ""))
        )

    def _page_of(self, page: MkDocsPage) -> Page:
        self._progress(f"Indexing {page.file.src_uri}")
        return self._reader.page_of(page)
