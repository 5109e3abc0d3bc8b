"""Books: at full size, and at half size to fold."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar

from typst import TypstError

from rulepress_macros.paper import folding, handout
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.formats import FULL_SIZE, HALF_SIZE, Format
from rulepress_macros.paper.manuscript import Manuscript
from rulepress_macros.paper.outline import Chapter, as_extract, every, outline
from rulepress_macros.paper.pagination import Pagination
from rulepress_macros.paper.publications.one_page import Sheet
from rulepress_macros.paper.publications.publication import Job, Printed, Publication
from rulepress_macros.paper.selection import Chosen, Selection
from rulepress_macros.paper.source import call, content, string
from rulepress_macros.paper.typesetter import Document, page_count


@dataclass(eq=False)
class Book(Publication):
    selection: Selection
    sheets: Sequence[Sheet] = ()
    """They follow its text."""
    format: ClassVar[Format] = FULL_SIZE
    most_lines_under_the_title: ClassVar[int] = 36
    _whole: Document | None = field(default=None, init=False)

    def job(self, compositor: Compositor, paper: str) -> Job:
        document = _on(paper, self._document(compositor))
        sheets = [sheet.job(compositor, paper) for sheet in self.sheets]

        def printed() -> Printed:
            pdf = compositor.typesetter.pdf(_with_sheets(document, [one().pdf for one in sheets]))
            is_first_shown = self.selection.cover or document.data["short"]
            return Printed(pdf, 1 if is_first_shown else min(2, page_count(pdf)))

        return printed

    def file_at_fault(self, compositor: Compositor) -> Path:
        """typst knows nothing of pages, so each is tried alone."""
        manuscript = compositor.manuscript
        chosen = self.selection.chosen(manuscript)
        for path in chosen.pages:
            try:
                alone = self._composed(compositor, chosen._replace(menu=[path]), "")
                compositor.typesetter.pdf(_on("a4", alone))
            except TypstError:
                return manuscript.page(path).file
        return manuscript.settings_file

    def _document(self, compositor: Compositor) -> Document:
        """One source serves both papers."""
        if self._whole is None:
            chosen = self.selection.chosen(compositor.manuscript)
            self._whole = self._composed(compositor, chosen, self.selection.cover)
        return self._whole

    def _composed(self, compositor: Compositor, chosen: Chosen, cover: str) -> Document:
        manuscript, subtitle = compositor.manuscript, self.selection.subtitle

        def read(path: str) -> Chapter:
            chapter = compositor.chapter_from(chosen.pages[path])
            return as_extract(chapter) if path in chosen.cut else chapter

        chapters = outline(chosen.menu, chosen.pages, read)
        sections = (one.name for _, one in every(chapters) if one.chapters)
        compositor.check_glyphs(manuscript.settings_file, subtitle + "".join(sections))
        pagination = Pagination(chapters, self.format)
        is_short = bool(subtitle) and pagination.length <= handout.MOST_PAGES
        text = handout.text(chapters, self.format) if is_short else pagination.text()
        picture = compositor.cover(cover) if cover else None
        is_long = text.contents_lines > self.most_lines_under_the_title
        data = compositor.imprint | {
            "subtitle": subtitle,
            "size": self.format.setting.size,
            "cover": picture and picture.file,
            "contents_apart": not is_short and (is_long or picture is not None),
            "short": is_short,
            "contents_lines": text.contents_lines,
        }
        front = call("front-matter", content(text.contents))
        if is_short and not picture:
            front = call("masthead") if chapters or not self.sheets else ""
        elif is_short:
            front += call("pagebreak", "weak:true")
        widths = text.pictures | ({picture.file: self.format.measure} if picture else {})
        return Document("book", data, front + text.body, compositor.picture_files(widths))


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
        pages = self.selection.chosen(manuscript).pages.values()
        return folding.guess(page.tree.text() for page in pages)


def _with_sheets(document: Document, sheets: Sequence[bytes]) -> Document:
    files = {f"sheet-{at}.pdf": pdf for at, pdf in enumerate(sheets)}
    pages = (
        call("blank-sheet", string(name), str(page + 1))
        for name, pdf in files.items()
        for page in range(page_count(pdf))
    )
    return replace(document, body=document.body + "".join(pages), files=files)


def _on(paper: str, document: Document) -> Document:
    return replace(document, data={**document.data, "paper": paper})
