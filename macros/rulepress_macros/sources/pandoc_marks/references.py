"""Cross-references as links. In a book, a name may be that of something in any chapter."""

import re
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.sources.editing.escaping import as_label
from rulepress_macros.sources.editing.private_pages import is_private
from rulepress_macros.sources.editing.relinking import Link, in_prose, parted, with_links
from rulepress_macros.sources.editing.structure import Structure, ids_of
from rulepress_macros.sources.source import Gathered

_LABEL = r"(?i:sec|tbl|fig|lst|eq|nte|tip|wrn|imp|cau|thm|def|exm|exr)[-:][\w-]*\w"
_REFERENCE = (
    rf"\[(?P<words>[^\[\]@\n]*?) *-?@(?P<bracketed>{_LABEL})\](?!\()"
    rf"|(?<![\w/\\])-?@(?P<bare>{_LABEL})|\\@ref\((?P<called>[\w:.-]+)\)"
    r"|(?<![\[\]!\\])(?:\[(?P<text>[^\[\]\n]+)\])?\[(?P<heading>[^\[\]\n]+)\](?:\[\])?(?![\[\](:{])"
)
_CAPTION = re.compile(r"\*\*(.+)\*\*\{#|!\[(.+?)\]\(|<a id.*\n\n(?:> \[!\w+\][+-]? |\*\*)([^*\n]+)")


class _Place(NamedTuple):
    link: Link
    words: str


def follow_references(book: Gathered, pages: list[PurePosixPath]) -> None:
    places = {page: _places(page, parted(book.pages[page])[1]) for page in pages}
    public = (page for page in reversed(pages) if not is_private(book, page))
    anywhere = {name: place for page in public for name, place in places[page].items()}

    def moved(page: PurePosixPath, link: Link) -> Link | None:
        name = f"#{link.fragment}"
        place = None if link.path or name in places[page] else anywhere.get(name)
        return place and place.link

    def link(page: PurePosixPath, mark: re.Match[str]) -> str:
        label = mark["bracketed"] or mark["bare"] or mark["called"]
        name = f"#{label[0].lower()}{label[1:]}" if label else mark["heading"].casefold()
        name = f"#{label}" if mark["called"] else name
        if not (place := places[page].get(name) or anywhere.get(name)):
            if label:
                book.remarks.append(
                    f"{book.origins[page]}: Nothing published has the label {label}, so its "
                    "reference is left as typed."
                )
            return mark[0]
        if not label and f"[{name}]:" in mark.string.casefold():  # it is a link already
            return mark[0]
        words = mark["text"] or mark["heading"] or f"{mark['words'] or ''} {place.words}".strip()
        return f"[{words}]({place.link.written_in(page)})"

    for page in pages:
        front, body = parted(book.pages[page])
        linked = in_prose(
            _REFERENCE, partial(link, page), with_links(body, page, partial(moved, page))
        )
        if linked != body:
            book.pages[page] = front + linked


def _places(page: PurePosixPath, body: str) -> dict[str, _Place]:
    """By a heading's words, and by # and an id."""
    text, found = Structure(body), dict[str, _Place]()
    for heading, anchor in zip(text.headings, ids_of(text.headings), strict=True):
        place = _Place(Link(str(page), anchor), as_label(heading.words))
        found.setdefault(heading.words.casefold(), place)
        found.setdefault(f"#{anchor}", place)
    for line, anchor in text.anchors():
        caption = _CAPTION.match("\n".join(text.lines[line : line + 3]).lstrip("> "))
        words = words_of(caption[caption.lastindex or 0]) if caption else ""
        name = re.sub(r"[\W_]+", " ", re.sub(r"^[a-z]{2,3}[-:]", "", anchor))
        found.setdefault(f"#{anchor}", _Place(Link(str(page), anchor), words or name))
    return found
