"""What an author's folder holds: its pages, the files that they need, and what stays behind."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress_macros.authoring.importing import jekyll
from rulepress_macros.authoring.importing.dialects import plain_markdown
from rulepress_macros.pages.privacy import in_private_folder, private_mark
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.inline import PICTURES
from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES, Source
from rulepress_macros.pages.stat_blocks.inheritance import on_page
from rulepress_macros.pages.stat_blocks.layout import lay_out
from rulepress_macros.pages.targets import PAGE_ENDINGS, Targets

MOST_PAGES, MOST_FILES = 5_000, 100_000
_MACHINERY = {"_includes", "_layouts", "_sass", "_site", "_drafts", "node_modules", "__MACOSX"}
_PROGRAMS = {".htm", ".html", ".js", ".mjs", ".xhtml"}
_UNREAD = {".adoc", ".canvas", ".doc", ".docx", ".html", ".mdx", ".odt", ".org", ".rst"}


@dataclass(frozen=True)
class Note:
    path: PurePosixPath
    text: str
    source: Source
    is_draft: bool

    def setting(self, *names: str) -> Any:
        """The first of these in the front matter, in any letter case and with any separator."""
        settings = self.source.front_matter.settings.items()
        spelled = {re.sub(r"[\W_]", "", str(name)).lower(): value for name, value in settings}
        return next((spelled[name] for name in names if spelled.get(name) is not None), None)

    @cached_property
    def title(self) -> str:
        heading = re.match(r"\s*# +([^\n{]+)", self.source.public_text)
        title = self.setting("title") or (heading and words_of(heading[1]).strip("#*_ "))
        return str(title or name_as_title(self.path.stem))

    @property
    def is_blank(self) -> bool:
        return not re.sub(r"\A\s*# .*", "", self.source.public_text).strip()


def name_as_title(name: str) -> str:
    words = name.replace("_", " ").strip()
    words = words if " " in name else words.replace("-", " ")
    return words.capitalize() if words.islower() else words


@dataclass
class Notes:
    folder: Path
    progress: Callable[[str], None]
    pages: list[Note] = field(default_factory=list)
    pictures: list[PurePosixPath] = field(default_factory=list)
    attachments: list[PurePosixPath] = field(default_factory=list)
    unused: list[PurePosixPath] = field(default_factory=list)
    renamed: list[tuple[PurePosixPath, PurePosixPath]] = field(default_factory=list)
    left_out: list[tuple[PurePosixPath, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.jekyll = self._settings("_config.yml")
        is_vault = (self.folder / ".obsidian").is_dir()
        self.breaks_lines = is_vault and not self._settings(".obsidian/app.json").get(
            "strictLineBreaks"
        )
        paths = self._paths()
        pages = [path for path in paths if path.suffix.lower() in PAGE_ENDINGS]
        if len(pages) > MOST_PAGES:
            raise RulepressError(
                f"{self.folder} is over the limit of {MOST_PAGES:,} pages. Name a folder within it."
            )
        for path in pages:
            self.progress(f"Opening {path}")
            self._read(path)
        if not self.pages:
            reasons = "".join(f"\n{path}: {reason}" for path, reason in self.left_out[:10])
            raise RulepressError(
                f"{self.folder} holds no Markdown pages (.md) that can be read.{reasons}"
            )
        self._sort_others(sorted(set(paths) - set(pages)))

    def _read(self, path: PurePosixPath) -> None:
        try:
            text = read_text(self.folder / path, MOST_PAGE_BYTES)
        except RulepressError as error:
            self.left_out.append((path, str(error)))
            return
        if path.stem.endswith(".excalidraw"):
            self.left_out.append((path, "Export this drawing as a picture."))
        else:
            source = Source.read(text)
            speaks_for_itself = source.front_matter.settings.get("published") is True
            by_default = not speaks_for_itself and jekyll.is_unpublished(self.jekyll, path)
            is_marked = private_mark(text) or in_private_folder(str(path), self._text_of)
            self.pages.append(Note(path, text, source, bool(is_marked) or by_default))

    def _text_of(self, name: str) -> str:
        path = self.folder / name
        return path.read_text("utf-8-sig", "replace") if path.is_file() else ""

    def _sort_others(self, paths: list[PurePosixPath]) -> None:
        """A file comes along if a page uses it. Each build decides whether it is published."""
        urls = {str(path): str(path) for path in paths}
        targets = Targets(urls, str(self.jekyll.get("baseurl") or ""))
        used = {
            file
            for page in self.pages
            for file in targets.linked_in(self._links_of(page), str(page.path))
        }
        for path in paths:
            suffix = path.suffix.lower()
            if str(path) in used and suffix not in _PROGRAMS:
                (self.pictures if suffix in PICTURES else self.attachments).append(path)
            elif suffix in _UNREAD:
                self.left_out.append((path, "Only Markdown is read."))
            else:
                self.unused.append(path)

    def _links_of(self, page: Note) -> str:
        body = page.text[page.source.front_matter.length :]
        creatures = on_page(body, page.source.front_matter.typed, page.title)
        stat_blocks = (lay_out(creature).markdown for creature in creatures)
        return "\n".join([without_code(plain_markdown(body, page.title, "")), *stat_blocks])

    def _paths(self) -> list[PurePosixPath]:
        templates = str(self._settings(".obsidian/templates.json").get("folder")).strip("/")
        is_jekyll = (self.folder / "_config.yml").is_file()
        paths: list[PurePosixPath] = []

        def is_part(path: PurePosixPath) -> bool:
            if path.name.startswith(".") or path.name in _MACHINERY or str(path) == templates:
                return False
            is_folder = (self.folder / path).is_dir()
            return not (is_jekyll and jekyll.leaves_out(self.jekyll, path, is_folder=is_folder))

        def wanted(path: Path) -> bool:
            relative = PurePosixPath(path.relative_to(self.folder).as_posix())
            if not is_part(relative):
                return False
            if path.is_symlink():
                real = PurePosixPath(
                    Path(os.path.relpath(os.path.realpath(path), inside)).as_posix()
                )
                if path.is_dir() or not all(map(is_part, (real, *real.parents[:-1]))):
                    self.left_out.append((relative, "It is a link to somewhere else."))
                    return False
            return True

        def fail(error: OSError) -> None:
            raise error

        inside = self.folder.resolve()
        for parent, folders, names in os.walk(self.folder, onerror=fail):
            folders[:] = [name for name in folders if wanted(Path(parent, name))]
            files = [Path(parent, name) for name in names if wanted(Path(parent, name))]
            paths += [
                PurePosixPath(file.relative_to(self.folder).as_posix())
                for file in files
                if file.is_file()
            ]
            if len(paths) > MOST_FILES:
                raise RulepressError(
                    f"{self.folder} is over the limit of {MOST_FILES:,} files. "
                    "Name a folder within it."
                )
        return sorted(paths)

    def _settings(self, name: str) -> dict[str, Any]:
        """Another program's settings may say what is private, so none is passed over."""
        path = self.folder / name
        try:
            read = json.loads if name.endswith(".json") else yaml.safe_load
            settings = read(read_text(path).strip() or "{}") if path.is_file() else {}
        except (ValueError, yaml.YAMLError) as error:
            raise RulepressError(
                f"{path} cannot be read, and may say what is private. Correct it or remove it.\n"
                f"{error}"
            ) from None
        return settings if isinstance(settings, dict) else {}
