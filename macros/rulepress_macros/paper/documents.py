"""The content of each publication, as the data that its template reads."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from bs4 import BeautifulSoup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from rulepress.characters.character import sample_character
from rulepress.views.sheets import sheet
from rulepress_macros.paper.nodes import Reducer
from rulepress_macros.paper.references import References, address_of
from rulepress_macros.paper.typesetter import Typesetter
from rulepress_macros.site import Site

log = logging.getLogger("mkdocs.plugins.rulepress")


@dataclass
class Document:
    source: str
    """The file that an author edits to change it."""
    content: dict[str, Any]
    pictures: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Compositor:
    site: Site
    config: MkDocsConfig
    files: Files
    typesetter: Typesetter

    def from_pages(self, source: str, pages: Sequence[Page]) -> Document:
        document = Document(source, self._imprint())
        printed = {address_of(page) for page in pages}
        files = {file.dest_uri: file for file in self.files}
        chapters = []
        for page in pages:
            references = References(
                page,
                printed,
                self.config.site_url,
                files,
                self.site.charts,
                self.typesetter,
                partial(log.warning, "%s: in print: %s", page.file.src_uri),
                document.pictures,
            )
            html = page.content or ""
            nodes = Reducer(
                html if "<h1" in html else f"<h1>{page.title}</h1>{html}", references
            ).nodes()
            self._check_glyphs(page.file.src_uri, nodes)
            chapters.append(
                {"label": address_of(page), "spread": bool(page.meta.get("spread")), "nodes": nodes}
            )
        document.content["chapters"] = chapters
        self._check_glyphs("mkdocs.yml", self._imprint())
        return document

    def blank_sheet(self, class_key: str) -> Document:
        content = asdict(sheet(sample_character(self.site.book, class_key), blank=True))
        source = f"classes/{class_key}.toml"
        self._check_glyphs(source, content)
        return Document(source, self._imprint() | {"sheet": content})

    def _imprint(self) -> dict[str, Any]:
        config = self.config
        return {
            "title": config.site_name,
            "description": config.site_description or "",
            "copyright": BeautifulSoup(config.copyright or "", "html.parser").get_text(),
            "language": str(config.theme.get("language", "en"))[:2],
        }

    def _check_glyphs(self, source: str, content: object) -> None:
        if missing := self.typesetter.missing_glyphs(json.dumps(content, ensure_ascii=False)):
            log.warning(
                "%s: in print: the fonts lack %s. Put a .ttf or .otf font that has them in a "
                "folder called fonts, beside mkdocs.yml.",
                source,
                ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing),
            )
