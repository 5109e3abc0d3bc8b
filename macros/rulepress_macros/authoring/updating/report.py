"""What an update did, or would do."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from rulepress_macros.authoring.importing.left_behind import LeftBehind
from rulepress_macros.authoring.report import few
from rulepress_macros.authoring.updating.states import WAITING, State
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.pages.privacy import private_mark

_WOULD = {
    State.ADDED: "Would add:",
    State.UPDATED: "Would update:",
    State.MOVED: "Would move:",
    State.DELETED: "Would delete:",
}


def report(update: Update, left_behind: LeftBehind, *, dry_run: bool) -> Iterator[str]:
    """Each file is named once. Of plain changes, a real run names only the first few."""
    docs, states = update.project.docs, update.states
    is_changed = not states.keys().isdisjoint(update.changes.paths)
    waiting = sorted(path for path, state in states.items() if state in WAITING)
    if is_changed:
        yield f"Read {update.source}."
    elif waiting:
        yield f"Read {update.source}. Nothing was written, and what follows waits for your choice."
    else:
        yield f"Read {update.source}. Nothing has changed."
    moves = {
        docs / one.name: f"{docs / one.place} to "
        for one in update.pages
        if one.place in update.moved
    }
    for state in State:
        if lines := [
            f"  {moves.get(one, '')}{one}" for one in sorted(states) if states[one] is state
        ]:
            yield f"\n{_WOULD.get(state, state.value) if dry_run else state.value}"
            yield from few(lines) if state in _WOULD and not dry_run else lines
    if any(one.waits and one.text and not private_mark(one.text) for one in update.pages):
        yield "\nA public page that is kept still shows its old words, even any that you deleted."
    if waiting:
        yield from _choices(waiting[0].relative_to(docs).as_posix(), states[waiting[0]])
    if update.has_copies:
        yield f"\nCopies of the files that you had edited go in {update.copies_folder}."
    yield from update.remarks
    if lines := [*left_behind.in_brief(seen={*update.record.remarks})]:
        yield "\n" + "\n".join(lines).lstrip("\n")
    yield from _later_download(update.source)
    if dry_run:
        yield "\nThis was a dry run, so nothing was changed."
    elif is_changed:
        yield "\nNext: rulepress check. Readers see the changes once you build and publish."


def _choices(name: str, state: State) -> Iterator[str]:
    replacing, keeping = {
        State.GONE: ("deletes yours, and saves a copy in .removed", "makes it the book’s own page"),
        State.LEFT_OUT: ("brings it back", "leaves it out"),
    }.get(
        state,
        (
            "takes the source’s, and saves yours in .removed",
            "keeps yours, and publishes it unless it is private",
        ),
    )
    name = name if re.fullmatch(r"\w[\w./-]*", name) else f'"{name}"'
    yield "\nTo choose, run one of these. With no name, --replace follows the source for them all."
    yield f"  rulepress update --replace {name}   {replacing}"
    yield f"  rulepress update --keep {name}      {keeping}"


def _later_download(source: Path) -> Iterator[str]:
    """A browser saves “Rules (1).docx” beside “Rules.docx”, which is then out of date."""
    stem = re.sub(r" ?\(\d+\)$", "", source.stem)
    copies = source.parent.glob(f"{glob.escape(stem)}*{glob.escape(source.suffix)}")
    numbered = [one for one in copies if re.fullmatch(r" ?\(\d+\)", one.stem.removeprefix(stem))]
    newest = max([source, *filter(Path.is_file, numbered)], key=lambda one: one.stat().st_mtime)
    if newest != source:
        yield f'\n{newest.name} is newer. To bring that in: rulepress update --from "{newest}"'
