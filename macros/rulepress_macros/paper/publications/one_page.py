"""The GM screen and the character sheets, which are each made to fit a page."""

import json
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from pathlib import Path

from rulepress.characters.character import sample_character
from rulepress.views.sheets import sheet
from rulepress_macros.paper import screen
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.manuscript import Manuscript
from rulepress_macros.paper.publications.publication import PAPERS, Job, Printed, Publication
from rulepress_macros.paper.typesetter import Document, page_count

_SHEET_SIZES = (10.0, 9.0, 8.0)


class OnePage(Publication):
    @abstractmethod
    def ways(self, compositor: Compositor, paper: str) -> Iterable[Document]:
        """To set it, best first."""

    def job(self, compositor: Compositor, paper: str) -> Job:
        return partial(self._first_that_fits, compositor, paper, self.ways(compositor, paper))

    def _first_that_fits(
        self, compositor: Compositor, paper: str, ways: Iterable[Document]
    ) -> Printed:
        attempts = []
        for document in ways:
            attempts.append(compositor.typesetter.pdf(document))
            if page_count(attempts[-1]) == 1:
                break
        pdf = min(attempts, key=page_count)
        if (pages := page_count(pdf)) > 1:
            compositor.warn(
                self.file_at_fault(compositor),
                f"In print: this takes {pages} pages of {PAPERS[paper]} at 8 pt, "
                "and should take one.",
                "Leave something out.",
            )
        return Printed(pdf)


@dataclass(eq=False)
class Screen(OnePage):
    path: str

    def is_offered(self, manuscript: Manuscript) -> bool:
        return self.path in manuscript.paths

    def file_at_fault(self, compositor: Compositor) -> Path:
        return compositor.manuscript.page(self.path).file

    def ways(self, compositor: Compositor, paper: str) -> Iterable[Document]:
        data = compositor.imprint | {"paper": paper}
        return (
            Document(
                "screen",
                data | {"columns": layout.columns, "size": layout.size},
                layout.body,
                compositor.picture_files(layout.pictures),
            )
            for layout in screen.layouts(compositor.chapter(self.path), paper)
        )


@dataclass(eq=False)
class Sheet(OnePage):
    class_key: str = ""
    _jobs: dict[str, Job] = field(default_factory=dict, init=False)

    @property
    def name_in_books(self) -> str:
        return f"print/{self.name}.pdf"

    def job(self, compositor: Compositor, paper: str) -> Job:
        """It is set once, however many books end with it."""
        if paper not in self._jobs:
            self._jobs[paper] = cache(super().job(compositor, paper))
        return self._jobs[paper]

    def file_at_fault(self, compositor: Compositor) -> Path:
        name = f"classes/{self.class_key}.toml" if self.class_key else "rulebook.toml"
        return compositor.manuscript.rules_folder / name

    def ways(self, compositor: Compositor, paper: str) -> Iterable[Document]:
        character = sample_character(compositor.manuscript.rulebook, self.class_key)
        blank = asdict(sheet(character, blank=True))
        text = json.dumps(blank, ensure_ascii=False)
        compositor.check_glyphs(self.file_at_fault(compositor), text)
        data = compositor.imprint | {"paper": paper, "sheet": blank}
        return [Document("sheet", data | {"size": size}) for size in _SHEET_SIZES]
