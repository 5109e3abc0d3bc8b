"""The order and the titles that Nextra, Docusaurus and Starlight keep in a site's folders."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.titles import name_as_title, title_of
from rulepress_macros.sources.editing.writing import with_setting
from rulepress_macros.sources.jsx.literals import brace_end, value_of
from rulepress_macros.sources.pandoc_marks.project import value_at
from rulepress_macros.sources.source import Folder, Gathered, Part, SourceFile

_META = [f"_meta.{ending}" for ending in ("json", "js", "jsx", "ts", "tsx")]
_CATEGORY = [f"_category_.{ending}" for ending in ("json", "yml", "yaml")]
_PLACES = ("position", "sidebar_position", "sidebar.order", "nav_order", "order", "weight")


class Settings:
    """What a site's folders say of their pages. Paths are those of the source."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._object = cache(self._read_object)

    def states_a_menu(self, files: list[PurePosixPath]) -> bool:
        """Other programs keep a _meta.json too, which names no page."""
        paths = self._folder.paths
        folders = {path.parent for path in paths if path.name in _META}
        named = {folder / name for folder in folders for name in self.meta(folder)}
        is_nextra = any(file.with_suffix("") in named for file in files)
        return is_nextra or any(path.name in _CATEGORY for path in paths)

    def hides(self, file: PurePosixPath) -> bool:
        settings = [*map(self.category, file.parents)]
        with suppress(RulepressError):  # its reader says why it cannot be read
            settings.append(FrontMatter.read(SourceFile(self._folder, file).text).settings)
        entries = [self.entry(one) for one in (file.with_suffix(""), *file.parents[:-1])]
        return any(
            value_at(one, "display") not in (None, "normal", "children") or value_at(one, "hidden")
            for one in entries
        ) or any(
            value_at(one, key) is True for one in settings for key in ("unlisted", "sidebar.hidden")
        )

    def meta(self, folder: PurePosixPath) -> dict[str, Any]:
        file = self._file(folder, _META)
        return self._object(file) if file else {}

    def entry(self, path: PurePosixPath) -> Any:
        meta = self.meta(path.parent)
        return meta.get(path.name, meta.get("*"))

    def category(self, folder: PurePosixPath) -> dict[str, Any]:
        file = self._file(folder, _CATEGORY)
        if file and file.suffix == ".json":
            return self._object(file)
        return self._folder.settings_of(file) if file else {}

    def _file(self, folder: PurePosixPath, names: list[str]) -> PurePosixPath | None:
        return next((folder / name for name in names if folder / name in self._folder), None)

    def _read_object(self, file: PurePosixPath) -> dict[str, Any]:
        text = self._folder.text_of(file)
        if file.suffix == ".json" and not re.match(r"[^\[]*\{", text):  # it can hide nothing
            return {}
        start = re.search(r"(?:\A|\bdefault|=)\s*(?=\{)", text)
        end = start and brace_end(text, start.end())
        if not (start and end):
            raise RulepressError(
                f"{file} cannot be read, and may say what is hidden. Make it one object, "
                'such as {"combat": "Combat"}.'
            )
        return dict(value_of(text[start.end() : end]))


class Menu:
    def __init__(self, book: Gathered, root: PurePosixPath) -> None:
        """`root` is the source's folder whose pages are now at the top of the book."""
        self._book, self._root, self._site = book, root, Settings(book.folder)

    def items(
        self, folder: PurePosixPath, pages: list[PurePosixPath]
    ) -> list[PurePosixPath | Part]:
        meta, groups = self._site.meta(self._root / folder), dict[str, list[PurePosixPath]]()
        for page in pages:
            groups.setdefault(page.with_suffix("").parts[len(folder.parts)], []).append(page)
        listed = {name: at for at, name in enumerate(meta)}

        def rank(name: str) -> tuple[int, bool, float, list[str | int]]:
            settings = self._settings(folder / name, groups[name])
            given = (str(value_at(settings, key)) for key in _PLACES)
            place = next((one for one in given if re.fullmatch(r"-?\d+(\.\d+)?", one)), "inf")
            parts = re.split(r"([0-9]+)", name.casefold())
            spelled = [int(part) if at % 2 else part for at, part in enumerate(parts)]
            is_head = name.lower() in ("index", "readme")
            return (
                listed.get(name, -1 if is_head else len(listed)),
                not is_head,
                float(place),
                spelled,
            )

        found: list[PurePosixPath | Part] = []
        for name in sorted(groups, key=rank):
            found += self._entry(folder / name, groups[name])
        return found

    def _entry(
        self, path: PurePosixPath, pages: list[PurePosixPath]
    ) -> Iterator[PurePosixPath | Part]:
        book, meta = self._book, self._site.entry(self._root / path)
        title = meta if isinstance(meta, str) else value_at(meta, "title")
        settings = self._settings(path, pages)
        own = [page for page in pages if page.parent == path.parent]
        if inner := [page for page in pages if page not in own]:
            name = name_as_title(re.sub(r"^\d+[-_. ]+(?=\D)", "", path.name))
            yield Part(
                str(title or settings.get("label") or name), [*own, *self.items(path, inner)]
            )
            return
        for page in own:
            if isinstance(title, str) and title != title_of(book.pages[page], page):
                book.pages[page] = with_setting(book.pages[page], "title", title)
            yield page

    def _settings(self, path: PurePosixPath, pages: list[PurePosixPath]) -> dict[str, Any]:
        """A folder's, or a page's front matter."""
        if pages[0].parent == path.parent and len(pages) == 1:
            return FrontMatter.read(self._book.pages[pages[0]]).settings
        return self._site.category(self._root / path)
