"""Copies of boards, and the table's options, packed as a link or as a file."""

import binascii
import json
import re
import zlib
from dataclasses import dataclass
from typing import Any

from rulepress.boards.board import VERSION, require_version
from rulepress.errors import RulepressError, excerpt
from rulepress.history import Record
from rulepress.text.json_files import read_file

LONGEST_LINK = 30_000
MOST_LINK_BYTES = 500_000
MOST_FILE_CHARACTERS = 10_000_000
"""Twice what a browser stores, so that any backup can be brought back."""
MOST_IN_A_FILE = 100
_FILE_KIND = "rulepress-boards"
_FILE_ADVICE = "Choose a file that a board’s page saved."
_LINK_ADVICE = "Copy the whole of it, or ask for the board as a file."
_TO_LINK, _FROM_LINK = str.maketrans("+/", "-_"), str.maketrans("-_", "+/")
# What follows is ignored, since a message may put a full stop or a bracket there.
_LINK = re.compile(r"([0-9]{1,6})\.([A-Za-z0-9_-]*)")


@dataclass(frozen=True)
class Site:
    """A book is known by either, so that it can be renamed, or moved, and keep its boards."""

    title: str
    home: str


@dataclass(frozen=True)
class Parcel:
    boards: list[Any]
    options: list[str] | None = None
    """The switches that are on, so that all others are off. None says nothing of them."""
    other_home: str = ""
    """The site that it came from, if only the title is this one's: two books may share that."""


def to_link(parcel: Parcel, site: Site) -> str:
    """What follows "#board=": the format, a full stop, and the content through zlib and base64."""
    text = json.dumps(_content(parcel, site), ensure_ascii=False, separators=(",", ":"))
    plain = text.encode(errors="surrogatepass")
    packed = zlib.compress(plain, 9)
    packed += bytes(3 - len(packed) % 3)  # ends it in a letter, which no chat program trims
    letters = binascii.b2a_base64(packed, newline=False).decode().translate(_TO_LINK)
    link = f"{VERSION}.{letters}"
    if len(link) > LONGEST_LINK or len(plain) > MOST_LINK_BYTES:
        raise RulepressError("This board is too large for a link. Save it as a file.")
    return link


def from_link(link: str, site: Site) -> Parcel:
    too_large = RulepressError("This link is too large to be a board. Ask for it as a file.")
    damaged = RulepressError(f"This link has been cut short or altered. {_LINK_ADVICE}")
    if not (match := _LINK.match(link)):
        raise damaged
    require_version(int(match[1]))
    if len(match[0]) > LONGEST_LINK:
        raise too_large
    stream = zlib.decompressobj()
    try:
        packed = binascii.a2b_base64(f"{match[2].translate(_FROM_LINK)}==")
        plain = stream.decompress(packed, MOST_LINK_BYTES + 1)
    except (binascii.Error, zlib.error):
        raise damaged from None
    if len(plain) > MOST_LINK_BYTES:
        raise too_large
    if not stream.eof:
        raise damaged
    try:
        content = json.loads(plain)
    except (RecursionError, ValueError):
        content = None
    return _parcel(content, site, "This link holds no board. Ask for a new one.")


def to_file(parcel: Parcel, site: Site) -> str:
    content = {"kind": _FILE_KIND, "version": VERSION} | _content(parcel, site)
    return json.dumps(content, indent=2, ensure_ascii=False).replace("\ufffd", r"\ufffd") + "\n"


def from_file(text: str, site: Site) -> Parcel:
    content = read_file(text, _FILE_KIND, "boards", MOST_FILE_CHARACTERS, _FILE_ADVICE)
    if "\ufffd" in text:  # the browser's mark for a letter that it could not read
        raise RulepressError("Some letters of this file cannot be read. Save it again as UTF-8.")
    if not isinstance(content.get("version"), int | float):
        raise RulepressError(f"This file’s version is not a number. {_FILE_ADVICE}")
    require_version(content["version"])
    return _parcel(content, site, f"This file holds no board. {_FILE_ADVICE}")


def _content(parcel: Parcel, site: Site) -> Record:
    content: Record = {"book": site.title, "home": site.home, "boards": parcel.boards}
    return content if parcel.options is None else content | {"options": parcel.options}


def _parcel(content: object, site: Site, refusal: str) -> Parcel:
    if not isinstance(content, dict) or not isinstance(content.get("book"), str):
        raise RulepressError(refusal)
    if content["book"] != site.title and content.get("home") != site.home:
        raise RulepressError(
            f"This is for another book, {excerpt(content['book'])}. Open it on that book’s site."
        )
    boards, options = content.get("boards"), content.get("options")
    has_options = isinstance(options, list) and all(isinstance(one, str) for one in options)
    if not isinstance(boards, list) or not (has_options or (boards and options is None)):
        raise RulepressError(refusal)
    if len(boards) > MOST_IN_A_FILE:
        raise RulepressError(f"At most {MOST_IN_A_FILE} boards can arrive at once. Send fewer.")
    home = content.get("home")
    return Parcel(boards, options, home if isinstance(home, str) and home != site.home else "")
