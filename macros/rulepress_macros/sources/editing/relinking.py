"""Changes where a text's links and pictures lead, and nothing in its code or comments."""

import html
import posixpath
import re
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.marks import MASK
from rulepress_macros.sources.source import Gathered

ELSEWHERE = re.compile(r"//|[a-z][a-z0-9+.-]*:", re.I)
DESTINATION = r"<[^<>\n]*>|(?:[^\s()\\]|\\.|\([^\s()]*\))+"
WIKILINK = (
    r"(?P<lead>!|`dice[^`\[\n]*)?\[\[(?P<to>[^\[\]\n|]+?)(?P<label>\\?\|[^\[\]\n]*)?\]\](?!\()"
)
_ADDRESS = (
    rf"(?:(?<!\\)\]\(\s*|^[ \t>]*\[(?!\^)[^\]\n]+\]:[ \t]*)(?P<markdown>{DESTINATION})"
    r"""|\b(?:href|src|poster)=(?:"(?P<double>[^"\n]*)|'(?P<single>[^'\n]*)|(?P<bare>[^\s>]+))"""
)


class Link(NamedTuple):
    """The parts of an address within the book, with their escapes undone."""

    path: str
    """Empty within a page."""
    fragment: str = ""
    query: str = ""
    """As typed, with its question mark."""

    @classmethod
    def of(cls, address: str) -> "Link":
        plain = re.sub(
            r"\\(?=[^\w\s])|&#?\w+;", lambda one: html.unescape(one[0].strip("\\")), address
        )
        file, _, fragment = plain.partition("#")
        path, mark, query = file.partition("?")
        return cls(unquote(path), unquote(fragment), mark + query)

    def to(self, target: PurePosixPath | str) -> "Link":
        return self._replace(path=str(target))

    def written_in(self, page: PurePosixPath) -> str:
        """Its path is from the top of the book."""
        is_here = not self.path or (self.path == str(page) and self.fragment)
        file = "" if is_here else address_of(self.path, page) + self.query.replace(" ", "%20")
        return f"{file}#{_quoted(self.fragment)}" if self.fragment else file


def with_links(text: str, page: PurePosixPath, find: Callable[[Link], Link | None]) -> str:
    """`find` gives where a link is to lead, from the top of the book, or None to leave it as typed.

    It is not asked about other sites. `page` is where the text will be.
    """

    def address(typed: str) -> str:
        link = Link.of(typed)
        found = (
            find(link)
            if (link.path or link.fragment or link.query) and not ELSEWHERE.match(typed)
            else None
        )
        return found.written_in(page) if found else typed

    return with_addresses(text, address)


def in_prose(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, but what begins in code or touches a comment is left as typed."""
    compiled = re.compile(pattern, re.M)
    if not compiled.search(text):
        return text
    structure, kept, position = Structure(text), [], 0
    for masked in compiled.finditer(structure.prose):
        start, end = masked.span()
        is_shown = structure.shown[start:end] == text[start:end] and masked[0][:1] != MASK
        if is_shown and (match := compiled.match(text, start, end)):
            kept += [text[position:start], change(match)]
            position = match.end()
    return "".join([*kept, text[position:]])


def with_addresses(text: str, change: Callable[[str], str]) -> str:
    """Of links, pictures, their definitions, and HTML."""

    def changed(match: re.Match[str]) -> str:
        group = match.lastgroup or ""
        typed = match[group].removeprefix("<").removesuffix(">")
        address = change(typed)
        return match[0] if address == typed else match[0].removesuffix(match[group]) + address

    return in_prose(_ADDRESS, changed, text)


def follow_links(book: Gathered) -> None:
    """A link to a file that was converted leads to its page."""
    moved = {str(file).casefold(): page for page, file in book.origins.items() if page != file}
    by_name = {posixpath.basename(file): page for file, page in moved.items()}
    endings = {posixpath.splitext(file)[1] for file in moved}

    def page_at(path: str, page: PurePosixPath) -> PurePosixPath | None:
        return moved.get(posixpath.normpath(page.parent / path).lstrip("/").casefold())

    def find(page: PurePosixPath, link: Link) -> Link | None:
        target = page_at(link.path, page)
        return link.to(target) if target else None

    def wikilink(page: PurePosixPath, link: re.Match[str]) -> str:
        path = link["to"].partition("#")[0]
        # Obsidian leaves out a file's folder.
        target = page_at(path, page) or by_name.get(path.casefold())
        if link["lead"] or not target:
            return link[0]
        return link[0].replace(path, posixpath.join(posixpath.dirname(path), target.name), 1)

    for page, text in book.pages.items():
        if any(ending in text.casefold() for ending in endings):
            text = with_links(text, page, partial(find, page))
            book.pages[page] = in_prose(WIKILINK, partial(wikilink, page), text)


def way_to(target: PurePosixPath | str, page: PurePosixPath) -> str:
    return posixpath.relpath(f"/{target}", f"/{page.parent}")


def address_of(target: PurePosixPath | str, page: PurePosixPath) -> str:
    return _quoted(way_to(target, page))


def _quoted(name: str) -> str:
    """Letters of any alphabet stay legible."""
    return re.sub(r"""[ %#?()<>"'|]""", lambda mark: f"%{ord(mark[0]):02X}", name)


def targets_of(book: Gathered) -> Targets:
    """The book's pages and files as they are now."""
    pages = {str(path): text for path, text in book.pages.items()}
    files = {*book.folder.paths, *book.files} - {*book.origins.values()}
    urls = {str(path): str(path) for path in sorted(files)}
    for path in book.pages:
        url = path.parent if path.stem in ("index", "README") else path.with_suffix("")
        urls[str(path)] = f"{url}/".removeprefix("./")

    def settings(page: str) -> dict[str, object]:
        """A page still answers to the name of its file."""
        origin = book.origins.get(PurePosixPath(page), PurePosixPath(page))
        return {"alias": [origin.stem], **FrontMatter.read(pages.get(page, "")).settings}

    return Targets(urls, settings=settings)


def parted(page: str) -> tuple[str, str]:
    """Its front matter, and the rest."""
    page = re.sub(r"\r\n?", "\n", page)
    length = FrontMatter.read(page).length
    return page[:length], page[length:]
