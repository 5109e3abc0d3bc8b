"""What an import writes down, so that an update can tell its work from the author's."""

import hashlib
import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.updating.declarations import Outline
from rulepress_macros.authoring.updating.front_matter import parted
from rulepress_macros.authoring.updating.secrecy import sentence_digests
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.targets import PAGE_ENDINGS

RECORD = Path(".rulepress-import.json")
"""Beside docs, so that no build publishes it."""
_FORMAT = 1


def _within_docs(name: str) -> str:
    if not name or "\0" in name or Path(name).anchor or ".." in Path(name).parts:
        raise ValueError("outside docs")
    return name


_Name = Annotated[str, AfterValidator(_within_docs)]


class Written(BaseModel):
    """A page as the source last gave it."""

    digest: str = ""
    """Of its words alone. Empty if nobody knows what the source gave."""
    settings: dict[str, str] = {}
    """The digest of each in its front matter."""
    declarations: dict[int, list[str]] = {}
    private: bool = False
    origin: str = ""
    """The file that it came from."""
    size: int = 0
    sentences: str = ""
    """Their digests, if the page was converted from a document."""

    @classmethod
    def of(cls, page: str) -> "Written":
        settings, body = parted(page)
        outline = Outline(body)
        return cls(
            digest=digest_of(outline.words.encode()),
            settings={name: digest_of(lines.encode()) for name, lines in settings.items()},
            declarations=outline.declarations,
            private=bool(private_mark(page)),
            size=len(page),
        )

    def is_like(self, other: "Written") -> bool:
        return all(
            getattr(self, part) == getattr(other, part)
            for part in ("digest", "settings", "declarations")
        )


class Record(BaseModel):
    """Pages and files are named from the docs folder."""

    format: Literal[1]
    source: Annotated[str, Field(pattern=r"^[^\x00]+$")]
    title: str
    """What the book is called if the source does not say."""
    split: Annotated[str, Field(pattern=r"^(auto|none|[1-6])$")]
    pages: dict[_Name, Written]
    files: dict[_Name, str]
    menu: list[str | Annotated[dict[str, Any], Field(min_length=1)]]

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
    pages = {name: Written.of(text) for name, text in contents.pages.items()}
    for name, note in contents.placed.items():
        pages[name].origin = str(note.origin)
        if note.origin.suffix.lower() not in PAGE_ENDINGS:
            pages[name].sentences = " ".join(sentence_digests(contents.pages[name]))
    return Record(
        format=1,
        source=_place_of(source, folder),
        title=title,
        split=split,
        pages=pages,
        files={name: digest_of(content) for name, content in contents.files.items()},
        menu=[*contents.nav],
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
