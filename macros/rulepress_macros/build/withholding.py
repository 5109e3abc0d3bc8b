"""Keeps private pages out of a site, with their places in the menu and the files only they use."""

import mimetypes
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel, set_exclusions
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page as MkDocsPage

from rulepress.diagnostics import Diagnostic, Diagnostics, Weight
from rulepress.text.numbers import counted, first_few
from rulepress_macros.build.reading import name_of
from rulepress_macros.build.rendering import Shown
from rulepress_macros.pages.addresses import from_root
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.privacy import (
    in_private_folder,
    is_private_copy,
    private_mark,
    unshown_text,
)
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES, Source
from rulepress_macros.pages.targets import Targets

_NOT_TEXT = ("audio/", "font/", "image/", "video/", "application/pdf")
_NO_HOME = "Rename it, and write a public index.md."
_MAY_USE_FILES = (".css", ".html", ".js", ".svg")


class Withheld:
    """Pages become MkDocs's drafts, which `serve` shows at their addresses and no build writes."""

    def __init__(self, files: Files, config: MkDocsConfig, diagnostics: Diagnostics) -> None:
        self._config, self._diagnostics = config, diagnostics
        self._own = {file.src_uri: file for file in files if file.src_dir == config.docs_dir}
        self._folder_settings = cache(
            lambda path: _text(self._own[path]) if path in self._own else ""
        )
        self._targets = cache(  # the second knows the excluded pages, which links do not
            lambda: [targets_among(files, config), Targets(dict.fromkeys(self._private_text, ""))]
        )
        self._private_text: dict[str, str] = {}
        self.public_text: dict[str, str] = {}
        self.files: list[File] = []
        set_exclusions(files, config)
        for file in files.documentation_pages(inclusion=InclusionLevel.all):
            self._decide(file)
        self.pages = [
            file
            for file in files.documentation_pages(inclusion=InclusionLevel.is_in_serve)
            if file.inclusion is InclusionLevel.DRAFT
        ]

    def is_kept_from(self, page: str, path: str, wiki: bool) -> bool:
        """Whether a path that is typed on a page names one which its readers may not see."""
        if page not in self.public_text or len(self.public_text) == len(self._private_text):
            return False
        found = (one.find(path.replace("\\", "/"), page, wiki=wiki) for one in self._targets())
        target = next(filter(None, found), None)
        return target in self._private_text and target not in self.public_text

    def take_from_menu(self, navigation: Navigation) -> None:
        """MkDocs leaves in the menu whatever `nav` names."""
        navigation.items = list(_public(navigation.items))
        pages = [page for page in navigation.pages if _is_public(page.file)]
        for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
            page.previous_page, page.next_page = before, after
        navigation.pages = pages
        navigation.homepage = navigation.homepage if navigation.homepage in pages else None

    def take_files(self, files: Files, targets: Targets, shown: Shown, covers: list[str]) -> None:
        """Once the pages are rendered, since only that proves that a reader is shown a file."""
        others = {path for path, file in self._own.items() if not file.is_documentation_page()}
        named = {
            path
            for page, text in self._private_text.items()
            for path in targets.named_in(text, page) & others
        }
        named |= {path for path in others if in_private_folder(path, self._folder_settings)}
        copies = {path for path in others if _is_private_copy(self._own[path])}
        if not (named or copies):
            return
        config = self._config
        parts = [config.theme.get("logo"), config.theme.get("favicon"), *config.extra_css]
        parts += [*config.extra_javascript, *covers]
        named -= targets.named_in("\n".join(map(str, parts)), "")
        pages = (shown(file.page) for file in files.documentation_pages() if file.page)
        used = {address for page in pages for address in _addresses(page)}
        used |= {address.removeprefix(_site_path(config)) for address in used}
        named -= {path for path in named if self._own[path].dest_uri in used}
        for path, file in self._own.items():
            if path.endswith(_MAY_USE_FILES) and path not in named and _is_public(file):
                named -= targets.linked_in(_text(file), path)
        self.files = [
            self._own[one] for one in sorted(named | copies) if _is_public(self._own[one])
        ]
        for file in self.files:
            file.inclusion = InclusionLevel.DRAFT

    def report(self) -> None:
        if self.pages or self.files:
            pages, files = (
                counted(len(self.pages), "private page"),
                counted(len(self.files), "file"),
            )
            names = first_few([file.src_uri for file in (*self.pages, *self.files)])
            what = f"Withheld {pages} and {files}: {names}."
            self._diagnostics.add(Diagnostic(None, what, weight=Weight.NOTE))

    def remove_from(self, site: Path) -> None:
        """An earlier build may have published them."""
        for file in (*self.pages, *self.files):
            with suppress(FileNotFoundError, NotADirectoryError):
                (site / file.dest_uri).unlink()
            for folder in PurePosixPath(file.dest_uri).parents[:-1]:
                with suppress(OSError):  # it is gone, or holds something else
                    (site / folder).rmdir()

    def _decide(self, file: File) -> None:
        def warn(line: int | None, what: str, fix: str) -> None:
            self._diagnostics.add(Diagnostic(line, what, fix, file=name_of(file)))

        text, mark = _text(file), None
        if _is_public(file) and (
            (mark := private_mark(text)) or in_private_folder(file.src_uri, self._folder_settings)
        ):
            file.inclusion = InclusionLevel.DRAFT
        if mark and mark.doubt:
            warn(mark.line, mark.doubt, "Write true or false, or rename the setting.")
        elif mark and (source := Source.read(text)).front_matter.broken_line:
            fault = source.faults[0]
            warn(fault.line, "The front matter cannot be read. The page stays private.", fault.fix)
        if mark and file.dest_uri == "index.html":
            warn(None, "The home page is private, so the site has none.", _NO_HOME)
        is_public = _is_public(file)
        self._private_text[file.src_uri] = unshown_text(text) if is_public else text
        if is_public:
            self.public_text[file.src_uri] = text


def targets_among(files: Files, config: MkDocsConfig) -> Targets:
    known = {file.src_uri: file for file in files if file.inclusion is not InclusionLevel.EXCLUDED}
    return Targets(
        {path: file.url for path, file in known.items()},
        _site_path(config),
        lambda path: Source.read(_text(known[path])).front_matter.settings,
    )


def _is_public(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.DRAFT, InclusionLevel.EXCLUDED)


def _is_private_copy(file: File) -> bool:
    is_text = not (mimetypes.guess_type(file.src_uri)[0] or "text/").startswith(_NOT_TEXT)
    return is_text and is_private_copy(file.src_uri, _text(file))


def _site_path(config: MkDocsConfig) -> str:
    return urlsplit(config.site_url or "").path.lstrip("/")


def _text(file: File) -> str:
    """A page that cannot be read whole is reported when its turn comes."""
    if not file.abs_src_path:
        return file.content_string
    with suppress(OSError), Path(file.abs_src_path).open("rb") as source:
        return source.read(MOST_PAGE_BYTES).decode("utf-8-sig", "replace")
    return ""


def _public(items: list[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        if isinstance(item, Section) and item.children:
            item.children = list(_public(item.children))
            if item.children:
                yield item
        elif not isinstance(item, MkDocsPage) or _is_public(item.file):
            yield item


def _addresses(page: Page) -> Iterator[str]:
    """Each from the root of the site."""
    for element in page.elements:
        for value in element.attributes.values():
            # A srcset or a style may hold several.
            for address in {value, *re.split(r"[\s,()'\"]+", value)} if "." in value else ():
                if target := from_root(address, page.url):
                    yield posixpath.normpath(unquote(target.path))
