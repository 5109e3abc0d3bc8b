"""The MkDocs plugin: it hands each event to the part of Rulepress that deals with it."""

import atexit
import gc
import logging
import time
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from rulepress.diagnostics import Diagnostic, Diagnostics, Weight
from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress.files.folder import read_rules
from rulepress.files.problems import RulesError
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import Scores
from rulepress_macros.build import guard, not_found, offline, report, search, settings, titles
from rulepress_macros.build.assets import Assets
from rulepress_macros.build.frame import Frame
from rulepress_macros.build.github_pages import read_as_github_does
from rulepress_macros.build.printing import PaperOptions, Printing
from rulepress_macros.build.withholding import Withheld
from rulepress_macros.charts.svg import draw_ahead
from rulepress_macros.macros import MACROS
from rulepress_macros.markup import element
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES
from rulepress_macros.pages.tables.book import Rolls
from rulepress_macros.paper.options import PaperOptions
from rulepress_macros.paper.press import Press
from rulepress_macros.site import Site

log = logging.getLogger("mkdocs.plugins.rulepress")

_SECONDS_BETWEEN_PROGRESS = 2


class PluginConfig(PaperOptions):  # type: ignore[no-untyped-call]
    rules = config_options.Type(str, default="rules")
    theme = config_options.Type(bool, default=True)
    stored_as = config_options.Type(str, default="")
    find_tables = config_options.Type(bool, default=False)
    find_dice = config_options.Type(bool, default=False)
    markdown = config_options.Choice(("mkdocs", "github"), default="mkdocs")


class RulepressPlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    _serving = _dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty
        atexit.register(gc.freeze)  # freeing each object at exit is a twelfth of a small build

    @event_priority(100)  # before the macros and search plugins read their settings
    def on_config(self, config: MkDocsConfig) -> None:
        self._root = Path(config.config_file_path).resolve().parent
        book, problems = read_rules(self._root / self.config.rules)
        self._usable = book is not None
        self._site = Site(
            book or Rulebook({}, Scores()), report.errors_among(problems), Diagnostics(report.tell)
        )
        self._site.rolls = self.rolls = Rolls(
            self._site.book.dice_forms, tables=self.config.find_tables, dice=self.config.find_dice
        )
        if not self._usable:
            self._stop_if_wrong()
        self._assets = Assets(self._site.book, with_look=self.config.theme)
        self._frame = Frame(
            self._site.book, self._assets, serving=self._serving, stored_as=self.config.stored_as
        )
        self._macros = settings.macros_plugin(config)
        if self.config.markdown == "github":
            read_as_github_does(config)
        settings.require_material(config)
        if self.config.theme:
            settings.apply_look(config, f"{self._assets.folder}/icon.svg")
        config.extra_css = list(dict.fromkeys([self._assets.style_sheet, *config.extra_css]))
        self._next_progress = time.monotonic() + _SECONDS_BETWEEN_PROGRESS

    def register_macros(self, macros: Any) -> None:
        for name, macro in MACROS.items():
            if name not in macros.macros:
                macros.macro(guard.guarded_macro(self._site, macro), name)
        macros.filter(macros.macros["signed"], "signed")

    @event_priority(-200)  # after mkdocs-static-i18n, which fails on a generated file
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.withheld = Withheld(files, config)
        search.install(config, files)
        guard.guard_pages(self._site, self._macros.env)
        self._press = Printing(self._site, config, self.config, self._root)
        self._press.plan(files)
        for file in self._assets.files(config):
            if file.src_uri not in files.src_uris:
                files.append(file)

    @event_priority(-90)  # after any plugin that makes the menu
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self.withheld.take_from_menu(nav)
        if config.nav is None:
            titles.show_folders_as_typed(nav)
        self._navigation = nav

    @event_priority(100)
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._site.page = page
        self._progress(f"Reading {page.file.src_uri}")
        if not self._usable:
            page.file.content_string = ""
        elif path := page.file.abs_src_path:
            try:
                read_text(Path(path), MOST_PAGE_BYTES)
            except RulepressError as error:
                self._site.problems.append(
                    Diagnostic(None, str(error)).within(Path(path), Weight.ERROR)
                )
                page.file.content_string = ""

    @event_priority(40)  # after a folder's settings are merged, and before the macros run
    def on_page_markdown(
        self, _: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        titles.keep_title_as_words(page)

    @event_priority(100)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        titles.show_title_as_typed(page)
        if not self._serving:  # which draws only those of the pages that are asked for
            draw_ahead(self._site.charts)
        return self.rolls.read(page, self._site.with_blocks(html))

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self.rolls.finish(self._navigation.pages, config, files)
        self._stop_if_wrong()
        covers = [self.config.cover, *(book.cover for book in self.config.extra_books)]
        self.withheld.take_files(files, covers)
        if not self._serving:
            self.withheld.report()
        if self._dirty and not self._serving:  # the last build's files are still there
            self.withheld.remove_from(Path(config.site_dir))
        if self._site.problems:
            log.error("%s", RulesError(self._site.problems))
        self._press.take_pages(files, self._navigation)
        if not self._serving:
            self._press.start()

    @event_priority(100)
    def on_page_context(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._progress(f"Writing {page.file.src_uri}")
        if problems := self._site.problems:
            items = element("ul", *(element("li", str(problem)) for problem in problems))
            page.content = element("h1", "Fix this, save, and the page will return") + items

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        output = self._press.with_downloads(output, page)
        return self._frame.around(self._site.with_pictures(output), page.url)

    def on_template_context(
        self, context: Any, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        if template_name == not_found.TEMPLATE:
            context["base_url"] = not_found.ROOT

    @event_priority(-100)
    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name != not_found.TEMPLATE:
            return output
        return not_found.at_any_address(output, self._frame, config)

    def _finish_pdfs(self, *, config: MkDocsConfig) -> None:
        """Before mkdocs-static-i18n starts on its next language, with a new press."""
        self._press.finish(self._progress)

    @event_priority(-200)  # after every other plugin has written its files
    def _keep_offline(self, *, config: MkDocsConfig) -> None:
        english = config.theme.get("language", "en") == "en"
        offline.write_service_worker(Path(config.site_dir), serving=self._serving, english=english)

    on_post_build = CombinedEvent(_finish_pdfs, _keep_offline)

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> None:
        if (rules := self._root / self.config.rules).is_dir():
            server.watch(str(rules))

        def print_on_request(request: Any, respond: Any) -> Any:
            self._press.write_if_offered(
                request["PATH_INFO"].encode("latin-1").decode(errors="replace")
            )
            return server.serve_request(request, respond)

        server.set_app(print_on_request)

    def _stop_if_wrong(self) -> None:
        """A build stops before it writes a page. `serve` goes on, and shows the problems."""
        if self._site.problems and not self._serving:
            raise PluginError(str(RulesError(self._site.problems)))

    def _progress(self, step: str) -> None:
        if time.monotonic() > self._next_progress:
            log.info("%s…", step)
            self._next_progress = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
