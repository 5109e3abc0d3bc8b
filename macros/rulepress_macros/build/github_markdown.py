"""The further steps of `markdown: github`, in which markdown-it reads each page."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateNotFound
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.structure.toc import get_toc

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress_macros.build import titles
from rulepress_macros.build.reading import PageReader, name_of
from rulepress_macros.build.withholding import Withheld
from rulepress_macros.pages.page import PageOptions
from rulepress_macros.pages.reading.comments import without_comments
from rulepress_macros.pages.reading.conversion import Converter
from rulepress_macros.pages.reading.raw_html import as_markup
from rulepress_macros.pages.reading.source import Source
from rulepress_macros.pages.stat_blocks.drawing import ANCESTORS
from rulepress_macros.pages.stat_blocks.inheritance import Bestiary, on_page

_SHOWN = {"title": "<", "subtitle": "<", "description": '[<"]', "author": '[<"]'}
_LEFT_BY_AN_IMPORT = re.compile(" *\ufdd0")  # older ones put this where a comment had been


def needed_by_reference(config: MkDocsConfig) -> Diagnostic:
    what = "Without markdown: github, reference: true shows no embeds, tags or statblock fences."
    fix = "Add markdown: github under rulepress, or remove reference: true."
    return Diagnostic(None, what, fix, file=Path(config.config_file_path))


def hide_comments_in(config: MkDocsConfig) -> None:
    for name in ("site_name", "site_description", "copyright"):
        config[name] = config[name] and without_comments(config[name])


class GitHubReader(PageReader):
    def __init__(
        self,
        config: MkDocsConfig,
        options: PageOptions,
        diagnostics: Diagnostics,
        withheld: Withheld,
    ) -> None:
        super().__init__(config, replace(options, is_github_markdown=True), diagnostics)
        self._withheld, self._bestiary = withheld, Bestiary(withheld.public_text)

    def name_menu(self, navigation: Navigation) -> None:
        super().name_menu(navigation)
        for item in titles.every_item(navigation.items):
            if title := item.title:  # a page has none yet, unless mkdocs.yml gives it
                item.title = as_markup(without_comments(_LEFT_BY_AN_IMPORT.sub("", str(title))))

    def read_source(self, page: MkDocsPage) -> None:
        # Read afresh, since MkDocs takes an opening line such as “Armor: 2” for a setting.
        self._source = source = Source.read(self._texts[page.file.src_uri])
        page.meta = _as_text(source.front_matter.settings)
        macros: Any = self._config.plugins["macros"]
        if page.meta.get("render_macros", macros.config["render_by_default"]):
            source.keep_braces_from_macros(macros.macros)
        else:
            source.report_idle_braces(macros.macros)
        self._tell(page, source.faults)
        page.markdown = source.text

    def after_macros(self, page: MkDocsPage, markdown: str) -> str:
        path = page.file.src_uri
        text, lines = self._source.finished(markdown)
        self._lines[path] = lines = lines or (1,)
        properties = {**page.meta, **self._source.front_matter.typed, "file.name": page.file.name}
        if self._options.reference:
            own = on_page(text, self._source.front_matter.typed, page.file.name)
            properties[ANCESTORS] = self._bestiary.ancestors(own)

        def render(*_: object) -> None:
            converted = self._converter.convert(path, page.markdown or "", properties)
            self._texts[path] = converted.html
            page.content, page.toc = converted.html, get_toc(converted.headings)
            if converted.title and not titles.is_given(page):
                page.title = converted.title
            last = len(lines) - 1
            faults = [replace(one, at=lines[min(one.line or 0, last)]) for one in converted.faults]
            self._tell(page, faults)

        vars(page)["render"] = render  # MkDocs has no event for this step
        self._drop_unknown_templates(page)
        return text

    @cached_property
    def _converter(self) -> Converter:
        """Made late, when every plugin has named its extensions."""
        extensions, settings = self._config.markdown_extensions, self._config.mdx_configs
        return Converter(
            extensions, settings, self._withheld.is_kept_from, reference=self._options.reference
        )

    @cached_property
    def _theme(self) -> Environment:
        return self._config.theme.get_env()

    def _drop_unknown_templates(self, page: MkDocsPage) -> None:
        """Obsidian's users have meanings of their own for these, on which Material would fail."""
        for name, template in (("template", "{}"), ("icon", ".icons/{}.svg")):
            try:
                if name in page.meta:
                    self._theme.get_template(template.format(page.meta[name]))
            except TemplateNotFound:
                what = f"The theme has no {name} “{page.meta.pop(name)}”, so it is ignored."
                fix = "Correct or rename that line of the front matter."
                self._tell(page, [Diagnostic(1, what, fix)])

    def _tell(self, page: MkDocsPage, faults: list[Diagnostic]) -> None:
        if faults:
            self._diagnostics.extend(faults, name_of(page.file))


def _as_text(settings: dict[str, Any]) -> dict[str, Any]:
    """Material puts these into its pages as HTML."""
    kept = {name: value for name, value in settings.items() if name not in _SHOWN}
    for name, unsafe in _SHOWN.items():
        if settings.get(name) is not None:
            kept[name] = re.sub(unsafe, lambda one: f"&#{ord(one[0])};", str(settings[name]))
    return kept
