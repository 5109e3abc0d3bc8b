"""Finds the file that a link means, however GitHub, Jekyll or Obsidian would have it spelled."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from mkdocs.structure.files import File, Files, InclusionLevel

from rulepress.errors import nearest
from rulepress_macros.pages.reading.source import Source

_EXCLUDED = InclusionLevel.EXCLUDED
_OTHER_NAMES = ("aliases", "alias", "permalink", "redirect_from", "title")


def _key(path: str) -> str:
    """Without letter case, a page's ending, or the difference of a space and a hyphen."""
    path = unicodedata.normalize("NFC", posixpath.normpath(f"/{path}")).casefold()
    return re.sub(r"\.(md|markdown|html?)$", "", path.strip("/")).replace(" ", "-")


class Targets:
    def __init__(self, files: Files, site_path: str) -> None:
        self._files = {file.src_uri: file for file in files if file.inclusion is not _EXCLUDED}
        self._roots = ("", _key(site_path), "docs")
        self._by_path: dict[str, File] = {}
        self._by_name: dict[str, list[File]] = defaultdict(list)
        for file in self._files.values():
            key = _key(file.src_uri)
            self._by_path.setdefault(key, file)
            self._by_name[posixpath.basename(key)].append(file)
        for file in self._files.values():
            if file.is_documentation_page():
                self._by_path.setdefault(_key(unquote(file.url)), file)
                self._by_path.setdefault(_key(file.dest_uri), file)
                if file.name == "index":
                    self._by_path.setdefault(_key(posixpath.dirname(file.src_uri)), file)

    def find(self, path: str, page: File, *, wiki: bool) -> File | None:
        for candidate in self._candidates(path, page, wiki=wiki):
            if file := self._files.get(candidate) or self._by_path.get(_key(candidate)):
                return file
        key = _key(path)
        if path.startswith("/") and not wiki:
            return self._by_other_name.get(key)
        # Obsidian leaves out as much of a path as it can.
        named = self._by_name.get(posixpath.basename(key), [])
        ending = [file for file in named if f"/{_key(file.src_uri)}".endswith(f"/{key}")]
        if len(ending) == 1 or (ending and wiki):
            return min(ending, key=lambda file: _distance(file, page))
        if not wiki:
            return None
        # The path may begin above the folder that became the book.
        within = (self._by_path.get(key[slash.end() :]) for slash in re.finditer("/", key))
        return self._by_other_name.get(key) or next(filter(None, within), None)

    def nearest(self, path: str) -> str | None:
        name = nearest(posixpath.basename(_key(path)), self._by_name, cutoff=0.85)
        return self._by_name[name][0].src_uri if name else None

    def _candidates(self, path: str, page: File, *, wiki: bool) -> Iterator[str]:
        if path.startswith("/"):
            for root in self._roots:
                if _key(path) == root or _key(path).startswith(f"{root}/"):
                    yield _key(path).removeprefix(root)
            yield path.lstrip("/")
            return
        for base in (page.src_uri, *([] if wiki else [page.dest_uri])):
            candidate = posixpath.normpath(posixpath.join(posixpath.dirname(base), path))
            if not candidate.startswith(".."):
                yield candidate

    @cached_property
    def _by_other_name(self) -> dict[str, File]:
        found: dict[str, File] = {}
        pages = [one for one in self._files.values() if one.is_documentation_page()]
        settings = [(file, _settings(file)) for file in pages]
        for setting in _OTHER_NAMES:
            for file, values in settings:
                names = values.get(setting) or []
                for name in names if isinstance(names, list) else str(names).split(","):
                    found.setdefault(_key(str(name).strip()), file)
        return found


def _settings(file: File) -> dict[str, object]:
    if not file.abs_src_path:
        return {}
    text = Path(file.abs_src_path).read_text(encoding="utf-8-sig", errors="replace")
    return Source.read(text).settings


def _distance(file: File, page: File) -> tuple[int, int]:
    shared = posixpath.commonpath([file.src_uri, page.src_uri])
    return -len(shared), file.src_uri.count("/")
