"""What an author's source holds: its pages, the files that they need, and what stays behind."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rulepress.errors import RulepressError
from rulepress_macros.authoring.importing import jekyll
from rulepress_macros.authoring.importing.dialects import plain_markdown
from rulepress_macros.authoring.importing.listing import Listing
from rulepress_macros.pages.privacy import in_private_folder, private_mark
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.inline import PICTURES
from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.pages.reading.source import Source
from rulepress_macros.pages.stat_blocks.inheritance import on_page
from rulepress_macros.pages.stat_blocks.layout import lay_out
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.choosing import MARKDOWN, why_unread
from rulepress_macros.sources.editing.private_pages import settings_in
from rulepress_macros.sources.editing.titles import name_as_title
from rulepress_macros.sources.gathering import gathered

_NEVER_ATTACHED = {".htm", ".html", ".js", ".mjs", ".xhtml", *MARKDOWN}


@dataclass(frozen=True)
class Note:
    path: PurePosixPath
    text: str
    source: Source
    is_draft: bool
    origin: PurePosixPath
    """The file that it came from."""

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


class Notes:
    def __init__(self, listing: Listing, progress: Callable[[str], None], split: str) -> None:
        self.listing, self.jekyll = listing, listing.jekyll
        self.book = gathered(listing.folder, progress, split)
        self.pages: list[Note] = []
        self.pictures: list[PurePosixPath] = []
        self.attachments: list[PurePosixPath] = []
        self.unused: list[PurePosixPath] = []
        self.consulted: list[PurePosixPath] = []
        self.renamed: list[tuple[PurePosixPath, PurePosixPath]] = []
        self.left_out = [*listing.left_out, *self.book.left_out]
        self._folder_settings = cache(settings_in(listing.folder.root))
        for path, text in self.book.pages.items():
            self._take(path, text)
        self._sort_others()
        if not self.pages:
            reasons = "".join(f"\n{path}: {reason}" for path, reason in self.left_out[:10])
            if listing.folder.only:
                raise RulepressError(reasons.strip() or f"{listing.source} holds no text.")
            raise RulepressError(
                f"{listing.source} holds no Markdown pages (.md) or documents that can be read."
                f"{reasons}"
            )

    def content_of(self, path: PurePosixPath) -> bytes | Path:
        """Of a picture or an attachment."""
        return self.book.files.get(path, self.listing.folder.root / path)

    def _take(self, path: PurePosixPath, text: str) -> None:
        origin = self.book.origins.get(path, path)
        if origin.stem.endswith(".excalidraw"):
            self.left_out.append((origin, "Export this drawing as a picture."))
            return
        source = Source.read(text)
        speaks_for_itself = source.front_matter.settings.get("published") is True
        is_draft = (
            origin in self.book.private
            or private_mark(text)
            or in_private_folder(str(origin), self._folder_settings)
            or (not speaks_for_itself and jekyll.is_unpublished(self.jekyll, origin))
        )
        self.pages.append(Note(path, text, source, bool(is_draft), origin))

    def _sort_others(self) -> None:
        """A file comes along if a page uses it. Each build decides whether it is published."""
        folder = self.listing.folder
        settled = {page.origin for page in self.pages} | {path for path, _ in self.left_out}
        paths = sorted({*folder.paths, *self.book.files} - settled)
        urls = {str(path): str(path) for path in paths}
        targets = Targets(urls, str(self.jekyll.get("baseurl") or ""))
        used = {
            file
            for page in self.pages
            for file in targets.linked_in(self._links_of(page), str(page.path))
        }
        for path in paths:
            suffix, is_used = path.suffix.lower(), str(path) in used
            if is_used and suffix in PICTURES:
                self.pictures.append(path)
            elif folder.only and path != folder.only and path not in self.book.files:
                if is_used:
                    self.left_out.append((path, "Only its pictures come with one file."))
            elif is_used and suffix not in _NEVER_ATTACHED:
                self.attachments.append(path)
            elif path in folder.consulted and path != folder.only:
                self.consulted.append(path)
            elif reason := why_unread(path, folder):
                self.left_out.append((path, reason))
            else:
                self.unused.append(path)

    def _links_of(self, page: Note) -> str:
        body = page.text[page.source.front_matter.length :]
        creatures = on_page(body, page.source.front_matter.typed, page.title)
        stat_blocks = (lay_out(creature).markdown for creature in creatures)
        return "\n".join([without_code(plain_markdown(body, page.title, "")), *stat_blocks])
