"""Decides privacy once every page's text is settled. In doubt, a page leaves the site."""

import re
from collections.abc import Callable

from rulepress_macros.authoring.updating.hidden import Hidden, shown
from rulepress_macros.authoring.updating.likeness import Passage, passages, words
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.authoring.updating.update import Page, Update
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import Targets

_DRAFT = "draft: true"
_FOR_NOW = f"{_DRAFT} # `rulepress update` says why, and takes this line out again"
_MARK = re.compile(rf"\A---\n{re.escape(_FOR_NOW)}\n---\n|^{re.escape(_FOR_NOW)}\n", re.M)
_NO_ACCIDENT = 5
"""A page that shares so many passages with another has taken them from it."""


def unmarked(text: str) -> str:
    return _MARK.sub("", text, count=1)


def decide_privacy(update: Update, is_excluded: Callable[[str], bool]) -> None:
    """`is_excluded` says whether the book keeps a page private by its path."""
    hidden = Hidden(update.contents)
    kept_back = [one for one in update.pages if _is_kept_back(one, is_excluded)]
    suspects = _heirs(kept_back, update.pages, is_excluded) | _borrowers(update, hidden)
    secret = {page.name for page in kept_back if page.copy is not None}
    for page in update.pages:
        if page.text is None:
            continue
        is_source_private = private_mark(page.new or "")
        if page.name in secret and not is_excluded(page.name):
            page.text = _marked(page.text, _DRAFT)
            is_news = page.text != page.copy or page.old is None
            if page.new and is_news and not (is_source_private or page.state):
                page.state = State.STILL_PRIVATE
        if is_source_private:
            page.text = _marked(page.text, _FOR_NOW)
            if page.waits:
                page.state = State.EDITED_PRIVATE
            elif not private_mark(page.copy or ""):
                page.state = State.PRIVATE
        elif page.state is State.GONE:
            page.text = _marked(page.text, _FOR_NOW)
        elif private_mark(page.text) or is_excluded(page.name):
            continue
        elif page.name in suspects:
            page.text, page.state = _marked(page.text, _DRAFT), State.DRAFTED
        elif page.state is State.UNREAD:
            page.text = page.copy
        elif page.waits and _shows_hidden(page, update, hidden):
            page.text, page.state = _marked(page.text, _FOR_NOW), State.HIDDEN
        elif page.new and private_mark(page.copy or "") and not page.waits:
            page.state = State.PUBLIC


def _marked(text: str, mark: str) -> str:
    if private_mark(text):
        return text
    if FrontMatter.read(text).length:
        return re.sub(r"---[ \t]*\n", lambda rule: f"{rule[0]}{mark}\n", text, count=1)
    return f"---\n{mark}\n---\n{text}"


def _is_kept_back(page: Page, is_excluded: Callable[[str], bool]) -> bool:
    """Whether the author, in the book, has deleted an imported page or made it private."""
    if page.copy is None:
        return page.imported is not None
    is_marked = private_mark(unmarked(page.copy)) and not private_mark(page.old or "")
    return bool(page.imported or page.new) and bool(is_marked or is_excluded(page.place))


def _heirs(
    kept_back: list[Page], pages: list[Page], is_excluded: Callable[[str], bool]
) -> set[str]:
    """The pages to which the source may have moved words from those that are kept back."""
    names: set[str] = set()
    left: set[Passage] = set()
    for page in (one for one in kept_back if one.old != one.new and not one.is_unread):
        left |= _passages(page.old or page.copy) - _passages(page.new)
        if page.new is None and page.imported and not page.imported.has_left:
            # It may have come back under a new title, and in new words.
            names |= {one.name for one in pages if not (one.imported or one.place)}
    for page in pages if left else ():
        if not is_excluded(page.place):
            left -= _public_passages(page.copy)
    return names | {
        one.name for one in pages if left and one.new != one.old and left & _passages(one.new)
    }


def _borrowers(update: Update, hidden: Hidden) -> set[str]:
    """The pages into which the author has copied, by hand, what the source now hides."""
    lost: set[Passage] = set()
    for page in (one for one in update.pages if one.old != one.new):
        lost |= _public_passages(page.old) - _public_passages(page.new)
    names = set()
    for page in update.pages if lost else ():
        if page.text != page.new and not update.choices.keeps(page.name):
            taken = lost & (_passages(page.text) - _passages(page.old))
            if len(hidden.among(hidden.dropped(taken))) >= _NO_ACCIDENT:
                names.add(page.name)
    return names


def _shows_hidden(page: Page, update: Update, hidden: Hidden) -> bool:
    """Whether a page that keeps its old text shows imported words or pictures that are hidden."""
    targets = Targets({name: name for name in update.record.files})
    copy, old = shown(page.text or ""), shown(page.old or page.text or "")
    files = targets.named_in(copy, page.name) & targets.named_in(old, page.name)
    lost = _with_words(copy) & _with_words(old) - _with_words(shown(page.new or ""))
    dropped = hidden.dropped(lost)
    if page.copy == page.text:
        dropped = hidden.among(dropped, update.contents.origin_of(page.name))
    # Else it was withheld already, and deleting the hidden words must not bring it back.
    return bool(dropped) or any(hidden.lacks_file(one, update.record.files[one]) for one in files)


def _with_words(text: str) -> set[Passage]:
    """One word may be hidden between two new ones."""
    return passages(text) | {(word,) for word in words(text)}


def _passages(text: str | None) -> set[Passage]:
    return passages(shown(text or ""))


def _public_passages(text: str | None) -> set[Passage]:
    return set() if private_mark(text or "") else _passages(text)
