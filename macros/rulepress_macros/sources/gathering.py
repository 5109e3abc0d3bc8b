"""Reads each of a folder's files as its kind."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import quote

from rulepress.errors import RulepressError
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.choosing import MARKDOWN, PACKED, chosen
from rulepress_macros.sources.editing.relinking import follow_links
from rulepress_macros.sources.editing.titles import title_of
from rulepress_macros.sources.marks import unmarked
from rulepress_macros.sources.pandoc.program import PandocMissingError
from rulepress_macros.sources.registry import ADAPTERS, READERS, WITHHOLDERS
from rulepress_macros.sources.source import Converted, Folder, Gathered, SourceFile
from rulepress_macros.sources.splitting import split_pages

MOST_PAGES, LONGEST_LINE = 20_000, 100_000
_TYPED = (*MARKDOWN, ".txt")
_DATA_OR_TAG = re.compile(r";base64,[\w+/=]+|<[^<>]*>")
_TOO_DEEP = "It is nested too deeply to be read. Simplify it."
_TOO_LONG = f"The page is over the limit of {MOST_PAGE_BYTES // 2**20} MB. Split it."


def gathered(folder: Folder, progress: Callable[[str], None], split: str = "auto") -> Gathered:
    book, paths = Gathered(folder), chosen(folder)
    _require_few(len(paths))
    folder.withheld.update(*(find(folder) for find in WITHHOLDERS))
    # Markdown keeps its names, whatever is converted beside it.
    taken = {_plain(path) for path in paths if path.suffix.lower() in PAGE_ENDINGS}
    is_alone = bool(folder.only) or (len(paths) == 1 and not taken)
    taken |= {str(path).casefold() for path in folder.paths}
    for path in paths:
        progress(f"Opening {path}")
        file = SourceFile(folder, path)
        try:
            _require_short_lines(file)
            if converted := next(filter(None, (read(file) for read in READERS)), None):
                page = path.with_name("index.md") if is_alone else _page_for(path, taken)
                _take(book, file, page, converted, taken)
                book.title = title_of(converted.markdown, path) if is_alone else ""
        except PandocMissingError:
            raise
        except RecursionError:
            book.left_out.append((path, _TOO_DEEP))
        except RulepressError as error:
            book.left_out.append((path, str(error)))
    follow_links(book)
    for adapt in ADAPTERS:
        adapt(book)
    split_pages(book, split)
    _require_few(len(book.pages))
    for page in [page for page, text in book.pages.items() if len(text.encode()) > MOST_PAGE_BYTES]:
        del book.pages[page]
        book.left_out.append((book.origins.pop(page, page), _TOO_LONG))
    return book


def _require_few(pages: int) -> None:
    if pages > MOST_PAGES:
        raise RulepressError(
            f"The source is over the limit of {MOST_PAGES:,} pages. Name a part of it."
        )


def _require_short_lines(file: SourceFile) -> None:
    """Some patterns take time by the square of a line's length, though not on data or tags."""
    for number, line in enumerate(file.text.split("\n") if file.ending in _TYPED else (), 1):
        if len(line) > LONGEST_LINE and len(_DATA_OR_TAG.sub("", line)) > LONGEST_LINE:
            raise RulepressError(
                f"Line {number:,} is over the limit of {LONGEST_LINE:,} characters. Break it."
            )


def _plain(path: PurePosixPath) -> str:
    return str(path.with_suffix(".md")).casefold()


def _page_for(path: PurePosixPath, taken: set[str]) -> PurePosixPath:
    return path if path.suffix.lower() in PAGE_ENDINGS else _free(path.with_suffix(".md"), taken)


def _free(path: PurePosixPath, taken: set[str]) -> PurePosixPath:
    free, number = path, 1
    while str(free).casefold() in taken:
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    taken.add(str(free).casefold())
    return free


def _take(
    book: Gathered, file: SourceFile, page: PurePosixPath, converted: Converted, taken: set[str]
) -> None:
    path, text = file.path, unmarked(converted.markdown)
    # Neither conversion nor splitting may lose the mark.
    if path in file.folder.withheld or private_mark(text) or _is_marked(file, text):
        book.private.add(path)
    for name, content in converted.files.items():
        if book.files.get(path.parent / name) == content:
            continue
        place = _free(path.parent / name, taken)
        book.files[place] = content
        if place != path.parent / name:
            new = str(PurePosixPath(name).with_name(place.name))
            for old, spelled in {name: new, quote(name): quote(new)}.items():
                text = spelled.join(re.split(rf"""(?<=[(<"']){re.escape(old)}""", text))
    book.pages[page], book.origins[page], book.levels[path] = text, path, converted.levels
    book.parts[page] = converted.parts
    book.remarks += (f"{path}: {remark}" for remark in converted.remarks)
    if file.ending in _TYPED and not file.encoding.upper().startswith("UTF"):
        book.remarks.append(f"{path}: It was read as {file.encoding}. Check its accented letters.")
    if converted.original:
        book.originals[path] = converted.original


def _is_marked(file: SourceFile, markdown: str) -> bool:
    return file.ending not in PACKED and file.text != markdown and bool(private_mark(file.text))
