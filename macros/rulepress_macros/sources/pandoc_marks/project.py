"""What a Quarto or bookdown project's settings say: its order, and what it does not publish."""

import re
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any

from rulepress_macros.pages.privacy import mark_among
from rulepress_macros.sources.choosing import MARKDOWN
from rulepress_macros.sources.editing.including import within
from rulepress_macros.sources.source import Folder, Part, files_in

_NAMES = ("_quarto.yml", "_quarto.yaml", "_bookdown.yml")
_SHARED = ("_metadata.yml", "_metadata.yaml", "_output.yml")
_LISTS = ("chapters", "contents", "menu", "left", "right", "auto")


class Project:
    def __init__(self, folder: Folder, file: PurePosixPath) -> None:
        self._folder, self.file, self.root = folder, file, file.parent
        self.settings = folder.settings_of(file)
        self.output = within(self.root, str(self.setting("project.output-dir") or "_site"))
        """Where Quarto writes the site."""
        self.absent: set[PurePosixPath] = set()
        """The pages that its order names and the folder lacks."""

    @classmethod
    def around(cls, folder: Folder, path: PurePosixPath) -> "Project | None":
        file = cls.file_for(folder, path)
        return cls(folder, file) if file else None

    @staticmethod
    def file_for(folder: Folder, path: PurePosixPath) -> PurePosixPath | None:
        files = (parent / name for parent in path.parents for name in _NAMES)
        return next((file for file in files if file in folder), None)

    def text_for(self, page: PurePosixPath) -> str:
        """Of the settings that may name its style sheets."""
        return "\n".join(
            [str([*map(self.setting, ("format", "css", "theme"))]), *self._shared(page)]
        )

    def setting(self, name: str) -> Any:
        return value_at(self.settings, name)

    def order(self, titles: dict[PurePosixPath, str]) -> list[PurePosixPath | Part]:
        """Of files. `titles` has every file that gave a page."""
        book = self.setting("book.chapters") or self.setting("rmd_files.html")
        name = self.setting("language.section-title-appendices") or "Appendices"
        appendices = {"part": name, "chapters": self.setting("book.appendices")}
        site = [self.setting("website.sidebar"), self.setting("website.navbar")]
        return [*self._items([book or self.setting("rmd_files"), appendices, site], titles)]

    def _items(
        self, typed: Any, titles: dict[PurePosixPath, str]
    ) -> Iterator[PurePosixPath | Part]:
        if isinstance(typed, str):
            yield from self._matching(typed, titles)
        elif isinstance(typed, list):
            for one in typed:
                yield from self._items(one, titles)
        elif isinstance(typed, dict):
            name = str(next(filter(None, map(typed.get, ("part", "section", "text"))), ""))
            head = within(self.root, name)
            own = [head] if head in titles else []
            inner = [*self._items([typed.get(key) for key in _LISTS], titles)]
            items = [*own, *self._items(typed.get("href") or typed.get("file"), titles), *inner]
            yield from [Part(titles.get(head, name), items)] if name and inner else items

    def _matching(self, pattern: str, files: Collection[PurePosixPath]) -> list[PurePosixPath]:
        """A file, a folder, or a pattern with stars."""
        path = within(self.root, pattern)
        if path in files:
            return [path]
        if path.suffix.lower() in MARKDOWN and not (path in self._folder or {*"*?:"} & {*pattern}):
            self.absent.add(path)
        patterns = {str(path), str(path).replace("**/", ""), f"{path}/*"}
        return [file for file in files if any(fnmatchcase(str(file), one) for one in patterns)]

    def drafts(self, files: list[PurePosixPath]) -> set[PurePosixPath]:
        """Those whose words are private, even in another page."""
        hidden = self._named(self.setting("website.drafts"), files)
        hidden |= {*filter(self._is_in_drafts, files)}
        pages = [file for file in files if file.name[0] != "_"]
        for path in self._folder.paths:
            if path.parent == self.root and re.fullmatch(r"_quarto-.+\.ya?ml", path.name):
                profile = Project(self._folder, path)  # it may be the referee's edition
                hidden |= profile.listed(pages) - self.listed(pages)
        return hidden

    def unrendered(self, files: list[PurePosixPath]) -> set[PurePosixPath]:
        """Those that are no pages of the site, though a page may include them."""
        listed = self.listed(files)
        hidden = {file for file in files if file.stem.lower() == "readme" and files[1:]} - listed
        if listed and not self.setting("website"):  # a book is its chapters and no more
            hidden |= {*files} - listed - self._named("index.*", files)
        if isinstance(targets := self.setting("project.render"), list):
            barred = [one[1:] for one in map(str, targets) if one.startswith("!")]
            wanted = self._named(targets, files) if len(barred) < len(targets) else {*files}
            hidden |= ({*files} - wanted) | self._named(barred, files)
        return hidden

    def listed(self, files: list[PurePosixPath]) -> set[PurePosixPath]:
        return {*files_in(self.order(dict.fromkeys(files, "")))}

    def _named(self, typed: Any, files: list[PurePosixPath]) -> set[PurePosixPath]:
        return {*files_in([*self._items(typed, dict.fromkeys(files, ""))])}

    def _is_in_drafts(self, file: PurePosixPath) -> bool:
        return any(map(mark_among, self._shared(file)))

    def _shared(self, file: PurePosixPath) -> Iterator[str]:
        files = (one / name for one in file.parents for name in _SHARED)
        return (self._folder.text_of(one) for one in files if one in self._folder)


def value_at(settings: Any, name: str) -> Any:
    """`name` has a dot between a setting and one within it."""
    for key in name.split("."):
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings
