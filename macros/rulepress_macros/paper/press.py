"""Gets a site's PDFs made: alongside the rest of a build, or under `serve` when one is opened."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from typst import TypstError

from rulepress.errors import excerpt, suggestion
from rulepress_macros.build.report import Finding, log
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
from rulepress_macros.paper.typesetter import Document, Typesetter, page_count
from rulepress_macros.site import Site

Job = Callable[[], None]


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
        self._publications: list[Publication] = []
        self._files: dict[str, File] = {}
        self._compositor: Compositor | None = None
        self._books: dict[Publication, Document] = {}
        self._half_sizes: dict[Publication, bytes] = {}
        self._composing, self._halving = threading.Lock(), threading.Lock()
        self._jobs: list[tuple[Publication, Future[None]]] = []

    def plan(self, files: Files) -> None:
        """Add the files that will be made, so that pages can link to them."""
        if not self._options.pdfs:
            return
        has_screen = any(
            path_of(file) == self._options.gm_screen for file in files.documentation_pages()
        )
        self._publications = catalogue(self._site.book, self._options, has_screen=has_screen)
        for name in (name for item in self._publications for name in item.addresses):
            self._files[name] = _Promised.generated(self._config, name, content=b"")
            self._files[name].dest_uri = _language_folder(self._config) + name
            if name not in files.src_uris:
                files.append(self._files[name])
        for file in files.documentation_pages():
            # --dirty would skip the pages that are unchanged, and a book needs them all.
            vars(file)["is_modified"] = lambda: True

    def take_pages(self, files: Files, navigation: Navigation) -> None:
        compositor = Compositor(self._site, self._config, files, navigation, self._typesetter)
        self._compositor = compositor
        paths = [path_of(page.file) for page in navigation.pages]
        for book in self._options.extra_books if self._publications else ():
            for pattern in book.pages:
                if not any(matches(path, (pattern,)) for path in paths):
                    fault = f"No page in the navigation is {excerpt(pattern)}, for {book.title}."
                    log.warning(Finding("mkdocs.yml", None, fault, suggestion(pattern, paths)))
        self._publications = [
            item
            for item in self._publications
            if item.kind != "screen" or compositor.pages_of(item)
        ]

    def start(self) -> None:
        """typst works without Python's lock, so the theme is rendered meanwhile."""
        workers = ThreadPoolExecutor(len(PAPERS))
        for item in self._publications:
            if item.kind != "folded" or self._guess(item)[0] <= folding.MOST_PAGES:
                self._jobs += [(item, workers.submit(self._job(item, paper))) for paper in PAPERS]
        workers.shutdown(wait=False)

    def finish(self, progress: Callable[[str], None]) -> None:
        for item, job in self._jobs:
            progress(f"Printing {item.name}")
            job.result()

    def write_if_offered(self, address: str) -> None:
        for item in self._publications if self._compositor else ():
            papers = {item.pdf(paper): paper for paper in PAPERS} | {item.preview: PREVIEWED_PAPER}
            for name, paper in papers.items():
                if address.endswith(f"/{self._files[name].dest_uri}"):
                    self._job(item, paper)()

    def with_downloads(self, html: str, page: Page) -> str:
        if downloads.MARKER not in html:
            return html
        urls = {name: file.url_relative_to(page.file) for name, file in self._files.items()}
        cards = [
            downloads.card(item, urls) if self._is_made(item) else downloads.too_thick(item)
            for item in self._publications
        ]
        return html.replace(downloads.MARKER, downloads.listing(cards))

    def _guess(self, item: Publication) -> tuple[int, int]:
        assert self._compositor is not None
        return folding.pages_by_guess(
            page.content or "" for page in self._compositor.pages_of(item)
        )

    def _is_made(self, item: Publication) -> bool:
        if item.kind != "folded":
            return True
        fewest, likely = self._guess(item)
        if self._jobs and fewest <= folding.MOST_PAGES:
            return page_count(self._half_size(item)) <= folding.MOST_PAGES
        return likely <= folding.MOST_PAGES  # `serve` sets nothing until it is opened

    def _job(self, item: Publication, paper: str) -> Job:
        """Pages are read now, in the caller's thread. The job only typesets and writes."""
        assert self._compositor is not None
        with self._composing:
            if item.kind in ("screen", "sheet"):
                ways = self._compositor.one_page(item, paper)
                return partial(self._write_one_page, item, paper, ways)
            if item not in self._books:
                self._books[item] = self._compositor.book(item)
        return partial(self._write_book if item.kind == "book" else self._write_folded, item, paper)

    def _write_book(self, item: Publication, paper: str) -> None:
        book = self._books[item]
        pdf = self._pdf(item, replace(book, data={**book.data, "paper": paper}))
        self._write(item, paper, pdf, 1 if item.cover else min(2, page_count(pdf)))

    def _half_size(self, item: Publication) -> bytes:
        with self._halving:
            if item not in self._half_sizes:
                book = self._books[item]
                self._half_sizes[item] = self._pdf(
                    item, replace(book, data={**book.data, "paper": "half"})
                )
            return self._half_sizes[item]

    def _write_folded(self, item: Publication, paper: str) -> None:
        assert self._compositor is not None
        pages = self._half_size(item)
        if page_count(pages) <= folding.MOST_PAGES or not self._jobs:
            self._write(item, paper, self._pdf(item, self._compositor.imposed(item, pages, paper)))

    def _write_one_page(self, item: Publication, paper: str, ways: Iterator[Document]) -> None:
        assert self._compositor is not None
        attempts = []
        for document in ways:
            attempts.append(self._pdf(item, document))
            if page_count(attempts[-1]) == 1:
                break
        pdf = min(attempts, key=page_count)
        if page_count(pdf) > 1:
            fault = (
                f"In print: this takes {page_count(pdf)} pages of {PAPERS[paper]} at 8 pt, "
                "and should take one."
            )
            log.warning(
                Finding(self._compositor.source_of(item), None, fault, "Leave something out.")
            )
        self._write(item, paper, pdf)

    def _pdf(self, item: Publication, document: Document) -> bytes:
        with self._explained(item):
            return self._typesetter.pdf(document)

    def _write(self, item: Publication, paper: str, pdf: bytes, previewed: int = 1) -> None:
        write_file(pdf, self._files[item.pdf(paper)].abs_dest_path)
        if paper == PREVIEWED_PAPER:
            with self._explained(item):
                picture = self._typesetter.preview(pdf, previewed)
            write_file(picture, self._files[item.preview].abs_dest_path)

    @contextmanager
    def _explained(self, item: Publication) -> Iterator[None]:
        assert self._compositor is not None
        try:
            yield
        except TypstError as error:
            raise PluginError(
                f"{self._compositor.source_of(item)} cannot be printed: {error.message}. "
                "Simplify it, or set pdfs: false."
            ) from None
