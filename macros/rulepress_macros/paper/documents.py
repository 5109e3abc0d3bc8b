"""The content of each publication, as the documents that typst is given."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from rulepress.characters.character import sample_character
from rulepress.errors import excerpt, suggestion
from rulepress.views.sheets import sheet
from rulepress_macros.build.report import Finding, log
from rulepress_macros.paper import folding, screen
from rulepress_macros.paper.book import Book
from rulepress_macros.paper.catalogue import Publication
from rulepress_macros.paper.formats import FULL_SIZE, HALF_SIZE
from rulepress_macros.paper.nodes import Picture, all_text
from rulepress_macros.paper.outline import Chapter, chapter_of, every, outline
from rulepress_macros.paper.pictures import Pictures
from rulepress_macros.paper.reducer import Reducer
from rulepress_macros.paper.references import References
from rulepress_macros.paper.source import call, content
from rulepress_macros.paper.typesetter import Document, Typesetter, page_count
from rulepress_macros.site import Site

_SHEET_SIZES = (10.0, 9.0, 8.0)
_MOST_LINES_UNDER_THE_TITLE = {"book": 36, "folded": 14}


@dataclass
class Compositor:
    site: Site
    config: MkDocsConfig
    files: Files
    navigation: Navigation
    typesetter: Typesetter
    _chapters: dict[str, Chapter] = field(default_factory=dict)
    _warned: set[Finding] = field(default_factory=set)

    def warn(self, file: str, fault: str, fix: str) -> None:
        """Once, however many publications meet it."""
        if (finding := Finding(file, None, fault, fix)) not in self._warned:
            self._warned.add(finding)
            log.warning(finding)

    def pages_of(self, item: Publication) -> list[Page]:
        if item.kind == "screen":
            pages = [file.page for file in self.files.documentation_pages() if file.page]
        else:
            pages = self.navigation.pages
        return [
            page for page in pages if page.content is not None and item.takes(path_of(page.file))
        ]

    def book(self, item: Publication) -> Document:
        printed = {page.url for page in self.pages_of(item)}
        chapters = outline(
            self.navigation, lambda page: self._chapter(page) if page.url in printed else None
        )
        sections = (one.name for _, one in every(chapters) if one.chapters)
        self._check_glyphs("mkdocs.yml", item.subtitle + "".join(sections))
        form = HALF_SIZE if item.kind == "folded" else FULL_SIZE
        text = Book(chapters, form).text()
        cover = self._cover(item)
        is_long = text.contents_lines > _MOST_LINES_UNDER_THE_TITLE[item.kind]
        data = self._imprint | {
            "subtitle": item.subtitle,
            "size": form.setting.size,
            "cover": cover and cover.file,
            "contents_apart": is_long or cover is not None,
            "contents_lines": text.contents_lines,
        }
        body = call("front-matter", content(text.contents)) + text.body
        files = self._picture_files([*text.pictures, *([cover.file] if cover else [])])
        return Document("book", data, body, files, tagged=item.kind == "book")

    def imposed(self, item: Publication, half_size: bytes, paper: str) -> Document:
        sides = folding.sides(page_count(half_size))
        data = self._imprint | {"subtitle": item.subtitle, "paper": paper, "sides": sides}
        return Document("folded", data, files={"pages.pdf": half_size}, tagged=False)

    def one_page(self, item: Publication, paper: str) -> Iterator[Document]:
        """Ways to set a screen or sheet, best first."""
        data = self._imprint | {"paper": paper}
        if item.kind == "sheet":
            blank = asdict(sheet(sample_character(self.site.book, item.class_key), blank=True))
            self._check_glyphs(self.source_of(item), json.dumps(blank, ensure_ascii=False))
            return (Document("sheet", data | {"sheet": blank, "size": one}) for one in _SHEET_SIZES)
        chapter = self._chapter(self.pages_of(item)[0])
        return (
            Document(
                "screen",
                data | {"columns": layout.columns, "size": layout.size},
                layout.body,
                self._picture_files(layout.pictures),
            )
            for layout in screen.layouts(chapter, paper)
        )

    def source_of(self, item: Publication) -> str:
        """What an author edits to change it."""
        if item.kind == "sheet":
            return f"classes/{item.class_key}.toml" if item.class_key else "rulebook.toml"
        return _place(self.pages_of(item)[0]) if item.kind == "screen" else item.title

    def _chapter(self, page: Page) -> Chapter:
        if page.url not in self._chapters:
            html = page.content or ""
            references = References(
                page, self.config.site_url, self._by_address, self.site.charts, self._pictures
            )
            nodes = Reducer(html, references).reduced()
            self._chapters[page.url] = chapter = chapter_of(page, nodes)
            self._check_glyphs(_place(page), all_text([*chapter.title, *chapter.body]))
        return self._chapters[page.url]

    def _cover(self, item: Publication) -> Picture | None:
        if not item.cover:
            return None
        file = self.files.get_file_from_path(item.cover.removeprefix("docs/"))
        if picture := file and self._pictures.from_file(file):
            return picture
        known = (one.src_uri for one in self.files if one.src_dir == self.config.docs_dir)
        fix = "Save it as PNG, JPEG or SVG." if file else suggestion(item.cover, known)
        fault = f"The cover {excerpt(item.cover)} is not a picture in the docs folder."
        self.warn("mkdocs.yml", fault, fix)
        return None

    def _picture_files(self, names: Iterable[str]) -> dict[str, bytes]:
        return {name: self._pictures.content[name] for name in names}

    @cached_property
    def _pictures(self) -> Pictures:
        return Pictures(self.typesetter)

    @cached_property
    def _by_address(self) -> dict[str, File]:
        return {file.dest_uri: file for file in self.files}

    @cached_property
    def _imprint(self) -> dict[str, Any]:
        config = self.config
        imprint = {
            "title": config.site_name,
            "description": config.site_description or "",
            "copyright": BeautifulSoup(config.copyright or "", "html.parser").get_text(),
            "language": str(config.theme.get("language", "en"))[:2],
        }
        self._check_glyphs("mkdocs.yml", "".join(imprint.values()))
        return imprint

    def _check_glyphs(self, source: str, text: str) -> None:
        if missing := self.typesetter.missing_glyphs(text):
            letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing)
            fix = (
                "Put a .ttf or .otf font that has them in a folder called fonts, beside mkdocs.yml."
            )
            self.warn(source, f"In print: the fonts lack {letters}.", fix)


def _place(page: Page) -> str:
    return os.path.relpath(page.file.abs_src_path or page.file.src_uri)


def path_of(file: File) -> str:
    """mkdocs-static-i18n gives rules.de.md the path of the page that it translates."""
    return str(getattr(file, "norm_src_uri", file.src_uri))
