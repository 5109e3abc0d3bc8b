"""Gets a site's PDFs made: alongside the rest of a build, or under `serve` when one is opened."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file

from rulepress.errors import excerpt, suggestion
from rulepress_macros.paper import downloads, folding
from rulepress_macros.paper.catalogue import (
    PAPERS,
    PREVIEWED_PAPER,
    Publication,
    catalogue,
    matches,
)
from rulepress_macros.paper.documents import Compositor, path_of
from rulepress_macros.paper.options import PaperOptions
from rulepress_macros.paper.printer import Job, Printer
from rulepress_macros.paper.typesetter import Typesetter
from rulepress_macros.site import Site


class _Promised(File):
    """Lets pages link to a file that is written after they are."""

    def copy_file(self, dirty: bool = False) -> None:
        """There is nothing to copy yet."""


def _language_folder(config: MkDocsConfig) -> str:
    """mkdocs-static-i18n builds the site again for each further language, into a folder."""
    languages: Any = config.plugins.get("i18n")
    if languages is None or languages.is_default_language_build:
        return ""
    return f"{languages.current_language}/"


class Press:
    def __init__(self, site: Site, config: MkDocsConfig, options: PaperOptions, root: Path) -> None:
        self._site, self._config, self._options = site, config, options
        self._typesetter = Typesetter(root / options.fonts)
        self._planned: list[Publication] = []
        self._offered: list[Publication] = []
        """Nothing, until the pages have been read."""
        self._files: dict[str, File] = {}
        self._started: list[tuple[Publication, Future[None]]] = []

    def plan(self, files: Files) -> None:
        """Add the files that will be made, so that pages can link to them."""
        if not self._options.pdfs:
            return
        has_screen = any(
            path_of(file) == self._options.gm_screen for file in files.documentation_pages()
        )
        self._planned = catalogue(self._site.book, self._options, has_screen=has_screen)
        for name in (name for item in self._planned for name in item.addresses):
            self._files[name] = _Promised.generated(self._config, name, content=b"")
            self._files[name].dest_uri = _language_folder(self._config) + name
            if name not in files.src_uris:
                files.append(self._files[name])
        for file in files.documentation_pages():
            # --dirty would skip the pages that are unchanged, and a book needs them all.
            vars(file)["is_modified"] = lambda: True

    def take_pages(self, files: Files, navigation: Navigation) -> None:
        self._compositor = Compositor(self._site, self._config, files, navigation, self._typesetter)
        self._printer = Printer(self._compositor)
        paths = [path_of(page.file) for page in navigation.pages]
        for book in self._options.extra_books if self._planned else ():
            for pattern in book.pages:
                if not any(matches(path, (pattern,)) for path in paths):
                    fault = f"No page in the navigation is {excerpt(pattern)}, for {book.title}."
                    self._compositor.warn("mkdocs.yml", fault, suggestion(pattern, paths))
        self._offered = [
            item
            for item in self._planned
            if item.kind != "screen" or self._compositor.pages_of(item)
        ]

    def start(self) -> None:
        """typst works without Python's lock, so the theme is rendered meanwhile."""
        workers = ThreadPoolExecutor(len(PAPERS))
        for item in self._offered:
            if item.kind != "folded" or self._guess(item).fewest <= folding.MOST_PAGES:
                for paper in PAPERS:
                    job = self._printer.job(item, paper)
                    self._started.append((item, workers.submit(self._write_if_thin, item, job)))
        workers.shutdown(wait=False)

    def finish(self, progress: Callable[[str], None]) -> None:
        for item, job in self._started:
            progress(f"Printing {item.name}")
            job.result()

    def write_if_offered(self, address: str) -> None:
        for item in self._offered:
            papers = {item.pdf(paper): paper for paper in PAPERS} | {item.preview: PREVIEWED_PAPER}
            for name, paper in papers.items():
                if address.endswith(f"/{self._files[name].dest_uri}"):
                    self._write(self._printer.job(item, paper))

    def with_downloads(self, html: str, page: Page) -> str:
        if downloads.MARKER not in html:
            return html
        urls = {name: file.url_relative_to(page.file) for name, file in self._files.items()}
        cards = [
            downloads.too_thick(item) if self._is_too_thick(item) else downloads.card(item, urls)
            for item in self._offered
        ]
        return html.replace(downloads.MARKER, downloads.listing(cards))

    def _guess(self, item: Publication) -> folding.Guess:
        return folding.guess(page.content or "" for page in self._compositor.pages_of(item))

    def _is_too_thick(self, item: Publication) -> bool:
        if item.kind != "folded":
            return False
        if any(started is item for started, _ in self._started):
            return not self._printer.is_thin_enough(item)
        # It is far too long to try, or else `serve` is waiting for it to be opened.
        return self._guess(item).likely > folding.MOST_PAGES

    def _write_if_thin(self, item: Publication, job: Job) -> None:
        if item.kind != "folded" or self._printer.is_thin_enough(item):
            self._write(job)

    def _write(self, job: Job) -> None:
        for name, content in job().items():
            write_file(content, self._files[name].abs_dest_path)
