"""One file's text within another's page, and the files that are no pages of their own."""

import posixpath
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES
from rulepress_macros.sources.choosing import MARKDOWN
from rulepress_macros.sources.editing.private_pages import is_private_file
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.source import Gathered, SourceFile

DEEPEST, MOST = 10, 2000
_UNDERSCORE = "Its name or its folder’s begins with _, so the source does not publish it."


class Includes:
    def __init__(self, file: SourceFile, remarks: list[str]) -> None:
        self._folder, self._remarks = file.folder, remarks
        self._count = self._size = 0
        self.open = [file.path]
        """The page's file, and those that are being included in it."""

    def text(
        self,
        address: str,
        bases: Iterable[PurePosixPath],
        convert: Callable[[str], str],
        *,
        is_code: bool = False,
    ) -> str:
        """Nothing, with a remark, unless it is Markdown or code that may be published."""
        paths = (within(base, address) for base in bases)
        path = next((one for one in paths if one in self._folder), None)
        if not (path and (is_code or path.suffix.lower() in MARKDOWN)):
            return self._refused(f"{address} is not included: the folder has no such Markdown.")
        if path in self.open:
            return self._refused(f"{address} is not included within itself.")
        text = SourceFile(self._folder, path).text
        if is_private_file(self._folder, path, text):
            return self._refused(f"{address} is private, so it is not included.")
        self._count, self._size = self._count + 1, self._size + len(text)
        if len(self.open) > DEEPEST or self._count > MOST or self._size > MOST_PAGE_BYTES:
            raise RulepressError(
                f"Its includes are over the limit of {DEEPEST} deep, {MOST:,} in all or "
                f"{MOST_PAGE_BYTES // 2**20} MB. Split it."
            )
        self._folder.consulted.add(path)
        self.open.append(path)
        converted = convert(parted(text)[1])
        self.open.pop()
        return converted.strip("\n")

    def _refused(self, remark: str) -> str:
        self._remarks.append(remark)
        return ""


def within(base: PurePosixPath, address: str) -> PurePosixPath:
    return PurePosixPath(posixpath.normpath(base / address.lstrip("/")))


def leave_out(book: Gathered, page: PurePosixPath, reason: str) -> None:
    """A file that another page includes needs no reason."""
    del book.pages[page]
    origin = book.origins.pop(page)
    book.remarks[:] = [one for one in book.remarks if not one.startswith(f"{origin}: ")]
    if origin not in book.folder.consulted:
        book.left_out.append((origin, reason))


def without_partials(book: Gathered, pages: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    """Quarto, Docusaurus and Astro all pass over a name that begins with an underscore."""
    kept = []
    for page in [*pages]:
        origin = book.origins[page]
        if origin != book.folder.only and any(part.startswith("_") for part in origin.parts):
            leave_out(book, page, _UNDERSCORE)
        else:
            kept.append(page)
    return kept
