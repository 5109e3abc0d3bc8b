"""The menu of a docsify site."""

import posixpath
import re
from itertools import pairwise
from pathlib import PurePosixPath
from urllib.parse import unquote

import yaml

from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.sources.editing.private_pages import is_private
from rulepress_macros.sources.editing.relinking import (
    DESTINATION,
    parted,
)
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.marks import MASK
from rulepress_macros.sources.source import Gathered, Part

SIDEBAR = "_sidebar.md"
_LINK = re.compile(rf"(?<!!)\[(.*)\]\(\s*({DESTINATION})")


def follow_sidebars(book: Gathered, root: PurePosixPath) -> None:
    listed: set[PurePosixPath] = set()
    sidebars = [path for path in book.pages if path.name == SIDEBAR]
    for path in sorted(sidebars, key=lambda one: len(one.parts)):
        menu = _menu(book, path, listed)
        is_whole = path.parent == root or len(sidebars) == 1
        book.order += menu if is_whole else [Part(path.parent.name, menu)]


def _menu(
    book: Gathered, sidebar: PurePosixPath, listed: set[PurePosixPath]
) -> list[PurePosixPath | Part]:
    """`listed` has the pages that have their place, and gains these."""
    rows = []  # the depth and the words of each heading and item
    tokens = Structure(parted(book.pages[sidebar])[1]).tokens
    for opening, token in pairwise(tokens):
        if token.type == "inline":
            depth = int(opening.tag[1]) - 7 if opening.type == "heading_open" else token.level
            rows += [(depth, line) for line in token.content.replace(MASK, "").split("\n")]

    def items(outer: int) -> list[PurePosixPath | Part]:
        found: list[PurePosixPath | Part] = []
        while rows and rows[0][0] > outer:
            depth, typed = rows.pop(0)
            link = _LINK.search(typed)
            address = unquote(link[2].strip("<>").partition("#")[0]) if link else ""
            page = PurePosixPath(posixpath.normpath(sidebar.parent / address))
            own = [page] if page in book.pages and page not in listed else []
            listed.update(own)
            title = words_of(link[1] if link else typed).strip("*_ ")
            if own and title:
                _entitle(book, page, title)
            inner = items(depth)
            found += [Part(title, [*own, *inner])] if inner and title else [*own, *inner]
        return found

    return items(-7)


def _entitle(book: Gathered, path: PurePosixPath, title: str) -> None:
    """A page often has no name but the sidebar's."""
    front, body = parted(book.pages[path])
    if not (front or re.search(r"(?m)^# |^=+ *$|<h1", body) or is_private(book, path)):
        settings = yaml.safe_dump({"title": title}, allow_unicode=True, width=1000)
        book.pages[path] = f"---\n{settings}---\n\n{body}"
