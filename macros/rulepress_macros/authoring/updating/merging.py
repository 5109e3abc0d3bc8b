"""Decides a page's text. Its words are taken or kept whole, and privacy is decided afterwards."""

from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.declarations import Outline
from rulepress_macros.authoring.updating.front_matter import differing, parted, with_settings
from rulepress_macros.authoring.updating.secrecy import unmarked
from rulepress_macros.authoring.updating.states import WAITING, State
from rulepress_macros.authoring.updating.update import Page


class _Version:
    def __init__(self, text: str) -> None:
        self.text = text
        self.settings, self.body = parted(text)
        self.outline = Outline(self.body)
        self.words, self.declarations = self.outline.words, self.outline.declarations


def decide_text(page: Page, choices: Choices) -> None:
    copy = None if page.copy is None else unmarked(page.copy)
    names, has_changed = (page.name, page.place), not (page.is_unread or _same(page.old, page.new))
    is_kept, is_replaced = choices.keeps(*names), choices.replaces(*names, has_changed=has_changed)
    page.text = copy
    if page.new is None and not page.imported:  # the book's own
        page.text = page.copy
    elif is_kept or _same(copy, page.new) or (copy is None and page.new is None):
        pass
    elif not (has_changed or is_replaced):
        page.state = State.UNREAD if page.is_unread else None
    elif page.new is None:
        is_edited = page.is_unread or not _same(copy, page.old)
        if is_edited and not is_replaced:
            page.state = State.GONE
        else:
            page.text, page.loses_edits = None, is_edited
    elif copy is not None:
        _merge(page, _Version(copy), _Version(page.new), is_replaced=is_replaced)
    elif page.imported and not is_replaced:
        page.state = State.LEFT_OUT
    else:
        page.text = page.new
    page.waits = page.state in WAITING


def _same(one: str | None, other: str | None) -> bool:
    if one is None or other is None or one == other:
        return one is not None and one == other
    first, second = _Version(one), _Version(other)
    parts = ("words", "settings", "declarations")
    return all(getattr(first, part) == getattr(second, part) for part in parts)


def _merge(page: Page, copy: _Version, new: _Version, *, is_replaced: bool) -> None:
    old = _Version(page.old or "")
    text, fits = _carried(old, copy, new)
    is_edited = copy.words not in (old.words, new.words)
    if is_replaced or (fits and not is_edited):
        page.text, page.loses_edits = text, is_edited or not fits
    elif page.old is None:
        page.state = State.UNKNOWN
    else:
        page.state = State.EDITED if is_edited else State.DECLARED


def _carried(old: _Version, copy: _Version, new: _Version) -> tuple[str, bool]:
    """The new text with the author's settings and declarations, and whether all of them fit."""
    if copy.words == old.words:
        places = differing(copy.declarations, old.declarations)
    else:
        imported = [*old.declarations.values()]
        places = [at for at, found in copy.declarations.items() if found not in imported]
    body, fits = copy.outline.carried(places, new.body)
    text = new.text.removesuffix(new.body) + body
    changed = differing(copy.settings, old.settings)
    # The same setting may have been changed on both sides, and differently.
    rivals = {*differing(new.settings, old.settings)} & {*differing(new.settings, copy.settings)}
    merged = with_settings(text, copy.settings, [name for name in changed if name not in rivals])
    return merged or text, fits and merged is not None and rivals.isdisjoint(changed)
