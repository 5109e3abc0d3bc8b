"""Whether a page's words may be put on another page."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from rulepress_macros.pages.privacy import in_private_folder, private_mark
from rulepress_macros.sources.decoding import decoded
from rulepress_macros.sources.source import Gathered


def is_private(book: Gathered, path: PurePosixPath) -> bool:
    is_marked = book.origins.get(path, path) in book.private
    return (
        is_marked
        or bool(private_mark(book.pages.get(path, "")))
        or in_private_folder(str(path), settings_in(book.folder.root))
    )


def settings_in(folder: Path) -> Callable[[str], str]:
    def text_of(name: str) -> str:
        file = folder / name
        return decoded(file.read_bytes())[0] if file.is_file() else ""

    return text_of
