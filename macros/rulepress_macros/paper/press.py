"""Gets a site's PDFs made: alongside the rest of a build, or under `serve` when one is opened."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from typst import TypstError

from rulepress.errors import excerpt
from rulepress_macros.markup import Html
from rulepress_macros.paper import downloads
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.publications.one_page import Sheet
from rulepress_macros.paper.publications.publication import (
    PAPERS,
    PREVIEWED_PAPER,
    Job,
    PrintError,
    Publication,
)
from rulepress_macros.paper.selection import Selection


class Press:
    def __init__(
        self,
        planned: Iterable[Publication],
        compositor: Compositor,
        write: Callable[[str, bytes], None],
    ) -> None:
        """`write` is given each finished file, with its address."""
        self._compositor, self._write = compositor, write
        self._offered = [item for item in planned if item.is_offered(compositor.manuscript)]
        self._started: list[tuple[Publication, Future[None]]] = []
        self._composing = threading.Lock()

    def check_names(self, book: Selection) -> None:
        manuscript = self._compositor.manuscript
        sheets = [item.name_in_books for item in self._offered if isinstance(item, Sheet)]
        for fault, fix in book.unmatched(manuscript, sheets):
            self._compositor.warn(manuscript.settings_file, fault, fix)

    def start(self) -> None:
        """typst works without Python's lock, so the theme is rendered meanwhile."""
        workers = ThreadPoolExecutor(len(PAPERS))
        for item in self._offered:
            for paper in PAPERS if item.is_worth_trying(self._compositor.manuscript) else ():
                job = item.job(self._compositor, paper)
                started = workers.submit(self._print_unless_refused, item, paper, job)
                self._started.append((item, started))
        workers.shutdown(wait=False)

    def finish(self, progress: Callable[[str], None]) -> None:
        for item, started in self._started:
            progress(f"Printing {item.name}")
            with self._explained(item):
                started.result()

    def print_if_offered(self, address: str) -> None:
        for item in self._offered:
            papers = {item.pdf(paper): paper for paper in PAPERS} | {item.preview: PREVIEWED_PAPER}
            if paper := papers.get(address):
                with self._composing:
                    job = item.job(self._compositor, paper)
                with self._explained(item):
                    self._print(item, paper, job)

    def cards(self, urls: Mapping[str, str]) -> list[Html]:
        """`urls` lead from the page that shows them to each address."""
        cards = []
        for item in self._offered:
            tried = any(started is item for started, _ in self._started)
            with self._explained(item):
                why = item.refusal(self._compositor, tried=tried)
            cards.append(downloads.refused(item, why) if why else downloads.card(item, urls))
        return cards

    def _print_unless_refused(self, item: Publication, paper: str, job: Job) -> None:
        if not item.refusal(self._compositor, tried=True):
            self._print(item, paper, job)

    def _print(self, item: Publication, paper: str, job: Job) -> None:
        printed = job()
        self._write(item.pdf(paper), printed.pdf)
        if paper == PREVIEWED_PAPER:
            self._write(item.preview, self._compositor.typesetter.preview(*printed))

    @contextmanager
    def _explained(self, item: Publication) -> Iterator[None]:
        try:
            yield
        except TypstError as error:
            raise PrintError(
                item.file_at_fault(self._compositor),
                f"{excerpt(item.title)} cannot be printed: {error.message}.",
                "Simplify this, or set pdfs: false.",
            ) from None
