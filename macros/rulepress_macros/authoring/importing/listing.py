"""The files that may be part of a book, whether a folder, an archive or one file was named."""

import json
import os
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from html import unescape
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

import yaml

from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress_macros.authoring.importing import jekyll
from rulepress_macros.authoring.importing.archives import unpack
from rulepress_macros.sources.archive import MOST_FILES
from rulepress_macros.sources.choosing import MARKDOWN, PACKED, refusal
from rulepress_macros.sources.decoding import text_in
from rulepress_macros.sources.pandoc_marks.project import Project
from rulepress_macros.sources.source import Folder

_MACHINERY = {"_includes", "_layouts", "_sass", "_site", "_drafts", "node_modules", "__MACOSX"}


@contextmanager
def listed(source: Path, book: Path) -> Iterator["Listing"]:
    if source.is_dir() and book.resolve().is_relative_to(source.resolve()):
        raise RulepressError(
            f"{book} is inside {source}, which an import never changes. "
            f"Choose a folder outside it, such as {source.resolve().parent / book.name}."
        )
    if source.is_file() and source.suffix.lower() == ".zip":
        with TemporaryDirectory() as place:
            root, left_out = unpack(source, Path(place))
            listing = Listing(source, root, book)
            listing.left_out += left_out
            yield listing
    elif source.is_dir():
        yield Listing(source, source, book)
    elif reason := refusal(source.suffix.lower()):
        raise RulepressError(f"{source}: {reason}")
    else:
        yield Listing(source, source.parent, book, PurePosixPath(source.name))


class Listing:
    def __init__(
        self, source: Path, root: Path, book: Path, only: PurePosixPath | None = None
    ) -> None:
        self.source, self._root, self._book = source, root, book.resolve()
        self.is_unpacked = not only and root != source
        """Its files last only as long as `listed` is open."""
        self.left_out: list[tuple[PurePosixPath, str]] = []
        self.passed_over: list[PurePosixPath] = []
        """Files and folders that another program's settings or customs exclude."""
        # A site's settings are not those of one file that happens to lie in its folder.
        self.jekyll = {} if only else self._settings("_config.yml")
        self._is_jekyll = not only and (root / "_config.yml").is_file()
        is_quarto = not only and (root / "_quarto.yml").is_file()
        self._quarto = is_quarto and Project(Folder(root, []), PurePosixPath("_quarto.yml"))
        self._templates = str(self._settings(".obsidian/templates.json").get("folder")).strip("/")
        self.breaks_lines = (
            (root / ".obsidian").is_dir()
            and not self._settings(".obsidian/app.json").get("strictLineBreaks")
            and (not only or only.suffix.lower() in MARKDOWN)
        )
        paths = self._named_by(only) if only else self._paths(lambda _: True)
        self.folder = Folder(root, paths, only, self.is_unpacked)

    def _named_by(self, file: PurePosixPath) -> list[PurePosixPath]:
        """It may lie among all that its author owns, so only what it names is looked at."""
        found, words = {file}, ""
        unread = set() if file.suffix.lower() in PACKED else {file}

        def is_named(path: Path) -> bool:
            if path.is_dir():  # Obsidian names a picture without its folder
                return os.access(path, os.R_OK) and (
                    f"{_plain(path.name)}/" in words or (self.breaks_lines and "![[" in words)
                )
            return _plain(path.name) in words

        while unread:
            for path in unread:
                with suppress(RulepressError):  # whoever reads it will say why
                    words += _plain(unescape(unquote(text_in(self._root / path))))
            self.left_out.clear()
            new = set(self._paths(is_named)) - found
            found |= new
            unread = {path for path in new if path.suffix.lower() in (*MARKDOWN, ".css")}
        return sorted(found)

    def _paths(self, is_sought: Callable[[Path], bool]) -> list[PurePosixPath]:
        paths: list[PurePosixPath] = []

        def relative(path: Path) -> PurePosixPath:
            return PurePosixPath(path.relative_to(self._root).as_posix())

        def wanted(path: Path) -> bool:
            if not is_sought(path):
                return False
            if not self._is_part(relative(path)):
                self.passed_over += [] if path.name.startswith(".") else [relative(path)]
                return False
            if path.is_symlink() and path != self.source:
                real = PurePosixPath(
                    Path(os.path.relpath(os.path.realpath(path), inside)).as_posix()
                )
                if path.is_dir() or not all(map(self._is_part, (real, *real.parents[:-1]))):
                    self.left_out.append((relative(path), "It is a link to somewhere else."))
                    return False
            return True

        def fail(error: OSError) -> None:
            raise error

        inside = self._root.resolve()
        for parent, folders, names in os.walk(self._root, onerror=fail):
            below = (Path(parent, name) for name in sorted(folders))
            folders[:] = [one.name for one in below if wanted(one) and one.resolve() != self._book]
            files = (Path(parent, name) for name in sorted(names))
            paths += [relative(file) for file in files if wanted(file) and file.is_file()]
            if len(paths) > MOST_FILES:
                raise RulepressError(
                    f"{self.source} is over the limit of {MOST_FILES:,} files. "
                    "Name a folder within it."
                )
        return sorted(paths)

    def _is_part(self, path: PurePosixPath) -> bool:
        if self._quarto and (path.name == "_includes" or path == self._quarto.output):
            return path != self._quarto.output
        # Word keeps a ~$ file beside a document that is open.
        if path.name.startswith((".", "~$")) or path.name in _MACHINERY:
            return False
        return str(path) != self._templates and not (
            self._is_jekyll
            and jekyll.leaves_out(self.jekyll, path, is_folder=(self._root / path).is_dir())
        )

    def _settings(self, name: str) -> dict[str, Any]:
        """Another program's settings may say what is private, so none is passed over."""
        path = self._root / name
        try:
            read = json.loads if name.endswith(".json") else yaml.safe_load
            settings = read(read_text(path).strip() or "{}") if path.is_file() else {}
        except (ValueError, yaml.YAMLError) as error:
            raise RulepressError(
                f"{path} cannot be read, and may say what is private. Correct it or remove it.\n"
                f"{error}"
            ) from None
        return settings if isinstance(settings, dict) else {}


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace("\\", "").replace(" ", "-")
