"""An update as it is planned."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import Record
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.states import Notice


@dataclass
class Update:
    """Pages and files are named from the docs folder."""

    changes: Changes
    docs: Path
    contents: Contents
    choices: Choices
    before: Record
    after: Record
    """It begins as what the source gives, and ends as what the book has taken in."""
    texts: dict[str, str]
    """Every page of the book, as the plan leaves it."""
    moved: dict[str, str] = field(default_factory=dict)
    deleted: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """Those that lose edits made by hand, of which copies are kept."""
    notices: dict[Notice, list[str]] = field(default_factory=lambda: defaultdict(list))
    remarks: list[str] = field(default_factory=list)

    def write(self, name: str, text: str) -> None:
        if self.texts.get(name) != text:
            self.texts[name] = text
            self.changes.write(self.docs / name, text)

    def delete(self, name: str, *, is_edited: bool = False) -> None:
        self.texts.pop(name, None)
        self.deleted.append(name)
        self.replaced += [name] * is_edited
        # Where letter case does not count, this may be the very file that takes its place.
        path, twin = self.docs / name, self.docs / self._spellings.get(name.lower(), name)
        if twin == path or not (twin.exists() and twin.samefile(path)):
            self.changes.delete(path)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {name.lower(): name for name in (*self.contents.pages, *self.contents.files)}
