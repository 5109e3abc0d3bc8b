"""The menu of a docsify site."""

import re
from itertools import pairwise
from pathlib import PurePosixPath

from rulepress.errors import excerpt
from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.sources.editing.including import leave_out, within
from rulepress_macros.sources.editing.private_pages import is_private
from rulepress_macros.sources.editing.relinking import DESTINATION, Link, parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.editing.writing import with_setting
from rulepress_macros.sources.marks import MASK
from rulepress_macros.sources.source import Gathered, Part

SIDEBAR = "_sidebar.md"
_FRAME = (SIDEBAR, "_navbar.md", "_footer.md", "_404.md")
_LINK = re.compile(rf"(?<!!)\[(.*)\]\(\s*({DESTINATION})")


def follow_sidebars(book: Gathered, root: PurePosixPath) -> None:
    listed: set[PurePosixPath] = set()
    remarks: list[str] = []
    sidebars = [path for path in book.pages if path.name == SIDEBAR]
    for path in sorted(sidebars, key=lambda one: len(one.parts)):
        menu, unplaced = _menu(book, path, listed)
        book.folder.consulted.add(book.origins[path])
        if unplaced:
            remarks.append(
                f"{path}: These are no pages, so the menu lacks them: {', '.join(unplaced)}."
            )
        is_whole = path.parent == root or len(sidebars) == 1
        book.order += menu if is_whole else [Part(path.parent.name, menu)]
    for path in [path for path in book.pages if path.name in _FRAME]:
        leave_out(book, path, "It is a part of docsify’s frame, and the book has its own.")
    book.remarks += remarks


def _menu(
    book: Gathered, sidebar: PurePosixPath, listed: set[PurePosixPath]
) -> tuple[list[PurePosixPath | Part], list[str]]:
    """And the links that it cannot hold. `listed` has the pages placed so far."""
    unplaced = []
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
            page = within(sidebar.parent, Link.of(link[2].strip("<>")).path if link else "")
            own = [page] if page in book.pages and page not in listed else []
            listed.update(own)
            title = words_of(link[1] if link else typed).strip("*_ ")
            if own and title:
                _entitle(book, page, title)
            elif link and page not in book.pages:
                unplaced.append(excerpt(title))
            inner = items(depth)
            found += [Part(title, [*own, *inner])] if inner and title else [*own, *inner]
        return found

    return items(-7), unplaced


def _entitle(book: Gathered, path: PurePosixPath, title: str) -> None:
    """A page often has no name but the sidebar's."""
    front, body = parted(book.pages[path])
    if not (front or re.search(r"(?m)^# |^=+ *$|<h1", body) or is_private(book, path)):
        book.pages[path] = with_setting(body, "title", title)
