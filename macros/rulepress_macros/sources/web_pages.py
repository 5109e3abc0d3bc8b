"""A web page, alone or as one of a saved site's."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from bs4 import Tag

from rulepress.errors import RulepressError
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.inline import PICTURES
from rulepress_macros.sources.choosing import WEB, chosen
from rulepress_macros.sources.decoding import text_and_encoding
from rulepress_macros.sources.editing.relinking import address_of
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.source import Converted, Folder, Gathered, SourceFile
from rulepress_macros.sources.web.addresses import parts_of, path_of
from rulepress_macros.sources.web.conversion import as_page, visible
from rulepress_macros.sources.web.parsing import tree_of, value
from rulepress_macros.sources.web.surroundings import drop_menus

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")
_OF_SEVERAL = "{first} and others, {count} pages in all: {remark}"
_UNLINKED = "Its links to the pages beside it are now plain words. To bring those, name the folder."


class _Site:
    """What the pages of one folder have to know of each other."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._paths = {str(path).casefold(): path for path in folder.paths}
        self.pages = [path for path in chosen(folder) if path.suffix.lower() in WEB]
        self.remarks: dict[str, list[PurePosixPath]] = defaultdict(list)
        self.anchors: dict[PurePosixPath, set[str]] = defaultdict(set)
        """Those of each page that another links to."""
        self.links: dict[PurePosixPath, list[PurePosixPath]] = defaultdict(list)
        self._saved: dict[str, PurePosixPath] = {}
        """By the address that a browser saved it from, which its links then begin with."""
        addresses = {page: [*self._scan(page)] for page in self.pages}
        for page, own in addresses.items():
            for address in own:
                if (target := self.file_at(address, str(page))) and target != page:
                    self.anchors[target].add(unquote(parts_of(address).fragment))
                    self.links[page].append(target)

    def file_at(self, address: str, within: str) -> PurePosixPath | None:
        """As a server would find it."""
        if (path := path_of(address, within)) is None:
            return self._saved.get(address.partition("#")[0])
        choices = [path, *(path + end for end in WEB)]
        choices += (posixpath.join(path, f"index{end}").removeprefix("./") for end in WEB)
        return next(filter(None, (self._paths.get(one.casefold()) for one in choices)), None)

    def sheet(self, address: str, within: str) -> tuple[str, str] | None:
        path = self.file_at(address, within)
        return (str(path), self.folder.text_of(path)) if path else None

    def unlabelled(self, within: str, address: str) -> bytes | None:
        """A browser saves some pictures without the ending that tells their kind."""
        path = self.file_at(address, within)
        if not path or path.suffix.lower() in PICTURES:
            return None
        self.folder.consulted.add(path)
        return (self.folder.root / path).read_bytes()

    def _scan(self, page: PurePosixPath) -> Iterator[str]:
        """Notes where it was saved from, and gives the addresses that it links to."""
        with suppress(RulepressError):  # it is reported when its turn comes
            html = _html_of(SourceFile(self.folder, page))
            if saved := _SAVED_FROM.search(html):
                self._saved[saved[1].partition("#")[0]] = page
            tree = parse(html if len(self.pages) > 1 else "", deepest=10_000)
            yield from (one.get("href") for one in tree.descendants() if one.tag == "a")


def read(file: SourceFile) -> Converted | None:
    if file.ending not in WEB:
        return None
    site, page = file.folder.once(_Site), tree_of(_html_of(file))
    is_alone = len(site.pages) < 2
    remarks = visible(page, str(file.path), site.sheet) + drop_menus(page, is_alone=is_alone)
    remarks += _lead_to_files(page, file.path, site)
    pictures = Pictures(file.path, partial(site.unlabelled, str(file.path)))
    if is_alone:
        return as_page(page, pictures, remarks)
    done = as_page(page, pictures, remarks, site.anchors[file.path] - {""})
    for remark in done.remarks:
        site.remarks[remark].append(file.path)
    return replace(done, remarks=())


def adapt(book: Gathered) -> None:
    """Says once what holds for many pages, and orders them as the home page links to them."""
    pages = {file: page for page, file in book.origins.items() if file.suffix.lower() in WEB}
    if not pages:
        return
    site = book.folder.once(_Site)
    for remark, (first, *others) in site.remarks.items():
        said = _OF_SEVERAL.format(first=first, count=len(others) + 1, remark=remark)
        book.remarks.append(said if others else f"{first}: {remark}")
    home = next((file for file in pages if str(file.with_suffix("")).lower() == "index"), None)
    # A site with sections keeps its folders as the menu.
    is_flat = all(len(file.parts) <= 1 + (file.stem == "index") for file in pages)
    if home and is_flat and not book.order:
        book.order = [
            pages[one] for one in dict.fromkeys([home, *site.links[home]]) if one in pages
        ]


def _html_of(file: SourceFile) -> str:
    return text_and_encoding(file.on_disk, declared=True)[0]


def _lead_to_files(page: Tag, path: PurePosixPath, site: _Site) -> Iterator[str]:
    for tag in page.find_all(("a", "img")):
        name = "href" if tag.name == "a" else "src"
        address = value(tag, name)
        if address[:1] in "#" or not (target := site.file_at(address, str(path))):
            continue
        fragment = unquote(parts_of(address).fragment)
        if target == path:
            tag[name] = f"#{fragment}" if fragment else ""
        elif site.folder.only and target.suffix.lower() in WEB:
            del tag[name]
            yield _UNLINKED
        else:
            relative = address_of(target, path)
            tag[name] = f"{relative}#{fragment}" if fragment else relative
