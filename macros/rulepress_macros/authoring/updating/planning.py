"""Plans an update, from the source that is to be read to the record that is left."""

from collections.abc import Callable
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress.text.numbers import counted
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.contents import Contents, read_contents
from rulepress_macros.authoring.importing.record import (
    RECORD,
    Record,
    Written,
    read_record,
    record_of,
)
from rulepress_macros.authoring.new import title_of
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.remove import COPIES
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.files import plan_files, with_steady_names
from rulepress_macros.authoring.updating.mentions import (
    note_stale_names,
    note_strays,
    own_texts,
    withhold_copies,
)
from rulepress_macros.authoring.updating.menu_changes import plan_menu
from rulepress_macros.authoring.updating.merging import Merger
from rulepress_macros.authoring.updating.pairing import successors
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.level_tables.names import unused

_SHRUNKEN, _FEW_PAGES, _SHORT = 10, 4, 2_000


def plan_update(
    project: Project,
    source: Path | None,
    split: str | None,
    choices: Choices,
    is_excluded: Callable[[str], bool],
    progress: Callable[[str], None],
) -> Update:
    """Within the book's folder. `is_excluded` says whether its settings keep a path private."""
    changes, folder = Changes(), Path()
    record = read_record(changes)
    source = _checked(source, record, project)
    # Before there were records, only folders were imported, and no page was split.
    split = split or (record.split if record else "none" if source.is_dir() else "auto")
    title = record.title if record else title_of(folder)
    contents = read_contents(source, folder, progress, split, title)
    contents = with_steady_names(contents, record, project.docs) if record else contents
    after = record_of(contents, source, folder, split, title)
    texts = {
        path.relative_to(project.docs).as_posix(): text
        for path, text in project.page_texts(changes).items()
    }
    for name in {*after.pages, *(record.pages if record else ())}.difference(texts):
        if (text := changes.read(project.docs / name)) is not None:
            texts[name] = text
    before = record or _supposed(after, texts)
    update = Update(changes, project.docs, contents, choices, before, after, texts)
    if unknown := sorted(choices.names.difference(before.pages, after.pages, after.files)):
        raise RulepressError(
            f"{unknown[0]} is no page or file of the source, so nothing was changed. "
            "Name it as `rulepress update --dry-run` does."
        )
    merger = Merger(contents.pages, choices, is_excluded)
    _plan_pages(update, merger)
    _require_substance(update, source, contents)
    withhold_copies(update, merger)
    if not record:
        note_strays(update)
    plan_menu(update, project)
    others = own_texts(project, changes)
    plan_files(update, others.values())
    note_stale_names(update, others)
    _keep_copies(update)
    changes.write(RECORD, after.text)
    return update


def _checked(source: Path | None, record: Record | None, project: Project) -> Path:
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


def _supposed(after: Record, texts: dict[str, str]) -> Record:
    """With no record, all that is known is which of the source's pages the book has."""
    pages = {name: Written() for name in after.pages if name in texts}
    return after.model_copy(update={"pages": pages, "files": {}, "menu": []})


def _plan_pages(update: Update, merger: Merger) -> None:
    before, after, copies = update.before.pages, update.after.pages, dict(update.texts)
    names = successors(update.before, update.after, copies, merger.incoming)
    earlier = {new: old for old, new in names.items()}
    unread = {str(path) for path, _ in update.contents.notes.left_out}
    outcomes = {
        name: merger.removed(name, copies.get(name), written, is_unread=written.origin in unread)
        for name, written in before.items()
        if name not in names
    }
    for name, written in after.items():
        if old := earlier.get(name):
            outcomes[name] = merger.merged(old, name, copies.get(old), before[old], written)
        else:
            copy = None if name in names else copies.get(name)
            outcomes[name] = merger.merged(name, name, copy, None, written)
    update.moved = {old: new for old, new in names.items() if old != new}
    for name, outcome in outcomes.items():
        after.pop(name, None)
        if outcome.written:
            after[name] = outcome.written
        if outcome.text is not None:
            update.write(name, outcome.text)
        for notice in outcome.notices:
            update.notices[notice].append(name)
        update.replaced += [earlier.get(name, name)] * outcome.replaces_edits
    for name in before:
        if name in copies and (name not in outcomes or outcomes[name].text is None):
            update.delete(name)


def _require_substance(update: Update, source: Path, contents: Contents) -> None:
    """A failed download or the wrong file must not take the book with it."""
    if all(note.is_blank and not note.is_draft for note in contents.notes.pages):
        raise RulepressError(f"{source} holds no text, so nothing was changed.")
    before, lost = update.before.pages, set(update.deleted).difference(update.moved)
    size = sum(page.size for page in before.values())
    is_shrunken = size > max(_SHORT, _SHRUNKEN * sum(map(len, contents.pages.values())))
    is_strange = len(lost) > _FEW_PAGES and len(before) - len(lost) <= len(before) / _SHRUNKEN + 1
    is_strange &= update.before.split == update.after.split
    if (is_shrunken or is_strange) and not (update.choices.replace and not update.choices.names):
        raise RulepressError(
            f"{source} lacks nearly all of the book’s {counted(len(before), 'page')}, so nothing "
            "was changed. Check that it is the right source, and whole. If it is, add --replace."
        )


def _keep_copies(update: Update) -> None:
    if update.replaced:
        folder = COPIES / unused("update", (path.name for path in COPIES.glob("*")))
        for name in update.replaced:
            update.changes.keep_copy(update.docs / name, folder / "docs" / name)
        update.remarks.append(f"Copies of the files that you had edited go in {folder}.")
