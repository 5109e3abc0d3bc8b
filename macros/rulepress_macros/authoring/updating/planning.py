"""Plans an update, from the source that is to be read to the record that is left."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.book import plan_site
from rulepress_macros.authoring.importing.contents import Contents, read_contents
from rulepress_macros.authoring.importing.left_behind import LeftBehind
from rulepress_macros.authoring.importing.listing import listed
from rulepress_macros.authoring.importing.record import (
    RECORD,
    ImportedPage,
    read_record,
    record_of,
)
from rulepress_macros.authoring.new import title_of
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.files import plan_files
from rulepress_macros.authoring.updating.likeness import matches
from rulepress_macros.authoring.updating.mentions import follow_mentions
from rulepress_macros.authoring.updating.menu_changes import plan_menu
from rulepress_macros.authoring.updating.merging import decide_text
from rulepress_macros.authoring.updating.naming import picture_names, renamed
from rulepress_macros.authoring.updating.pairing import paired
from rulepress_macros.authoring.updating.refusals import (
    checked_source,
    require_known_names,
    require_same_book,
)
from rulepress_macros.authoring.updating.secrecy import decide_privacy
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.privacy import in_private_folder, private_mark

_ONLY_MACROS = re.compile(r"(?=(?s:.*)\{\{)(?:#.*|\{\{.*\}\}|\s)*+")


def plan_update(
    project: Project,
    source: Path | None,
    split: str | None,
    choices: Choices,
    is_excluded: Callable[[str], bool],
    progress: Callable[[str], None],
) -> Update:
    """Within the book's folder. `is_excluded` says whether mkdocs.yml keeps a path private."""
    changes, folder = Changes(), Path()
    record = read_record(changes)
    source = checked_source(source, record, project)
    # Before there were records, only folders were imported, and no page was split.
    split = split or (record.split if record else "none" if source.is_dir() else "auto")
    title = record.title if record else title_of(folder)

    def text_of(name: str) -> str:
        return changes.read(project.docs / name) or ""

    with listed(source, folder) as listing:
        as_read = read_contents(listing, progress, split, title)
        copies = _copies(project, changes, {*as_read.pages, *(record.pages if record else ())})
        before = record or record_of(as_read, source, folder, split, title).model_copy(
            update={
                "pages": _guessed_pages(as_read, copies),
                "files": {},
                "menu": [],
                "remarks": [],
            }
        )
        require_same_book(source, before, as_read, choices)
        contents = renamed(as_read, picture_names(as_read, before.files, project.docs))
        given, others = paired(before.pages, copies, contents)
        contents = renamed(contents, {name: page.name for name, page in given.items()})
        for page in given.values():
            page.new = contents.pages[page.name]
        pages = [*others, *given.values()]
        update = Update(project, changes, choices, source, before, as_read, contents, pages)
        require_known_names(update)
        for page in pages:
            decide_text(page, choices)
        decide_privacy(update, lambda name: is_excluded(name) or in_private_folder(name, text_of))
    for page in () if record else others:
        if page.text and not (private_mark(page.text) or _ONLY_MACROS.fullmatch(page.text)):
            page.state = State.STRAY
    _plan_pages(update)
    plan_menu(update)
    follow_mentions(update)
    # Without the files, whose digests would be worked out twice.
    after = record_of(replace(contents, files={}), source, folder, split, title)
    after.files = plan_files(update)
    after.pages = _recorded(update, {page.name: name for name, page in given.items()})
    changes.write_last(RECORD, after.text)
    return update


def compare_with_source(
    update: Update, read: Callable[[Changes, Path], AbstractContextManager[Index]]
) -> LeftBehind:
    """What was converted is compared with a scratch book, which has none of the author's edits."""
    notes, scratch = update.as_read.notes, Changes()
    left_behind = LeftBehind(notes, {})
    if notes.book.originals:
        plan_site(scratch, Path("scratch"), update.as_read, {})
        try:
            with read(scratch, Path("scratch")) as index:
                left_behind = LeftBehind(notes, index.pages)
        except RulepressError as error:
            raise RulepressError(
                f"Nothing was changed, since the source’s pages would not build:\n{error}"
            ) from None
    left_behind.plan_report(update.changes, Path())
    return left_behind


def _copies(project: Project, changes: Changes, wanted: set[str]) -> dict[str, str]:
    """The book's pages. One that is `wanted` must be readable."""
    paths = (path.relative_to(project.docs).as_posix() for path in project.page_texts(changes))
    texts = {name: changes.read(project.docs / name) for name in sorted({*paths, *wanted})}
    return {name: text for name, text in texts.items() if text is not None}


def _guessed_pages(contents: Contents, copies: Mapping[str, str]) -> dict[str, ImportedPage]:
    """With no record, all that is known is which of the source's pages the book has."""
    written = {name: text for name, text in copies.items() if not _ONLY_MACROS.fullmatch(text)}
    places = {name: name for name in contents.pages if name in written}
    missing = {name: text for name, text in contents.pages.items() if name not in places}
    places |= matches(missing, {name: written[name] for name in written.keys() - places})
    return {
        place: ImportedPage(origin=contents.origin_of(name), source_name=name)
        for name, place in places.items()
    }


def _plan_pages(update: Update) -> None:
    docs, kept = update.project.docs, {one.name for one in update.pages if one.text is not None}
    for page in update.pages:
        if page.loses_edits:
            update.keep_copy(page.place)
        if page.place and page.place not in kept:
            update.delete(page.place, is_moved=page.text is not None)
        state = page.state
        if page.text is not None and (page.text, page.name) != (page.copy, page.place):
            like = docs / page.place if page.place else update.project.config
            update.changes.write(docs / page.name, page.text, like=like)
            usual = State.UPDATED if page.name == page.place else State.MOVED
            state = state or (usual if page.place else State.ADDED)
        if state:
            update.states[docs / page.name] = state


def _recorded(update: Update, source_names: Mapping[str, str]) -> dict[str, ImportedPage]:
    """A page that waits keeps its old text in the record, so that it goes on waiting."""
    recorded = {}
    for page in update.pages:
        if page.new is not None:
            name = source_names[page.name]
            recorded[page.name] = ImportedPage(
                text=page.old if page.waits else page.new,
                origin=update.contents.origin_of(page.name),
                source_name="" if name == page.name else name,
            )
        elif page.imported and page.state in (State.GONE, State.UNREAD):
            name = page.imported.source_name or page.imported_name
            recorded[page.name] = page.imported.model_copy(
                update={"has_left": page.waits, "source_name": "" if name == page.name else name}
            )
    return recorded
