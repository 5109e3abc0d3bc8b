"""Makes one publication on one paper, with its preview."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from mkdocs.exceptions import PluginError
from typst import TypstError

from rulepress_macros.paper import folding
from rulepress_macros.paper.catalogue import PAPERS, PREVIEWED_PAPER, Publication
from rulepress_macros.paper.documents import Compositor
from rulepress_macros.paper.typesetter import Document, page_count

Job = Callable[[], dict[str, bytes]]
"""Gives the finished files, by their addresses."""


class Printer:
    def __init__(self, compositor: Compositor) -> None:
        self._compositor, self._typesetter = compositor, compositor.typesetter
        self._books: dict[Publication, Document] = {}
        self._half_sizes: dict[Publication, bytes] = {}
        self._composing, self._halving = threading.Lock(), threading.Lock()

    def job(self, item: Publication, paper: str) -> Job:
        """Pages are read now, in the caller's thread. The job only typesets."""
        with self._composing:
            if item.kind in ("screen", "sheet"):
                return partial(self._one_page, item, paper, self._compositor.one_page(item, paper))
            if item not in self._books:
                self._books[item] = self._compositor.book(item)
        return partial(self._book if item.kind == "book" else self._folded, item, paper)

    def is_thin_enough(self, item: Publication) -> bool:
        """For a booklet to fold that has been given a job."""
        return page_count(self._half_size(item)) <= folding.MOST_PAGES

    def _book(self, item: Publication, paper: str) -> dict[str, bytes]:
        pdf = self._set_on(item, paper)
        return self._files(item, paper, pdf, 1 if item.cover else min(2, page_count(pdf)))

    def _set_on(self, item: Publication, paper: str) -> bytes:
        book = self._books[item]
        return self._pdf(item, replace(book, data={**book.data, "paper": paper}))

    def _half_size(self, item: Publication) -> bytes:
        """One setting serves both papers."""
        with self._halving:
            if item not in self._half_sizes:
                self._half_sizes[item] = self._set_on(item, "half")
            return self._half_sizes[item]

    def _folded(self, item: Publication, paper: str) -> dict[str, bytes]:
        imposed = self._compositor.imposed(item, self._half_size(item), paper)
        return self._files(item, paper, self._pdf(item, imposed))

    def _one_page(
        self, item: Publication, paper: str, ways: Iterator[Document]
    ) -> dict[str, bytes]:
        attempts = []
        for document in ways:
            attempts.append(self._pdf(item, document))
            if page_count(attempts[-1]) == 1:
                break
        pdf = min(attempts, key=page_count)
        if (pages := page_count(pdf)) > 1:
            self._compositor.warn(
                self._compositor.source_of(item),
                f"In print: this takes {pages} pages of {PAPERS[paper]} at 8 pt, "
                "and should take one.",
                "Leave something out.",
            )
        return self._files(item, paper, pdf)

    def _pdf(self, item: Publication, document: Document) -> bytes:
        with self._explained(item):
            return self._typesetter.pdf(document)

    def _files(self, item: Publication, paper: str, pdf: bytes, shown: int = 1) -> dict[str, bytes]:
        if paper != PREVIEWED_PAPER:
            return {item.pdf(paper): pdf}
        with self._explained(item):
            return {item.pdf(paper): pdf, item.preview: self._typesetter.preview(pdf, shown)}

    @contextmanager
    def _explained(self, item: Publication) -> Iterator[None]:
        try:
            yield
        except TypstError as error:
            raise PluginError(
                f"{self._compositor.source_of(item)} cannot be printed: {error.message}. "
                "Simplify it, or set pdfs: false."
            ) from None
