"""What an import writes down, so that an update can tell its work from the author's."""

import hashlib
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.contents import Contents

RECORD = Path(".rulepress-import.json")
"""Beside docs, so that no build publishes it."""
_FORMAT = 1


def _within_docs(name: str) -> str:
    if not name or "\0" in name or Path(name).anchor or ".." in Path(name).parts:
        raise ValueError("outside docs")
    return name


_Name = Annotated[str, AfterValidator(_within_docs)]


class ImportedPage(BaseModel):
    """A page as the source gave it, when the book last took it in."""

    text: str | None = None
    """None if the book had the page before it had a record."""
    origin: str = ""
    """The file that it came from."""
    source_name: str = ""
    """What an import would call it, if the book calls it something else."""
    has_left: bool = False
    """The source lacked it at the last update, but the book kept it."""


class Record(BaseModel):
    """Pages and files are named from the docs folder."""

    format: Literal[1]
    source: Annotated[str, Field(pattern=r"^[^\x00]+$")]
    title: str
    """What the book is called if the source does not say."""
    split: Annotated[str, Field(pattern=r"^(auto|none|[1-6])$")]
    pages: dict[_Name, ImportedPage]
    files: dict[_Name, str]
    """The digest of each."""
    menu: list[str | Annotated[dict[str, Any], Field(min_length=1)]]
    remarks: list[str] = []
    """On how the source was read. The author has seen these."""

    @property
    def text(self) -> str:
        ordered = {part: dict(sorted(getattr(self, part).items())) for part in ("pages", "files")}
        return (
            self.model_copy(update=ordered).model_dump_json(indent=1, exclude_defaults=True) + "\n"
        )


class _Versioned(BaseModel):
    format: int


def read_record(changes: Changes) -> Record | None:
    try:
        if (text := changes.read(RECORD)) is None:
            return None
        if _Versioned.model_validate_json(text).format <= _FORMAT:
            return Record.model_validate_json(text)
    except (RulepressError, ValidationError):
        raise RulepressError(
            f"{RECORD}, the record of the last import, is damaged, so nothing was changed. Put "
            "back an earlier copy, or delete it and name the source: rulepress update --from PATH"
        ) from None
    raise RulepressError(
        f"{RECORD} was written by a later Rulepress, so nothing was changed. "
        "Upgrade Rulepress, and run this again."
    )


def record_of(contents: Contents, source: Path, folder: Path, split: str, title: str) -> Record:
    pages = {
        name: ImportedPage(text=text, origin=contents.origin_of(name))
        for name, text in contents.pages.items()
    }
    return Record(
        format=1,
        source=_place_of(source, folder),
        title=title,
        split=split,
        pages=pages,
        files={name: digest_of(content) for name, content in contents.files.items()},
        menu=[*contents.nav],
        remarks=contents.notes.book.remarks,
    )


def digest_of(content: bytes | Path) -> str:
    """Git may change the line endings of any file of text, such as a drawing."""
    content = content.read_bytes() if isinstance(content, Path) else content
    content = content if b"\0" in content else content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()[:16]


def _place_of(source: Path, folder: Path) -> str:
    source = source.parent.resolve() / source.name  # a link keeps its own name and ending
    try:
        return Path(os.path.relpath(source, folder.resolve())).as_posix()
    except ValueError:  # it is on another drive
        return source.as_posix()
