"""What an author's folder holds: its pages, the files that they need, and what stays behind."""

import json
import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

import yaml
from mkdocs.utils import markdown_extensions

from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress_macros.pages.reading.inline import PICTURES
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES, Source

MOST_PAGES, MOST_FILES = 5_000, 100_000
_MACHINERY = {"_includes", "_layouts", "_sass", "_site", "_drafts", "node_modules", "__MACOSX"}
_PROGRAMS = {".htm", ".html", ".js", ".mjs", ".xhtml"}
_UNREAD = {".adoc", ".canvas", ".doc", ".docx", ".html", ".mdx", ".odt", ".org", ".rst"}


@dataclass(frozen=True)
class Note:
    path: PurePosixPath
    text: str
    source: Source

    def setting(self, *names: str) -> Any:
        """The first of these in the front matter, in any letter case and with any separator."""
        settings = self.source.settings.items()
        spelled = {re.sub(r"[\W_]", "", str(name)).lower(): value for name, value in settings}
        return next((spelled[name] for name in names if spelled.get(name) is not None), None)

    @property
    def title(self) -> str:
        heading = re.match(r"\s*# +([^\n{<]+)", self.source.text)
        title = self.setting("title") or (heading and heading[1].strip("#*_ "))
        return str(title or name_as_title(self.path.stem))

    @property
    def is_draft(self) -> bool:
        return self.setting("published", "publish") is False or self.setting("draft") is True

    @property
    def is_blank(self) -> bool:
        return not re.sub(r"\A\s*# .*", "", self.source.text).strip()


def name_as_title(name: str) -> str:
    words = name.replace("_", " ").strip()
    words = words if " " in name else words.replace("-", " ")
    return words.capitalize() if words.islower() else words


@dataclass
class Notes:
    folder: Path
    pages: list[Note] = field(default_factory=list)
    pictures: list[PurePosixPath] = field(default_factory=list)
    attachments: list[PurePosixPath] = field(default_factory=list)
    renamed: list[tuple[PurePosixPath, PurePosixPath]] = field(default_factory=list)
    left_out: list[tuple[PurePosixPath, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.jekyll = self._settings("_config.yml")
        is_vault = (self.folder / ".obsidian").is_dir()
        self.breaks_lines = is_vault and not self._settings(".obsidian/app.json").get(
            "strictLineBreaks"
        )
        paths = self._paths()
        pages = [path for path in paths if path.suffix.lower() in markdown_extensions]
        if len(pages) > MOST_PAGES:
            raise RulepressError(
                f"{self.folder} is over the limit of {MOST_PAGES:,} pages. Name a folder within it."
            )
        for path in pages:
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
            self.pages.append(Note(path, text, Source.read(text)))

    def _sort_others(self, paths: list[PurePosixPath]) -> None:
        """Every picture comes along, and any other file that a page links to."""
        text = _folded(unquote("\n".join(page.source.text for page in self.pages)))
        for path in paths:
            suffix, name = path.suffix.lower(), _folded(path.name)
            linked = rf"""[(\[/"'<]{re.escape(name)}[)\]|#?"'>\s]|\]: *{re.escape(name)}"""
            if suffix in PICTURES:
                self.pictures.append(path)
            elif suffix and suffix not in _PROGRAMS and name in text and re.search(linked, text):
                self.attachments.append(path)
            elif suffix in _UNREAD:
                self.left_out.append((path, "Only Markdown is read."))

    def _paths(self) -> list[PurePosixPath]:
        templates = self._settings(".obsidian/templates.json").get("folder")
        excluded = self.jekyll.get("exclude")
        unwanted = [*(excluded if isinstance(excluded, list) else []), templates or ""]
        patterns = [str(one).strip("/") for one in unwanted]
        paths: list[PurePosixPath] = []

        def wanted(path: Path) -> bool:
            relative = PurePosixPath(path.relative_to(self.folder).as_posix())
            if path.name.startswith(".") or path.name in _MACHINERY:
                return False
            if path.is_symlink() and (path.is_dir() or not path.resolve().is_relative_to(inside)):
                self.left_out.append((relative, "It is a link to somewhere else."))
                return False
            return not any(fnmatch(str(relative), pattern) for pattern in patterns)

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
        """Another program's settings are hints, so a file that cannot be read gives none."""
        with suppress(RulepressError, ValueError, yaml.YAMLError):
            read = json.loads if name.endswith(".json") else yaml.safe_load
            settings = read(read_text(self.folder / name))
            return settings if isinstance(settings, dict) else {}
        return {}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
