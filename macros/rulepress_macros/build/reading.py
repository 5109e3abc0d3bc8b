"""From MkDocs's pages to ours. MkDocs reads a book that lacks `markdown: github` for itself."""

import html
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress.diagnostics import Diagnostic, Diagnostics, Weight
from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress_macros.build import titles
from rulepress_macros.pages.page import Page, PageOptions
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.raw_html import unswallowed
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES
from rulepress_macros.site import OpenPage

_remembered: dict[str, tuple[object, Page]] = {}


def name_of(file: File) -> Path:
    return Path(file.abs_src_path or file.src_uri)


class PageReader:
    def __init__(
        self, config: MkDocsConfig, options: PageOptions, diagnostics: Diagnostics
    ) -> None:
        self._config, self._options, self._diagnostics = config, options, diagnostics
        self._lines: dict[str, tuple[int, ...]] = {}
        self._texts: dict[str, str] = {}

    def name_menu(self, navigation: Navigation) -> None:
        if self._config.nav is None:
            titles.show_folders_as_typed(navigation)

    def open(self, file: File) -> None:
        try:
            path = file.abs_src_path
            text = read_text(Path(path), MOST_PAGE_BYTES) if path else file.content_string
        except RulepressError as error:
            self._diagnostics.add(Diagnostic(None, str(error), "", Weight.ERROR, name_of(file)))
            text = file.content_string = ""
        self._texts[file.src_uri] = text

    def read_source(self, page: MkDocsPage) -> None:
        """MkDocs has done so."""

    def before_macros(self, page: MkDocsPage) -> OpenPage:
        text = self._texts[page.file.src_uri]
        titles.keep_title_as_words(page, text)
        front_matter = text.count("\n") - (page.markdown or "").count("\n")
        return OpenPage(page.file.src_uri, name_of(page.file), front_matter)

    def after_macros(self, page: MkDocsPage, markdown: str) -> str:
        return markdown

    def page_of(self, page: MkDocsPage) -> Page:
        """Its front matter may set find_tables and find_dice for itself."""
        path, content = page.file.src_uri, page.content or ""
        options = replace(
            self._options,
            tables=bool(page.meta.get("find_tables", self._options.tables)),
            dice=bool(page.meta.get("find_dice", self._options.dice)),
        )
        lines, title = self._lines.get(path, ()), html.unescape(str(page.title or ""))
        rest = dict(page.meta), options, self._texts.get(path, "")
        inputs = content, lines, page.url, title, page.file.abs_src_path, rest
        known, read = _remembered.get(path, (None, None))
        if read is None or known != inputs:
            tree = parse(content if lines else unswallowed(content), lines)
            read = Page(path, page.url, title, tree, name_of(page.file), *rest)
            _remembered[path] = inputs, read
        return read
