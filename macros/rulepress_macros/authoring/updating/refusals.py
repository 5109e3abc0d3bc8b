"""When an update stops before it plans anything."""

from pathlib import Path

from rulepress.errors import RulepressError
from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import Record
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.likeness import passages
from rulepress_macros.authoring.updating.update import Update

_FEWEST_PASSAGES = 20
"""A smaller book may well be rewritten whole."""


def checked_source(source: Path | None, record: Record | None, project: Project) -> Path:
    if not (source := source or (Path(record.source) if record else None)):
        raise RulepressError(
            "This book has no record of its source. Name it once: rulepress update --from PATH"
        )
    if not source.exists():
        raise RulepressError(
            f"The source, {source}, is no longer there, so nothing was changed. "
            "Say where it is now: rulepress update --from PATH"
        )
    docs = project.docs.resolve()
    if source.resolve().is_relative_to(docs) or docs.is_relative_to(source.resolve()):
        raise RulepressError(
            f"{source} holds the book’s own pages, or is among them, so nothing was changed. "
            "Name the file or folder that the book was made from."
        )
    return source


def require_same_book(source: Path, record: Record, contents: Contents, choices: Choices) -> None:
    """A failed download or the wrong file must not take the book with it."""
    if all(note.is_blank and not note.is_draft for note in contents.notes.pages):
        raise RulepressError(f"{source} holds no text, so nothing was changed.")
    old = passages("\n".join(page.text or "" for page in record.pages.values()))
    kept = old & passages("\n".join(contents.pages.values()))
    is_meant = choices.replace and not choices.names
    if len(old) >= _FEWEST_PASSAGES and len(kept) < len(old) / 10 and not is_meant:
        raise RulepressError(
            f"{source} lacks nearly all of the book’s text, so nothing was changed. Check that it "
            "is the right source, and whole. If it is, add --replace, which also overwrites or "
            "deletes the pages that you edited by hand. Add --dry-run too, to see them first."
        )


def require_known_names(update: Update) -> None:
    pages = (page for page in update.pages if page.imported or page.new is not None)
    known = {name for page in pages for name in (page.name, page.place)}
    if unknown := sorted(update.choices.names.difference(known, update.contents.files)):
        raise RulepressError(
            f"{unknown[0]} is no page or file of the source, so nothing was changed. "
            "Name it as `rulepress update --dry-run` does."
        )
