"""An update as it is planned. Pages and files are named from the docs folder."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import ImportedPage, Record
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.remove import COPIES
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.level_tables.names import unused


@dataclass
class Page:
    """As it was imported, as the book has it, and as the source gives it. Any may be missing."""

    name: str
    """Once the update is done."""
    place: str = ""
    """Where the book has it now."""
    copy: str | None = None
    imported: ImportedPage | None = None
    imported_name: str = ""
    new: str | None = None
    is_unread: bool = False
    """Its file is in the source, but was left out."""
    # What is decided:
    text: str | None = None
    state: State | None = None
    loses_edits: bool = False
    waits: bool = False
    """For the author to choose between the book's copy and the source's."""

    @property
    def old(self) -> str | None:
        return self.imported.text if self.imported else None


@dataclass
class Update:
    project: Project
    changes: Changes
    choices: Choices
    source: Path
    record: Record
    """Of the last import."""
    as_read: Contents
    contents: Contents
    """The same, under the names that the book gives its pages and files."""
    pages: list[Page]
    states: dict[Path, State] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    has_copies: bool = False

    @cached_property
    def moved(self) -> dict[str, str]:
        """New names by old ones."""
        return {
            old: page.name
            for page in self.pages
            for old in (page.imported_name, page.place)
            if old and old != page.name
        }

    @cached_property
    def copies_folder(self) -> Path:
        return COPIES / unused("update", (path.name for path in COPIES.glob("*")))

    def keep_copy(self, name: str) -> None:
        self.changes.keep_copy(self.project.docs / name, self.copies_folder / "docs" / name)
        self.has_copies = True

    def delete(self, name: str, *, is_edited: bool = False, is_moved: bool = False) -> None:
        if is_edited:
            self.keep_copy(name)
        path = self.project.docs / name
        if not is_moved:
            self.states[path] = State.DELETED
        # Where letter case does not count, this may be the very file that takes its place.
        twin = self.project.docs / self._spellings.get(name.lower(), name)
        if twin == path or not (twin.exists() and twin.samefile(path)):
            self.changes.delete(path)

    def apply(self) -> None:
        self.changes.apply()
        docs = self.project.docs
        for path in self.changes.overwritten:
            for folder in (one for one in path.parents if docs in one.parents):
                with suppress(OSError):  # only an empty one goes
                    folder.rmdir()

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.lower(): name for name in (*self.contents.pages, *self.contents.files)}
