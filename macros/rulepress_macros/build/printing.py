"""Between MkDocs and paper: the options, the files that are promised, and the pages and menu."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure import StructureItem, nav
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import write_file

from rulepress_macros.build.rendering import Shown
from rulepress_macros.pages.parsing import parse
from rulepress_macros.paper import downloads
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.manuscript import Imprint, Manuscript, MenuItem, Section, SiteFile
from rulepress_macros.paper.press import Press
from rulepress_macros.paper.publications.catalogue import catalogue
from rulepress_macros.paper.publications.publication import PrintError, Publication
from rulepress_macros.paper.selection import Selection
from rulepress_macros.paper.typesetter import Typesetter
from rulepress_macros.site import Site


class BookOptions(Config):  # type: ignore[no-untyped-call]
    title = config_options.Type(str)
    pages = config_options.ListOfItems(config_options.Type(str))
    cover = config_options.Type(str, default="")


class PaperOptions(Config):  # type: ignore[no-untyped-call]
    pdfs = config_options.Type(bool, default=True)
    gm_screen = config_options.Type(str, default="gm-screen.md")
    not_in_booklet = config_options.ListOfItems(config_options.Type(str), default=[])
    fonts = config_options.Type(str, default="fonts")
    cover = config_options.Type(str, default="")
    extra_books = config_options.ListOfItems(
        config_options.SubConfig(BookOptions, validate=True), default=[]
    )


class ScreenOnly(File):
    """A page that is in no PDF, whatever the menu or a pattern says."""


class _Promised(File):
    """Lets pages link to a file that is written after they are."""

    def copy_file(self, dirty: bool = False) -> None:
        """There is nothing to copy yet."""


class Printing:
    def __init__(self, site: Site, config: MkDocsConfig, options: PaperOptions, root: Path) -> None:
        self._site, self._config, self._options, self._root = site, config, options, root
        self._settings_file = Path(os.path.relpath(config.config_file_path))
        self._extra_books = [
            Selection(book.pages, (), book.cover, book.title) for book in options.extra_books
        ]
        self._planned: list[Publication] = []
        self._files: dict[str, File] = {}
        self._press: Press | None = None
        """None without PDFs, and until the pages have been read."""

    def plan(self, files: Files) -> None:
        """Add the files that will be made, so that pages can link to them."""
        options = self._options
        if not options.pdfs:
            return
        without = (options.gm_screen, "print.md", "print/*", *options.not_in_booklet)
        booklet = Selection(["*"], without, options.cover)
        has_screen = options.gm_screen in map(_path_of, files.documentation_pages())
        screen = options.gm_screen if has_screen else None
        with _stopping_the_build():
            self._planned = catalogue(
                self._site.book, booklet, self._extra_books, screen, self._settings_file
            )
        for name in self._files:  # an earlier plan knew only the classes of the rules files
            if isinstance(promised := files.get_file_from_path(name), _Promised):
                files.remove(promised)
        self._files = {}
        for name in (name for item in self._planned for name in item.addresses):
            self._files[name] = _Promised.generated(self._config, name, content=b"")
            self._files[name].dest_uri = language_folder(self._config) + name
            if name not in files.src_uris:
                files.append(self._files[name])
        for file in files.documentation_pages():
            # --dirty skips a page whose last build is newer than it, and a book needs them all.
            with suppress(FileNotFoundError):
                os.utime(file.abs_dest_path, (0, 0))

    def take_pages(self, files: Files, navigation: nav.Navigation, shown: Shown) -> None:
        if self._planned:
            typesetter = Typesetter(self._root / self._options.fonts)
            manuscript = self._manuscript(files, navigation, shown)
            compositor = Compositor(manuscript, typesetter, self._site.diagnostics)
            self._press = Press(self._planned, compositor, self._write)
            for book in self._extra_books:
                self._press.check_names(book)

    def start(self) -> None:
        if self._press:
            self._press.start()

    def finish(self, progress: Callable[[str], None]) -> None:
        if self._press:
            with _stopping_the_build():
                self._press.finish(progress)

    def write_if_offered(self, address: str) -> None:
        for name, file in self._files.items():
            if self._press and address.endswith(f"/{file.dest_uri}"):
                with _stopping_the_build():
                    self._press.print_if_offered(name)

    def with_downloads(self, html: str, page: MkDocsPage) -> str:
        if downloads.MARKER not in html:
            return html
        urls = {name: file.url_relative_to(page.file) for name, file in self._files.items()}
        with _stopping_the_build():
            cards = self._press.cards(urls) if self._press else []
        return html.replace(downloads.MARKER, downloads.listing(cards))

    def _manuscript(self, files: Files, navigation: nav.Navigation, shown: Shown) -> Manuscript:
        config = self._config
        pages = {
            _path_of(file): file.page
            for file in files.documentation_pages()
            if file.page and file.page.content is not None and not isinstance(file, ScreenOnly)
        }
        imprint = Imprint(
            config.site_name,
            config.site_description or "",
            parse(config.copyright or "").text(),
            str(config.theme.get("language", "en"))[:2],
        )
        return Manuscript(
            imprint,
            [*_menu(navigation)],
            pages.keys(),
            cache(lambda path: replace(shown(pages[path]), path=path)),
            [_site_file(file, config) for file in files],
            self._site.book,
            self._site.charts,
            config.site_url,
            self._settings_file,
            Path(os.path.relpath(self._root / self._options["rules"])),
        )

    def _write(self, name: str, content: bytes) -> None:
        write_file(content, self._files[name].abs_dest_path)


@contextmanager
def _stopping_the_build() -> Iterator[None]:
    try:
        yield
    except PrintError as error:
        raise PluginError(str(error.diagnostic)) from None


def _menu(items: Iterable[StructureItem]) -> Iterator[MenuItem]:
    for item in items:
        if isinstance(item, MkDocsPage) and not isinstance(item.file, ScreenOnly):
            yield _path_of(item.file)
        elif isinstance(item, nav.Section):
            yield Section(unescape(item.title), [*_menu(item.children)])


def _site_file(file: File, config: MkDocsConfig) -> SiteFile:
    is_in_docs = file.src_dir == config.docs_dir
    return SiteFile(file.src_uri, file.dest_uri, lambda: file.content_bytes, is_in_docs)


def _path_of(file: File) -> str:
    """mkdocs-static-i18n gives rules.de.md the path of the page that it translates."""
    return str(getattr(file, "norm_src_uri", file.src_uri))


def language_folder(config: MkDocsConfig) -> str:
    """mkdocs-static-i18n builds the site again for each further language, into a folder."""
    languages: Any = config.plugins.get("i18n")
    if languages is None or languages.is_default_language_build:
        return ""
    return f"{languages.current_language}/"
