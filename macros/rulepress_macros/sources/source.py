"""An author's files, and the Markdown that comes of them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar, cast

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.decoding import text_and_encoding, text_in

Learned = TypeVar("Learned")


@dataclass(frozen=True)
class Folder:
    root: Path
    paths: Sequence[PurePosixPath]
    """The files that may be part of the book. No other is read, even as an include,
    but for the settings and pictures of a docsify site that the folder is a part of."""
    only: PurePosixPath | None = None
    """The one file that the author named. The others are there only for it to use."""
    is_unpacked: bool = False
    """It came from an archive, so nothing around it is the author's."""
    consulted: set[PurePosixPath] = field(default_factory=set, compare=False)
    """Those that were read as includes or settings."""
    withheld: set[PurePosixPath] = field(default_factory=set, compare=False)
    """Those that a site's settings keep from its readers. Known before any page is read."""

    def text_of(self, path: PurePosixPath) -> str:
        text = text_in(self.root / path)
        self.consulted.add(path)
        return text

    def settings_of(self, path: PurePosixPath) -> dict[str, Any]:
        """Of a YAML file."""
        if path not in self._settings:
            text = re.sub(r"(?m)^(?:---|\.\.\.) *$|(?<=: )!\w+ ", "", self.text_of(path))
            read = FrontMatter.read(f"---\n{text}\n---\n")
            if read.broken_line or not read.length:
                raise RulepressError(
                    f"{path} cannot be read, and may say what is private. "
                    f"Correct its line {(read.broken_line or 2) - 1}."
                )
            self._settings[path] = read.settings
        return self._settings[path]

    def once(self, learn: Callable[["Folder"], Learned]) -> Learned:
        """For what the readers of all its files share."""
        if learn not in self._learned:
            self._learned[learn] = learn(self)
        return cast(Learned, self._learned[learn])

    def __contains__(self, path: object) -> bool:
        return path in self._paths

    @cached_property
    def endings(self) -> set[str]:
        return {path.suffix.lower() for path in self.paths}

    @cached_property
    def _learned(self) -> dict[object, object]:
        return {}

    @cached_property
    def _paths(self) -> frozenset[PurePosixPath]:
        return frozenset(self.paths)

    @cached_property
    def _settings(self) -> dict[PurePosixPath, dict[str, Any]]:
        return {}


@dataclass(frozen=True)
class SourceFile:
    folder: Folder
    path: PurePosixPath

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()

    @property
    def on_disk(self) -> Path:
        return self.folder.root / self.path

    @property
    def text(self) -> str:
        return self._decoded[0]

    @property
    def encoding(self) -> str:
        return self._decoded[1]

    @cached_property
    def _decoded(self) -> tuple[str, str]:
        return text_and_encoding(self.on_disk)


@dataclass(frozen=True)
class Original:
    """What a reader of the file itself would have seen, found without the conversion."""

    passages: Sequence[str]
    """Its paragraphs, headings and cells."""
    pictures: int = 0


@dataclass(frozen=True)
class Converted:
    markdown: str
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The pictures that the file held, by their paths from its own folder."""
    remarks: Sequence[str] = ()
    """Sentences on what was guessed, or left out on purpose."""
    original: Original | None = None
    """None where the Markdown is the file's own text."""
    parts: Collection[str] = ()
    """The headings, made `loose`, that the source says are over chapters of their own."""
    levels: Sequence[int] = ()
    """The level that the author sees for each of #, ## and so on, if stated. A title's is 0."""


@dataclass(frozen=True)
class Part:
    """A heading of the menu."""

    title: str
    items: Sequence["PurePosixPath | Part"]


def files_in(items: Sequence[PurePosixPath | Part]) -> Iterator[PurePosixPath]:
    for item in items:
        yield from files_in(item.items) if isinstance(item, Part) else [item]


def replaced(
    items: Sequence[PurePosixPath | Part],
    menus: Mapping[PurePosixPath, Sequence[PurePosixPath | Part]],
) -> Iterator[PurePosixPath | Part]:
    """The same order, with each of these files giving way to what it has become."""
    for item in items:
        if isinstance(item, Part):
            yield Part(item.title, [*replaced(item.items, menus)])
        else:
            yield from menus.get(item, [item])


@dataclass
class Gathered:
    """The whole book so far. Paths are from the top of its folder."""

    folder: Folder
    pages: dict[PurePosixPath, str] = field(default_factory=dict)
    origins: dict[PurePosixPath, PurePosixPath] = field(default_factory=dict)
    """The file that each page came from."""
    files: dict[PurePosixPath, bytes | Path] = field(default_factory=dict)
    """Those that the folder does not have at these paths."""
    order: list[PurePosixPath | Part] = field(default_factory=list)
    """As the source states it. Pages that it does not name follow."""
    sort_names: dict[PurePosixPath, str] = field(default_factory=dict)
    """What those pages are sorted by, where it is not their names."""
    outermost: set[PurePosixPath] = field(default_factory=set)
    """Those pages that are at the top of the menu, whatever their folder."""
    originals: dict[PurePosixPath, Original] = field(default_factory=dict)
    """By the file's path."""
    levels: dict[PurePosixPath, Sequence[int]] = field(default_factory=dict)
    """Of each file's headings, as in `Converted`."""
    parts: dict[PurePosixPath, Collection[str]] = field(default_factory=dict)
    """As in `Converted`, by the page's path."""
    private: set[PurePosixPath] = field(default_factory=set)
    """The files whose pages are not to be published."""
    title: str = ""
    """The whole book's, if the source has one."""
    remarks: list[str] = field(default_factory=list)
    left_out: list[tuple[PurePosixPath, str]] = field(default_factory=list)


Reader = Callable[[SourceFile], Converted | None]
"""Gives None for a file of another kind, and raises RulepressError for one that it cannot read."""
Withholder = Callable[[Folder], Iterable[PurePosixPath]]
"""Gives the files that a site's generator would keep back, if the folder is of that kind."""
Adapter = Callable[[Gathered], None]
"""Follows what a site's generator would do with all its pages, if the folder is of that kind."""
