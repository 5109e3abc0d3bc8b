"""What publications share: each page as a chapter, the pictures, the imprint and typst."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress.errors import excerpt, suggestion
from rulepress_macros.pages.page import Page
from rulepress_macros.paper.manuscript import Manuscript, SiteFile
from rulepress_macros.paper.nodes import Picture, all_text
from rulepress_macros.paper.outline import Chapter, chapter_of
from rulepress_macros.paper.pictures import Pictures
from rulepress_macros.paper.reducer import Reducer
from rulepress_macros.paper.references import References
from rulepress_macros.paper.typesetter import Typesetter


@dataclass
class Compositor:
    manuscript: Manuscript
    typesetter: Typesetter
    diagnostics: Diagnostics
    _chapters: dict[Page, Chapter] = field(default_factory=dict)

    def warn(self, file: Path, fault: str, fix: str) -> None:
        self.diagnostics.add(Diagnostic(None, fault, fix, file=file))

    def chapter(self, path: str) -> Chapter:
        return self.chapter_from(self.manuscript.page(path))

    def chapter_from(self, page: Page) -> Chapter:
        if page not in self._chapters:
            references = References(
                page, self.manuscript, self._by_address, self._pictures, self.diagnostics
            )
            self._chapters[page] = chapter = chapter_of(page, Reducer(page, references).reduced())
            self.check_glyphs(page.file, all_text([*chapter.title, *chapter.body]))
        return self._chapters[page]

    def cover(self, path: str) -> Picture | None:
        files = self.manuscript.files
        file = next((one for one in files if one.path == path.removeprefix("docs/")), None)
        if picture := file and self._pictures.from_file(file):
            return picture
        known = (one.path for one in files if one.is_in_docs)
        fix = "Save it as PNG, JPEG or SVG." if file else suggestion(path, known)
        fault = f"The cover {excerpt(path)} is not a picture in the docs folder."
        self.warn(self.manuscript.settings_file, fault, fix)
        return None

    def picture_files(self, widths: Mapping[str, float]) -> list[Path]:
        return [self._pictures.file(name, width) for name, width in widths.items()]

    @cached_property
    def imprint(self) -> dict[str, str]:
        self.check_glyphs(self.manuscript.settings_file, "".join(self.manuscript.imprint))
        return self.manuscript.imprint._asdict()

    def check_glyphs(self, file: Path, text: str) -> None:
        if missing := self.typesetter.missing_glyphs(text):
            letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing)
            fix = (
                "Put a .ttf or .otf font that has them in a folder called fonts, beside mkdocs.yml."
            )
            self.warn(file, f"In print: the fonts lack {letters}.", fix)

    @cached_property
    def _pictures(self) -> Pictures:
        return Pictures(self.typesetter)

    @cached_property
    def _by_address(self) -> dict[str, SiteFile]:
        return {file.address: file for file in self.manuscript.files}
