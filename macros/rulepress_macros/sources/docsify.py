"""A docsify site: its links, its sidebar, and the marks that it keeps in a link's title."""

import posixpath
import re
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulepress.errors import RulepressError
from rulepress.text.numbers import counted
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.editing.private_pages import settings_in
from rulepress_macros.sources.editing.relinking import (
    Link,
    parted,
    targets_of,
    with_links,
)
from rulepress_macros.sources.sites.docsify_anchors import Anchors
from rulepress_macros.sources.sites.docsify_marks import with_includes, without_marks
from rulepress_macros.sources.sites.outer_pictures import bring_pictures, site_above
from rulepress_macros.sources.sites.rooting import move_to_top
from rulepress_macros.sources.sites.sidebars import SIDEBAR, follow_sidebars
from rulepress_macros.sources.source import Gathered

_ROUTE = re.compile(r"\]\((?:/?#/[^\s)]|[^\s):]*\?id=)")
_FRONTS = ("", "/", "./", "index.html", "/index.html")
_TITLES = (r"<title>([^<]*)", r"""^[^/\n]*\bname: *["'](.*?)["'] *(?:[,}]|$)""")


def adapt(book: Gathered) -> None:
    if not (site := _site(book)):
        return
    root, settings = site
    above = None if settings else site_above(book.folder)
    if above:
        settings = settings_in(above)("index.html")
    book.title = book.title or _title(settings)
    prefix = book.folder.root.resolve().relative_to(above).as_posix() if above else "."
    is_relative = bool(re.search(r"^[^/\n]*relativePath\W+true", settings, re.M))
    for path in book.pages:
        front, body = parted(with_includes(book, path, root))
        book.pages[path] = front + without_marks(body)
    routes = _Routes(book, root, prefix, is_relative=is_relative)
    for path, page in book.pages.items():
        front, body = parted(page)
        book.pages[path] = front + with_links(body, path, partial(routes.followed, path))
    if count := routes.anchors.translated:
        book.remarks.append(
            "A link that names a heading in another language now leads to the heading in the "
            f"same place of the translation. The book has {counted(count, 'such link')}."
        )
    # The look of a link is too little reason to read outside the folder.
    if settings or any(path.name == SIDEBAR for path in book.pages):
        bring_pictures(book, above)
    follow_sidebars(book, move_to_top(book, root) if settings else root)


def _title(settings: str) -> str:
    """A new site's page is called Document."""
    titles = (re.search(pattern, settings, re.M) for pattern in _TITLES)
    return next((one[1] for one in titles if one and one[1].strip() not in ("", "Document")), "")


def _site(book: Gathered) -> tuple[PurePosixPath, str] | None:
    """The folder that its links begin from, and the page that holds its settings."""
    paths = sorted(book.folder.paths, key=lambda one: len(one.parts))
    for path in (one for one in paths if one.name == "index.html"):
        try:
            if "$docsify" in (settings := book.folder.text_of(path)):
                base = re.search(r"""^[^/\n]*basePath\W*?["']([^"':]*)["']""", settings, re.M)
                inner = path.parent / (base[1].strip("/") if base else "")
                is_there = any(inner in page.parents for page in book.pages)
                return (inner if is_there else path.parent), settings
        except RulepressError:
            continue  # it is reported with the other files that cannot be read
    if sidebar := next((one for one in paths if one.name == SIDEBAR), None):
        return sidebar.parent, ""
    is_routed = (
        ("?id=" in page or "#/" in page) and _ROUTE.search(page) for page in book.pages.values()
    )
    if not any(is_routed):
        return None
    return PurePosixPath(posixpath.commonpath([page.parent for page in book.pages])), ""


class _Routes:
    def __init__(
        self, book: Gathered, root: PurePosixPath, prefix: str, *, is_relative: bool
    ) -> None:
        """`prefix` leads from the top of the site to the folder, if that is only a part of it."""
        self._prefix = f"{prefix}/"
        self._book, self._root, self._is_relative = book, root, is_relative
        self._targets = Targets(targets_of(book).urls)  # docsify knows no page by its title
        self.anchors = Anchors(book.pages)

    def followed(self, page: PurePosixPath, link: Link) -> Link | None:
        if link.path in _FRONTS and link.fragment.startswith(("/", "!/")):
            link = Link.of(link.fragment.removeprefix("!"))
        named = re.search(r"[?&]id=([^&]*)", link.query)
        fragment = unquote(named[1]) if named else link.fragment
        target = self._find(link.path, page) if link.path else page
        if not (target and (link.path or fragment)):
            return None
        if target not in self._book.pages:
            return link.to(target)
        return Link(str(target), fragment and self.anchors.find(target, fragment))

    def _find(self, path: str, page: PurePosixPath) -> PurePosixPath | None:
        """A page is looked for from the root first, and a picture from its page."""
        bases = [self._root, page.parent]
        is_a_page = posixpath.splitext(path)[1].lower() in ("", ".md")
        if path.startswith("/"):
            bases = [self._root]
        elif self._is_relative or not is_a_page:
            bases.reverse()
        for base in bases:
            whole = posixpath.normpath(base / path.lstrip("/").removeprefix(self._prefix))
            if not whole.startswith(".."):
                found = self._targets.find("/" if whole == "." else f"/{whole}", "", wiki=False)
                if found:
                    return PurePosixPath(found)
        return None
