"""The order and the titles that Nextra, Docusaurus and Starlight keep in a site's folders."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.titles import name_as_title, title_of
from rulepress_macros.sources.editing.writing import with_setting
from rulepress_macros.sources.jsx.literals import brace_end, value_of
from rulepress_macros.sources.pandoc_marks.project import value_at
from rulepress_macros.sources.source import Gathered, Part

_META = [f"_meta.{ending}" for ending in ("json", "js", "jsx", "ts", "tsx")]
_CATEGORY = [f"_category_.{ending}" for ending in ("json", "yml", "yaml")]
_PLACES = ("position", "sidebar_position", "sidebar.order", "nav_order", "order", "weight")


class Menu:
    def __init__(self, book: Gathered, root: PurePosixPath) -> None:
        """`root` is the source's folder whose pages are now at the top of the book."""
        self._book, self._root = book, root

    def is_stated(self) -> bool:
        """Other programs keep a _meta.json too, which names no page."""
        paths = self._book.folder.paths
        folders = {path.parent for path in paths if path.name in _META}
        named = {folder / name for folder in folders for name in self._meta(folder)}
        is_nextra = any(page.with_suffix("") in named for page in self._book.pages)
        return is_nextra or any(path.name in _CATEGORY for path in paths)

    def items(
        self, folder: PurePosixPath, pages: list[PurePosixPath]
    ) -> list[PurePosixPath | Part]:
        meta, groups = self._meta(folder), dict[str, list[PurePosixPath]]()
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
            found += self._entry(folder / name, groups[name], meta.get(name, meta.get("*")))
        return found

    def _entry(
        self, path: PurePosixPath, pages: list[PurePosixPath], meta: Any
    ) -> Iterator[PurePosixPath | Part]:
        book, title = self._book, meta if isinstance(meta, str) else value_at(meta, "title")
        settings = self._settings(path, pages)
        if (
            value_at(meta, "display") not in (None, "normal", "children")
            or value_at(meta, "hidden")
            or any(value_at(settings, key) is True for key in ("unlisted", "sidebar.hidden"))
        ):
            book.private |= {book.origins[page] for page in pages}
            book.remarks.append(f"{self._root / path}: The site hides it, so it is a draft.")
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
        file = self._file(path, _CATEGORY)
        if file and file.suffix == ".json":
            return self._object(file)
        return self._book.folder.settings_of(file) if file else {}

    def _meta(self, folder: PurePosixPath) -> dict[str, Any]:
        file = self._file(folder, _META)
        return self._object(file) if file else {}

    def _file(self, folder: PurePosixPath, names: list[str]) -> PurePosixPath | None:
        files = (self._root / folder / name for name in names)
        return next((file for file in files if file in self._book.folder), None)

    def _object(self, file: PurePosixPath) -> dict[str, Any]:
        text = self._book.folder.text_of(file)
        start = re.search(r"(?:\A|\bdefault|=)\s*(?=\{)", text)
        end = start and brace_end(text, start.end())
        if not (start and end):
            raise RulepressError(
                f"{file} cannot be read, and may say what is hidden. Make it one object, "
                'such as {"combat": "Combat"}.'
            )
        return dict(value_of(text[start.end() : end]))
