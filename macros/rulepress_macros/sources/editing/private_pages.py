"""Whether a page's words may be put on another page."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from rulepress_macros.pages.privacy import in_private_folder, private_mark
from rulepress_macros.sources.decoding import decoded
from rulepress_macros.sources.source import Folder, Gathered


def is_private(book: Gathered, path: PurePosixPath) -> bool:
    origin = book.origins.get(path, path)
    return origin in book.private or is_private_file(book.folder, origin, book.pages.get(path, ""))


def is_private_file(folder: Folder, path: PurePosixPath, text: str) -> bool:
    return (
        path in folder.withheld
        or bool(private_mark(text))
        or in_private_folder(str(path), settings_in(folder.root))
    )


def settings_in(folder: Path) -> Callable[[str], str]:
    def text_of(name: str) -> str:
        file = folder / name
        return decoded(file.read_bytes())[0] if file.is_file() else ""

    return text_of
