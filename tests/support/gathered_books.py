"""A folder of small files, read as an import reads it."""

from pathlib import PurePosixPath

from rulepress_macros.sources.gathering import gathered
from rulepress_macros.sources.source import Folder, Part


def book_of(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    return gathered(Folder(root, sorted(map(PurePosixPath, files))), lambda _: None)


def pages_of(book):
    return {str(path): text for path, text in book.pages.items()}


def page_of(root, name, text):
    """Its Markdown, and what the author is told."""
    book = book_of(root, {name: text})
    told = [*book.remarks, *(reason for _, reason in book.left_out)]
    return "".join(book.pages.values()), " ".join(told)


def menu_of(items):
    return [{one.title: menu_of(one.items)} if isinstance(one, Part) else str(one) for one in items]
