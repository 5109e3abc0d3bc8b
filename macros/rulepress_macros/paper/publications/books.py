"""Books: at full size, and at half size to fold."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote

from typst import TypstError

from rulepress_macros.pages.page import Page
from rulepress_macros.paper import folding
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.formats import FULL_SIZE, HALF_SIZE, Format
from rulepress_macros.paper.manuscript import Manuscript, MenuItem, paths_in
from rulepress_macros.paper.outline import every, outline
from rulepress_macros.paper.pagination import Pagination
from rulepress_macros.paper.publications.publication import Job, Printed, Publication
from rulepress_macros.paper.repeats import without_long_repeats
from rulepress_macros.paper.source import call, content
from rulepress_macros.paper.typesetter import Document, page_count


def matches(path: str, patterns: Iterable[str]) -> bool:
    """A pattern is a page, a folder, or either with * for any letters."""
    return any(
        path == pattern or fnmatchcase(path, pattern) or path.startswith(f"{pattern.rstrip('/')}/")
        for pattern in patterns
    )


@dataclass(frozen=True)
class Selection:
    """What goes into a book."""

    pages: Sequence[str]
    without: Sequence[str] = ()
    cover: str = ""
    subtitle: str = ""

    def paths(self, manuscript: Manuscript) -> list[str]:
        return [
            path
            for path in dict.fromkeys(paths_in(manuscript.menu))
            if path in manuscript.paths
            and matches(path, self.pages)
            and not matches(path, self.without)
        ]

    def as_printed(self, manuscript: Manuscript) -> dict[str, Page]:
        pages = {path: manuscript.page(path) for path in self.paths(manuscript)}
        urls = {unquote(page.url) for page in pages.values()}
        return {path: without_long_repeats(page, urls) for path, page in pages.items()}


@dataclass(eq=False)
class Book(Publication):
    selection: Selection
    format: ClassVar[Format] = FULL_SIZE
    most_lines_under_the_title: ClassVar[int] = 36
    _whole: Document | None = field(default=None, init=False)

    def job(self, compositor: Compositor, paper: str) -> Job:
        document = _on(paper, self._document(compositor))

        def printed() -> Printed:
            pdf = compositor.typesetter.pdf(document)
            return Printed(pdf, 1 if self.selection.cover else min(2, page_count(pdf)))

        return printed

    def file_at_fault(self, compositor: Compositor) -> Path:
        """typst knows nothing of pages, so each is tried alone."""
        manuscript = compositor.manuscript
        for path in self.selection.paths(manuscript):
            try:
                compositor.typesetter.pdf(_on("a4", self._composed(compositor, [path], "")))
            except TypstError:
                return manuscript.page(path).file
        return manuscript.settings_file

    def _document(self, compositor: Compositor) -> Document:
        """One source serves both papers."""
        if self._whole is None:
            menu = compositor.manuscript.menu
            self._whole = self._composed(compositor, menu, self.selection.cover)
        return self._whole

    def _composed(self, compositor: Compositor, menu: Iterable[MenuItem], cover: str) -> Document:
        manuscript, subtitle = compositor.manuscript, self.selection.subtitle
        pages = self.selection.as_printed(manuscript)
        chapters = outline(menu, pages, lambda path: compositor.chapter_from(pages[path]))
        sections = (one.name for _, one in every(chapters) if one.chapters)
        compositor.check_glyphs(manuscript.settings_file, subtitle + "".join(sections))
        text = Pagination(chapters, self.format).text()
        picture = compositor.cover(cover) if cover else None
        is_long = text.contents_lines > self.most_lines_under_the_title
        data = compositor.imprint | {
            "subtitle": subtitle,
            "size": self.format.setting.size,
            "cover": picture and picture.file,
            "contents_apart": is_long or picture is not None,
            "contents_lines": text.contents_lines,
        }
        body = call("front-matter", content(text.contents)) + text.body
        widths = text.pictures | ({picture.file: self.format.measure} if picture else {})
        return Document("book", data, body, compositor.picture_files(widths))


@dataclass(eq=False)
class FoldedBook(Book):
    ending = "-folded"
    format = HALF_SIZE
    most_lines_under_the_title = 14
    _pages: bytes = field(default=b"", init=False)
    _setting: threading.Lock = field(default_factory=threading.Lock, init=False)

    def is_worth_trying(self, manuscript: Manuscript) -> bool:
        return self._guess(manuscript).fewest <= folding.MOST_PAGES

    def refusal(self, compositor: Compositor, *, tried: bool) -> str:
        if tried:
            pages = page_count(self._half_size(compositor))
        else:
            pages = self._guess(compositor.manuscript).likely
        return folding.TOO_THICK if pages > folding.MOST_PAGES else ""

    def job(self, compositor: Compositor, paper: str) -> Job:
        self._document(compositor)

        def imposed() -> Printed:
            pages = self._half_size(compositor)
            sides = folding.sides(page_count(pages))
            data = {**self._document(compositor).data, "paper": paper, "sides": sides}
            document = Document("folded", data, files={"pages.pdf": pages}, tagged=False)
            return Printed(compositor.typesetter.pdf(document))

        return imposed

    def _half_size(self, compositor: Compositor) -> bytes:
        """One setting serves both papers."""
        with self._setting:
            if not self._pages:
                document = replace(_on("half", self._document(compositor)), tagged=False)
                self._pages = compositor.typesetter.pdf(document)
            return self._pages

    def _guess(self, manuscript: Manuscript) -> folding.Guess:
        pages = self.selection.as_printed(manuscript).values()
        return folding.guess(page.tree.text() for page in pages)


def _on(paper: str, document: Document) -> Document:
    return replace(document, data={**document.data, "paper": paper})
