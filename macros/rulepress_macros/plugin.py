"""The MkDocs plugin: it hands each event to the part of Rulepress that deals with it."""

import atexit
import gc
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from rulepress.diagnostics import Diagnostics
from rulepress.files.folder import read_rules
from rulepress.files.wordings import moves_of
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import Scores
from rulepress.text.numbers import counted
from rulepress_macros.build import guard, not_found, offline, report, settings, titles
from rulepress_macros.build.assets import Assets, PackedRules
from rulepress_macros.build.board import BoardPage, tell_of_missing_creatures
from rulepress_macros.build.frame import Frame
from rulepress_macros.build.github_markdown import (
    GitHubReader,
    hide_comments_in,
    needed_by_reference,
)
from rulepress_macros.build.printing import PaperOptions, Printing
from rulepress_macros.build.reading import PageReader
from rulepress_macros.build.rendering import Rendering
from rulepress_macros.build.search import Search
from rulepress_macros.build.withholding import Withheld, targets_among
from rulepress_macros.charts.svg import draw_ahead
from rulepress_macros.macros import MACROS
from rulepress_macros.markup import element
from rulepress_macros.pages.page import PageOptions
from rulepress_macros.site import Site


class PluginConfig(PaperOptions):  # type: ignore[no-untyped-call]
    rules = config_options.Type(str, default="rules")
    theme = config_options.Type(bool, default=True)
    stored_as = config_options.Type(str, default="")
    find_tables = config_options.Type(bool, default=False)
    find_dice = config_options.Type(bool, default=False)
    careful_reading = config_options.Type(bool, default=False)
    reference = config_options.Type(bool, default=False)
    board = config_options.Type(bool, default=False)
    hide_comments = config_options.Type(bool, default=False)
    terms = settings.Several(config_options.Type(str), default=[])
    markdown = config_options.Choice(("mkdocs", "github"), default="mkdocs")


class RulepressPlugin(BasePlugin[PluginConfig]):  # type: ignore[no-untyped-call]
    _serving = _dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self._serving, self._dirty = command == "serve", dirty
        atexit.register(gc.freeze)  # freeing each object at exit is a twelfth of a small build

    @event_priority(100)  # before the macros and search plugins read their settings
    def on_config(self, config: MkDocsConfig) -> None:
        self._root = Path(config.config_file_path).resolve().parent
        self._progress, diagnostics = report.Progress(), Diagnostics(report.tell)
        book, problems = read_rules(self._root / self.config.rules)
        diagnostics.extend(problems)
        self._usable = book is not None
        self.site = Site(book or Rulebook({}, Scores()), diagnostics)
        if not self._usable:
            self._stop_if_wrong()
        if self.config.markdown == "github":
            hide_comments_in(config)
        elif self.config.reference:
            diagnostics.add(needed_by_reference(config))
        if self.config.board and not self.config.reference:
            tell_of_missing_creatures()
        self._assets = Assets(with_look=self.config.theme)
        self._macros = settings.macros_plugin(config)
        settings.require_material(config)
        self._search = Search(config, diagnostics, reference=self.config.reference)
        if self.config.theme:
            settings.apply_look(config, f"{self._assets.folder}/icon.svg")
        config.extra_css = list(dict.fromkeys([self._assets.style_sheet, *config.extra_css]))

    def register_macros(self, macros: Any) -> None:
        for name, macro in MACROS.items():
            if name not in macros.macros:
                macros.macro(guard.guarded_macro(self.site, macro), name)
        macros.filter(macros.macros["signed"], "signed")

    @event_priority(-200)  # after mkdocs-static-i18n, which fails on a generated file
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._board = BoardPage(files, config) if self.config.board else None
        self.withheld = Withheld(files, config, self.site.diagnostics)
        self._reader = self._reader_for(config, self.withheld)
        rulebook = self._root / self.config.rules / "rulebook.toml"
        self._rendering = Rendering(self.site, self._reader, self._progress, rulebook)
        self._search.install(files, self._rendering)
        guard.guard_pages(self.site, self._macros.env)
        self._press = Printing(self.site, config, self.config, self._root)
        self._press.plan(files)

    def _reader_for(self, config: MkDocsConfig, withheld: Withheld) -> PageReader:
        options = PageOptions(
            tables=self.config.find_tables,
            dice=self.config.find_dice,
            forms=self.site.book.dice_forms,
            moves=moves_of(self.site.book),
            careful=self.config.careful_reading,
            reference=self.config.reference,
            board=self.config.board,
            hides_comments=self.config.hide_comments,
        )
        if self.config.markdown == "github":
            return GitHubReader(config, options, self.site.diagnostics, withheld)
        return PageReader(config, options, self.site.diagnostics)

    @event_priority(-90)  # after any plugin that makes the menu
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._board:
            self._board.join(nav)
        self.withheld.take_from_menu(nav)
        self._reader.name_menu(nav)
        titles.note_first_pages(nav)
        titles.note_places(nav.items)
        self._navigation = nav

    @event_priority(-100)  # after any plugin that changes the text
    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._progress(f"Reading {page.file.src_uri}")
        if not self._usable:
            page.file.content_string = ""
        self._reader.open(page.file)

    @event_priority(100)
    def _read_source(self, _: str, /, *, page: Page, **__: object) -> str:
        self._reader.read_source(page)
        return page.markdown or ""

    @event_priority(40)  # after a folder's settings are merged
    def _before_macros(self, _: str, /, *, page: Page, **__: object) -> None:
        self.site.page = self._reader.before_macros(page)

    @event_priority(-100)
    def _after_macros(self, markdown: str, /, *, page: Page, **_: object) -> str:
        return self._reader.after_macros(page, markdown)

    on_page_markdown = CombinedEvent(_read_source, _before_macros, _after_macros)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, **_: object) -> str:
        titles.show_title_as_typed(page)
        if not self._serving:  # which draws only those of the pages that are asked for
            draw_ahead(self.site.charts)
        return self.site.with_blocks(html)

    @event_priority(200)  # every page is read, and no other plugin has yet gone over them
    def _index_and_render(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._rendering.find_classes(self._navigation, files)
        self._press.plan(files)  # again, since each class has a sheet
        targets = targets_among(files, config)
        self._rendering.run(
            files,
            targets,
            config,
            self.config.terms,
            self._search.languages,
            has_board=self.config.board,
        )
        self._stop_if_wrong()
        covers = [self.config.cover, *(book.cover for book in self.config.extra_books)]
        self.withheld.take_files(files, targets, self._rendering.shown, covers)
        if not self._serving:
            self.withheld.report()
        if self._dirty and not self._serving:  # the last build's files are still there
            self.withheld.remove_from(Path(config.site_dir))
        book, assets = self.site.book, self._assets
        rules = PackedRules(book, assets)
        self._frame = Frame(
            book,
            assets,
            rules,
            serving=self._serving,
            stored_as=self.config.stored_as,
            tray_everywhere=self.config.theme,
            previews=self.config.reference,
            board=self._board.file.url if self._board else "",
        )
        for file in assets.files(config, rules):
            if file.src_uri not in files.src_uris:
                files.append(file)

    def _start_pdfs(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._press.take_pages(files, self._navigation, self._rendering.shown)
        if not self._serving:
            self._press.start()

    on_env = CombinedEvent(_index_and_render, _start_pdfs)

    @event_priority(100)
    def on_page_context(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._progress(f"Writing {page.file.src_uri}")
        if self._board:
            self._board.fill(page, self.site.book)
        if problems := self.site.diagnostics.errors:
            items = element("ul", *(element("li", str(problem)) for problem in problems))
            page.content = element("h1", "Fix this, save, and the page will return") + items

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        output = self._press.with_downloads(output, page)
        return self._frame.around(self.site.with_pictures(output), page.url)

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
        offline.write_service_worker(Path(config.site_dir), serving=self._serving)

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
        if (errors := self.site.diagnostics.errors) and not self._serving:
            raise Abort(f"The build stopped, with {counted(len(errors), 'problem')} to fix.")
