"""Pictures and linked files come and go with the pages that use them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import Record, digest_of
from rulepress_macros.authoring.updating.states import Notice
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.source import Source
from rulepress_macros.pages.targets import PAGE_ENDINGS, Targets


def with_steady_names(contents: Contents, before: Record, docs: Path) -> Contents:
    """A document's pictures are numbered afresh each time, and named after its file.

    Each keeps the name that it has in the book, so that no page comes to show another.
    """
    known = {(PurePosixPath(name).parent, digest): name for name, digest in before.files.items()}
    taken, names = {*before.files, *contents.files}, {}
    for path, content in contents.notes.book.files.items():
        if isinstance(content, Path) or str(path) not in contents.files:
            continue
        if old := known.pop((path.parent, digest_of(content)), None):
            names[str(path)] = old
        elif str(path) in before.files or ((docs / path).exists() and before.files):
            others = (str(path.with_stem(f"{path.stem}-{number}")) for number in count(2))
            free = (one for one in others if one not in taken and not (docs / one).exists())
            names[str(path)] = next(free)
            taken.add(names[str(path)])
    names = {old: new for old, new in names.items() if old != new}
    targets = Targets({name: name for name in names})
    pages = {
        page: _respelled(text, {name: names[name] for name in targets.linked_in(text, page)})
        for page, text in contents.pages.items()
    }
    files = {names.get(name, name): content for name, content in contents.files.items()}
    return replace(contents, pages=pages, files=files)


def plan_files(update: Update, others: Iterable[str]) -> None:
    """Once the pages are settled. `others` are the texts, such as styles, that may name a file.

    A build publishes any file that no page names, so none is left behind by a page that has gone.
    """
    before, after, pages = update.before.files, update.after.files, update.contents.pages
    paths = (path for path in update.docs.rglob("*") if not path.name.endswith(PAGE_ENDINGS))
    present = {path.relative_to(update.docs).as_posix() for path in paths if path.is_file()}
    targets = Targets({name: name for name in sorted({*before, *after, *present})})

    def named(texts: Iterable[tuple[str, str]]) -> set[str]:
        return {name for page, text in texts for name in targets.named_in(text, page)}

    used = named([*update.texts.items(), *(("", text) for text in others)])
    differing = {name: text for name, text in pages.items() if update.texts.get(name) != text}
    idle = named(differing.items()) - used
    public = ((name, text) for name, text in differing.items() if not private_mark(text))
    shown = named((name, Source.read(text).public_text) for name, text in public)
    replaced = [(name, (update.docs / name).read_text("utf-8")) for name in update.replaced]
    for name in sorted(named(replaced).difference(used, before, after)):
        update.delete(name, is_edited=True)
    for name in sorted({*before, *after}):
        path = update.docs / name
        own = digest_of(path) if path.is_file() else None
        is_wanted = name in after and (name not in idle or (own and name in shown))
        if is_wanted:
            _bring(update, name, own)
            continue
        is_imported = name in before or own == after[name]
        after.pop(name, None)
        if own and name in used and name in before:
            after[name] = before[name]
        elif own and is_imported:
            update.delete(name, is_edited=own != before.get(name, own))


def _bring(update: Update, name: str, own: str | None) -> None:
    before, after = update.before.files.get(name), update.after.files[name]
    is_told = update.choices.replaces(name, is_idle=before == after)
    if own == after or update.choices.keeps(name) or (before == after and not is_told):
        return
    if own in (before, None) or is_told:
        update.contents.plan_file(update.changes, update.docs, name)
        update.replaced += [name] * (own not in (before, None))
    else:
        update.notices[Notice.EDITED if before else Notice.UNKNOWN].append(name)
        update.after.files[name] = before or ""


def _respelled(page: str, names: Mapping[str, str]) -> str:
    spellings = {
        spell(PurePosixPath(old).name): spell(PurePosixPath(new).name)
        for old, new in names.items()
        for spell in (quote, str)
    }
    pattern = rf"""(?<=[/(<"'])(?:{"|".join(map(re.escape, spellings))})"""
    return re.sub(pattern, lambda found: spellings[found[0]], page) if names else page
