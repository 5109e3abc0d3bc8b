"""Gets a site's PDFs made: alongside the rest of a build, or under `serve` when one is opened."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from typst import TypstError

from rulepress_macros.paper.catalogue import PAPERS, PREVIEWED_PAPER, Publication, catalogue
from rulepress_macros.paper.documents import Compositor, Document
from rulepress_macros.paper.typesetter import Typesetter, page_count
from rulepress_macros.site import Site

log = logging.getLogger("mkdocs.plugins.rulepress")

# Type sizes in points, tried in turn until the publication fits its one page.
_SIZES = {"booklet": (10.5,), "screen": (9.0, 8.0), "sheet": (10.0, 9.0, 8.0)}


class _Promised(File):
    """Lets pages link to a file that is written after they are."""

    def copy_file(self, dirty: bool = False) -> None:
        """There is nothing to copy yet."""


class Press:
    def __init__(self, site: Site, config: MkDocsConfig, files: Files, fonts: Path) -> None:
        self._site, self._config, self._files = site, config, files
        self._typesetter = Typesetter(fonts)
        self._compositor = Compositor(site, config, files, self._typesetter)
        self._pages: Sequence[Page] | None = None
        self._documents: dict[Publication, Document] = {}
        self._composing = threading.Lock()
        self._jobs: dict[Publication, list[Future[None]]] = {}

    def plan(self, screen: str, excluded: Sequence[str]) -> None:
        self._screen = self._files.get_file_from_path(screen)
        self._excluded = [screen, "print.md", "print/*", *excluded]
        self._site.publications = catalogue(self._site.book, has_screen=self._screen is not None)

    def files(self) -> list[File]:
        names = (
            name
            for item in self._site.publications
            for name in (item.preview, *map(item.pdf, PAPERS))
        )
        return [_Promised.generated(self._config, name, content=b"") for name in names]

    def take_pages(self, pages: Sequence[Page]) -> None:
        self._pages = pages

    def start(self) -> None:
        """typst works without Python's lock, so the theme is rendered meanwhile."""
        workers = ThreadPoolExecutor(len(PAPERS))
        for item in self._site.publications:
            self._document(item)
            self._jobs[item] = [workers.submit(self._write, item, paper) for paper in PAPERS]
        workers.shutdown(wait=False)

    def finish(self, progress: Callable[[str], None]) -> None:
        for item, jobs in self._jobs.items():
            progress(f"Printing {item.name}")
            for job in jobs:
                job.result()

    def write_if_offered(self, address: str) -> None:
        for item in self._site.publications if self._pages is not None else ():
            papers = {item.pdf(paper): paper for paper in PAPERS} | {item.preview: PREVIEWED_PAPER}
            for name, paper in papers.items():
                if address.endswith(f"/{name}"):
                    self._write(item, paper)

    def _document(self, item: Publication) -> Document:
        with self._composing:
            if item not in self._documents:
                self._documents[item] = self._compose(item)
            return self._documents[item]

    def _compose(self, item: Publication) -> Document:
        if item.kind == "sheet":
            return self._compositor.blank_sheet(item.class_key)
        if item.kind == "screen":
            assert self._screen is not None and self._screen.page is not None
            return self._compositor.from_pages(self._screen.src_uri, [self._screen.page])
        pages = [
            page
            for page in self._pages or ()
            if not any(fnmatch(page.file.src_uri, one) for one in self._excluded)
        ]
        return self._compositor.from_pages("The booklet", pages)

    def _write(self, item: Publication, paper: str) -> None:
        """One PDF and, for the first paper, the preview picture."""
        document = self._document(item)
        try:
            content, pdf = self._fitted(item, document, paper)
            outputs = {item.pdf(paper): pdf}
            if paper == PREVIEWED_PAPER:
                outputs[item.preview] = self._typesetter.preview(
                    item.kind, content, document.pictures
                )
        except TypstError as error:
            raise PluginError(
                f"{document.source} cannot be printed: {error.message}. Simplify it, or set pdfs: "
                "false."
            ) from None
        for name, output in outputs.items():
            write_file(output, str(Path(self._config.site_dir, name)))

    def _fitted(
        self, item: Publication, document: Document, paper: str
    ) -> tuple[dict[str, Any], bytes]:
        for size in _SIZES[item.kind]:
            content = document.content | {"paper": paper, "size": size}
            pdf = self._typesetter.pdf(item.kind, content, document.pictures)
            if item.kind == "booklet" or page_count(pdf) == 1:
                return content, pdf
        log.warning(
            "%s: in print: this takes %s pages of %s at %g pt, and should take one. "
            "Leave something out.",
            document.source,
            page_count(pdf),
            PAPERS[paper],
            size,
        )
        return content, pdf
