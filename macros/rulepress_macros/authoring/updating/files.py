"""Pictures and linked files come and go with the pages that use them."""

from collections.abc import Iterable

from rulepress_macros.authoring.importing.record import digest_of
from rulepress_macros.authoring.updating.hidden import shown
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.targets import PAGE_ENDINGS, Targets


def plan_files(update: Update) -> dict[str, str]:
    """Once the pages are settled. Gives the digests to record.

    A build publishes any file that no page names, so none is left behind by a page that has gone.
    """
    docs, before = update.project.docs, update.record.files
    after = {name: digest_of(content) for name, content in update.contents.files.items()}
    paths = (path for path in docs.rglob("*") if not path.name.endswith(PAGE_ENDINGS))
    present = {path.relative_to(docs).as_posix() for path in paths if path.is_file()}
    targets = Targets({name: name for name in sorted({*before, *after, *present})})

    def named(texts: Iterable[tuple[str, str | None]]) -> set[str]:
        return {name for page, text in texts for name in targets.named_in(text or "", page)}

    settings = (update.project.config, *update.project.rules.rglob("*.toml"), *docs.rglob("*.css"))
    used = named(("", path.read_text("utf-8", "replace")) for path in settings if path.is_file())
    used |= named((one.name, one.text) for one in update.pages)
    untaken = [(one.name, one.new) for one in update.pages if one.new and one.new != one.text]
    unneeded = named(untaken) - used
    public = named((name, shown(text)) for name, text in untaken if not private_mark(text))
    replaced = named((one.place, one.copy) for one in update.pages if one.loses_edits)
    for name in sorted(replaced.difference(used, before, after)):
        update.delete(name, is_edited=True)
    recorded = {}
    for name in sorted({*before, *after}):
        copy = digest_of(docs / name) if name in present else None
        if name in after and (name not in unneeded or (copy and name in public)):
            recorded[name] = _bring(update, name, copy, after[name])
        elif copy and name in used and name in before:
            recorded[name] = before[name]
        elif copy and (name in before or copy == after[name]):
            update.delete(name, is_edited=copy != before.get(name, copy))
    return recorded


def _bring(update: Update, name: str, copy: str | None, new: str) -> str:
    """All are digests, and it gives the one to record."""
    old, docs = update.record.files.get(name), update.project.docs
    is_replaced = update.choices.replaces(name, has_changed=old != new)
    if copy == new or update.choices.keeps(name) or (old == new and not is_replaced):
        return new
    if copy not in (old, None):
        if not is_replaced:
            update.states[docs / name] = State.EDITED if old else State.UNKNOWN
            return old or ""
        update.keep_copy(name)
    update.contents.plan_file(update.changes, docs, name)
    update.states[docs / name] = State.UPDATED if copy else State.ADDED
    return new
