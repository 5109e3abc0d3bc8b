"""The steps of `markdown: github`. Rulepress adds this plugin beside its own."""

import re
from functools import partial
from typing import Any

from jinja2 import Environment, TemplateNotFound
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from rulepress_macros.build.report import warn
from rulepress_macros.build.titles import every_item
from rulepress_macros.build.withholding import targets_among
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.links import Links
from rulepress_macros.pages.reading import conversion
from rulepress_macros.pages.reading.comments import without_comments
from rulepress_macros.pages.reading.extension import GitHubMarkdown
from rulepress_macros.pages.reading.raw_html import as_markup
from rulepress_macros.pages.reading.source import Source

_SHOWN = {"title": "<", "subtitle": "<", "description": '[<"]', "author": '[<"]'}
_LEFT_BY_AN_IMPORT = re.compile(" *\ufdd0")  # older ones put this where a comment had been
_LINE = re.compile(r' data-line="(\d+)"')


def read_as_github_does(config: MkDocsConfig) -> None:
    for name in ("site_name", "site_description", "copyright"):
        config[name] = config[name] and without_comments(config[name])
    if "rulepress/pages" not in config.plugins:  # mkdocs-static-i18n builds twice with one config
        config.plugins["rulepress/pages"] = PagesPlugin()


def _as_text(settings: dict[str, Any]) -> dict[str, Any]:
    """Material puts these into its pages as HTML, and fails on a title that is a number."""
    kept = {name: value for name, value in settings.items() if name not in _SHOWN}
    for name, unsafe in _SHOWN.items():
        if settings.get(name) is not None:
            kept[name] = re.sub(unsafe, lambda one: f"&#{ord(one[0])};", str(settings[name]))
    return kept


def _drop_unknown_templates(page: Page, theme: Environment) -> None:
    """Obsidian's users have meanings of their own for these, on which Material would fail."""
    for name, template in (("template", "{}"), ("icon", ".icons/{}.svg")):
        try:
            if name in page.meta:
                theme.get_template(template.format(page.meta[name]))
        except TemplateNotFound:
            fault = f"The theme has no {name} “{page.meta.pop(name)}”, so it is ignored."
            warn(page.file, 1, fault, "Correct or rename that line of the front matter.")


class PagesPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    @event_priority(-100)  # when every file and extension is known
    def on_nav(self, nav: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._extension = GitHubMarkdown()
        for item in every_item(nav.items):
            if title := vars(item).get("title"):  # one that mkdocs.yml gives
                item.title = as_markup(without_comments(_LEFT_BY_AN_IMPORT.sub("", str(title))))
        config.mdx_configs.setdefault("toc", {}).setdefault("slugify", heading_id)
        self._links = Links(files, targets_among(files, config))

    @event_priority(100)
    def _before_macros(self, _: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        # Read afresh, since MkDocs takes an opening line such as “Armor: 2” for a setting.
        self._source = source = Source.read(page.file.content_string)
        page.meta, page.markdown = _as_text(source.front_matter.settings), source.text
        macros = config.plugins["macros"]
        if page.meta.get("render_macros", macros.config["render_by_default"]):
            source.keep_braces_from_macros(macros.macros)  # type: ignore[attr-defined]
        else:
            source.report_idle_braces(macros.macros)  # type: ignore[attr-defined]
        for fault in source.faults:
            warn(page.file, *fault)
        return source.text

    @event_priority(-100)
    def _after_macros(self, text: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        text, self._lines = self._source.finished(text)
        typed = self._source.front_matter.typed
        self._extension.properties = {**page.meta, **typed, "file.name": page.file.name}
        vars(page)["render"] = partial(conversion.render, page, self._extension)
        return text

    on_page_markdown = CombinedEvent(_before_macros, _after_macros)

    @event_priority(110)  # before the blocks that macros made go in
    def _link(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        for line, fault, fix in self._extension.faults:
            warn(page.file, self._in_file(line), fault, fix)
        html = _LINE.sub(lambda line: f' data-line="{self._in_file(int(line[1]))}"', html)
        return self._links.resolved(html, page.file)

    @event_priority(-90)  # after random tables have been found
    def _tidy(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        return _LINE.sub("", html)

    on_page_content = CombinedEvent(_link, _tidy)

    @event_priority(100)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self._links.settle_places()
        for file in files.documentation_pages():
            if file.page:
                _drop_unknown_templates(file.page, env)

    def _in_file(self, line: int) -> int:
        return self._lines[min(line, len(self._lines) - 1)]
