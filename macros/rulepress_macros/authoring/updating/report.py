"""What an update did, or would do."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from rulepress.text.numbers import counted
from rulepress_macros.authoring.importing.left_behind import few
from rulepress_macros.authoring.updating.states import UNSETTLED, Notice
from rulepress_macros.authoring.updating.update import Update

_TO_CHOOSE = (
    "\nTo choose, run one of these. With no name, --replace means all of them.\n"
    "  rulepress update --replace {name}   takes the source’s, and saves yours in .removed\n"
    "  rulepress update --keep {name}      keeps yours, and publishes it unless it is private"
)


def changed_files(update: Update, config: Path, *, dry_run: bool) -> Iterator[str]:
    """A dry run names every file, and a real one the first few of each kind."""
    docs, paths = update.docs, set(update.changes.paths)
    moved = {old: new for old, new in update.moved.items() if docs / new in paths}
    old = set(update.changes.overwritten)
    gone = {docs / name for name in update.deleted}
    rest = {path for path in paths if path.is_relative_to(docs) or path == config}
    rest -= {docs / name for name in moved.values()} | ({docs / name for name in moved} & gone)
    kinds = {
        ("Added {files}:", "Would add {files}:"): [*map(str, rest - old)],
        ("Updated {files}:", "Would update {files}:"): [*map(str, rest & old - gone)],
        ("Moved {files}:", "Would move {files}:"): [
            f"{docs / one} to {docs / other}" for one, other in moved.items()
        ],
        ("Deleted {files}:", "Would delete {files}:"): [*map(str, rest & gone)],
    }
    for headings, names in kinds.items():
        if lines := [f"  {name}" for name in sorted(names)]:
            yield headings[dry_run].format(files=counted(len(lines), "file"))
            yield from lines if dry_run else few(lines)


def notices(update: Update) -> Iterator[str]:
    yield from update.remarks
    for notice in Notice:
        if names := sorted(update.notices[notice]):
            paths = names if notice is Notice.STALE else [update.docs / name for name in names]
            yield from (f"\n{notice.value}", *(f"  {path}" for path in paths))
    if any(update.notices[one] for one in (Notice.EDITED, Notice.UNKNOWN, Notice.DECLARED)):
        yield "\nA public page that is kept still shows all its old words, even any that you hid."
    if waiting := sorted(name for notice in UNSETTLED for name in update.notices[notice]):
        name = waiting[0] if re.fullmatch(r"\w[\w./-]*", waiting[0]) else f'"{waiting[0]}"'
        yield _TO_CHOOSE.format(name=name)


def later_download(source: Path) -> Iterator[str]:
    """A browser saves “Rules (1).docx” beside “Rules.docx”, which is then out of date."""
    stem = re.sub(r" ?\(\d+\)$", "", source.stem)
    copies = source.parent.glob(f"{glob.escape(stem)}*{glob.escape(source.suffix)}")
    numbered = [one for one in copies if re.fullmatch(r" ?\(\d+\)", one.stem.removeprefix(stem))]
    newest = max([source, *filter(Path.is_file, numbered)], key=lambda one: one.stat().st_mtime)
    if newest != source:
        yield f'\n{newest.name} is newer. To bring that in: rulepress update --from "{newest}"'
