"""Reads each of a folder's files as its kind."""

from collections.abc import Callable

from rulepress.errors import RulepressError
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.registry import ADAPTERS, READERS
from rulepress_macros.sources.source import Converted, Folder, Gathered, SourceFile


def gathered(folder: Folder, progress: Callable[[str], None]) -> Gathered:
    book = Gathered(folder)
    for path in folder.paths:
        progress(f"Opening {path}")
        file = SourceFile(folder, path)
        try:
            if converted := next(filter(None, (read(file) for read in READERS)), None):
                _take(book, file, converted)
        except RulepressError as error:
            book.left_out.append((path, str(error)))
    for adapt in ADAPTERS:
        adapt(book)
    return book


def _take(book: Gathered, file: SourceFile, converted: Converted) -> None:
    path = file.path
    page = path if file.ending in PAGE_ENDINGS else path.with_suffix(".md")
    book.pages[page], book.origins[page] = converted.markdown, path
    book.files |= {path.parent / name: content for name, content in converted.files.items()}
    book.remarks += (f"{path}: {remark}" for remark in converted.remarks)
    if converted.original:
        book.originals[path] = converted.original
