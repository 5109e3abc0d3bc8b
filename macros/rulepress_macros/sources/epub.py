"""An e-book's chapters, in their order, as one document."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from bs4 import Tag

from rulepress.errors import RulepressError
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.archive import DamagedError, unpacked, xml_of
from rulepress_macros.sources.decoding import decoded
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.source import Converted, SourceFile
from rulepress_macros.sources.web.addresses import parts_of, path_of
from rulepress_macros.sources.web.conversion import as_page, visible
from rulepress_macros.sources.web.links import targets_in
from rulepress_macros.sources.web.parsing import new, tree_of, value, words
from rulepress_macros.sources.web.surroundings import kinds

_LOCKED = (
    "This e-book is locked against copying (DRM), so its text cannot be read. "
    "Use a copy without the lock, or the file that it was made from."
)
_NOT_PROSE = "Its cover and its pages of navigation were left out, since the book has its own."
_MISSING = "Its chapter {name} is missing or is not text, and was left out."
_ENTRIES = ("li", "navpoint")
_FONTS = (".otf", ".ttf", ".woff", ".woff2")
_FURNITURE = {"doc-cover", "doc-toc", "doc-landmarks", "doc-page-list"}


def read(file: SourceFile) -> Converted | None:
    if file.ending != ".epub":
        return None
    parts = unpacked(file.on_disk)
    rootfile = xml_of(parts.get("META-INF/container.xml", b"")).find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    _require_unlocked(parts)
    package = xml_of(parts.get(path, b""))
    remarks: list[str] = []
    chapters = _chapters(package, path, parts, remarks)
    if not chapters:
        raise DamagedError
    parents = dict(_parents(package, path, parts))
    _nest(chapters, parents)
    openings = (chapters[name].find(HEADINGS) for name in chapters.keys() & parents.values())
    titles = {loose(words(one)) for one in openings if one}
    book = _joined(chapters)
    _give_title(book, (package.findtext(".//{*}title") or "").strip())
    page = as_page(book, Pictures(file.path, lambda address: _held(address, parts)), remarks)
    return replace(page, parts=titles)


def _held(address: str, parts: Mapping[str, bytes]) -> bytes | None:
    return None if parts_of(address).scheme else parts.get(address)


def _require_unlocked(parts: Mapping[str, bytes]) -> None:
    """Many a free e-book scrambles its fonts."""
    if listing := parts.get("META-INF/encryption.xml"):
        for locked in xml_of(listing).iterfind(".//{*}CipherReference"):
            if not locked.get("URI", "").lower().endswith(_FONTS):
                raise RulepressError(_LOCKED)


def _chapters(
    package: Element, path: str, parts: Mapping[str, bytes], remarks: list[str]
) -> dict[str, Tag]:
    def sheet(address: str, within: str) -> tuple[str, str] | None:
        name = path_of(address, within)
        return (name, decoded(parts[name])[0]) if name and name in parts else None

    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    guide = {one.get("href"): one.get("type") for one in package.iterfind("{*}guide/{*}reference")}
    chapters = {}
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items.get(reference.get("idref"), reference)
        name = path_of(item.get("href", ""), path) or ""
        if name not in parts or "html" not in item.get("media-type", ""):
            remarks.append(_MISSING.format(name=item.get("href") or item.get("idref")))
            continue
        page = tree_of(decoded(parts[name], declared=True)[0])
        said = visible(page, name, sheet)
        role = guide.get(item.get("href"))
        is_cover = "cover" in f"{role} {item.get('id')}".lower() and not words(page)
        is_contents = role == "toc" and not page.find("table") and len(page(HEADINGS)) < 2
        furniture = [one for one in page(True) if one.name == "nav" or kinds(one) & _FURNITURE]
        is_whole = is_cover or is_contents or "nav" in item.get("properties", "").split()
        remarks += [_NOT_PROSE] * bool(is_whole or furniture)
        for one in furniture:
            one.extract()
        if not is_whole:
            chapters[name] = page
            remarks += said
    return chapters


def _parents(package: Element, path: str, parts: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
    """Each chapter that its contents put under another, and that other."""
    for item in package.iterfind("{*}manifest/{*}item"):
        name = path_of(item.get("href", ""), path) or ""
        is_nav = "nav" in item.get("properties", "").split()
        if name in parts and (is_nav or "dtbncx" in item.get("media-type", "")):
            files: dict[int, str | None] = {}
            for link in tree_of(decoded(parts[name], declared=True)[0]).find_all(("a", "content")):
                if entry := link.find_parent(_ENTRIES):
                    own = path_of(value(link, "href") or value(link, "src"), name)
                    files[id(entry)], outer = own, files.get(id(entry.find_parent(_ENTRIES)))
                    if own and outer and own != outer:
                        yield own, outer


def _nest(chapters: Mapping[str, Tag], parents: Mapping[str, str]) -> None:
    """A chapter's heading is often of the same level as that of the part that it is in."""
    tops: dict[str | None, int] = {}
    for name, page in chapters.items():
        if headings := page.find_all(HEADINGS):
            top = min(int(one.name[1]) for one in headings)
            tops[name] = max(top, tops.get(parents.get(name), 0) + 1)
            for one in headings:
                one.name = f"h{min(int(one.name[1]) + tops[name] - top, 6)}"


def _joined(chapters: Mapping[str, Tag]) -> Tag:
    """Each chapter has anchors of its own, which must differ once they share a page."""
    names: dict[tuple[str, str], str] = {}
    taken: set[str] = set()
    book = new("div")
    for number, (path, page) in enumerate(chapters.items(), 1):
        targets = targets_in(page)
        book.append(chapter := new("div"))
        chapter.extend(list(page.contents))
        given: dict[int, str] = {}
        for name, tag in {"": chapter, **targets}.items():
            free = given.get(id(tag)) or name or PurePosixPath(path).stem
            while id(tag) not in given and free in taken:
                free += f"-{number}"
            taken.add(free)
            tag["id"] = names[path, name] = given[id(tag)] = free
            del tag["name"]
    for path, chapter in zip(chapters, book.find_all("div", recursive=False), strict=True):
        for picture in chapter.find_all("img", src=bool):
            picture["src"] = path_of(value(picture, "src"), path) or picture["src"]
        for link in chapter.find_all("a", href=True):
            address = value(link, "href")
            if (target := path_of(address, path)) is not None:
                fragment = unquote(parts_of(address).fragment)
                found = names.get((target, fragment)) or names.get((target, ""))
                link["href"] = f"#{found}" if found else ""
    return book


def _give_title(book: Tag, title: str) -> None:
    first = next(filter(words, book.find_all(("p", *HEADINGS))), None)
    if first and loose(words(first)) == loose(title):
        first["class"] = "title"
    elif title:
        book.insert(0, line := new("p", **{"class": "title"}))
        line.string = title
