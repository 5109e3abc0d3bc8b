"""Decides a page from three things: what was imported, the book's copy, and the source's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from rulepress_macros.authoring.importing.record import Written
from rulepress_macros.authoring.updating import secrecy
from rulepress_macros.authoring.updating.choices import Choices
from rulepress_macros.authoring.updating.declarations import Outline
from rulepress_macros.authoring.updating.front_matter import differing, parted, with_settings
from rulepress_macros.authoring.updating.states import Notice
from rulepress_macros.pages.privacy import private_mark


@dataclass
class Outcome:
    text: str | None
    written: Written | None
    """What the record is to say."""
    notices: list[Notice] = field(default_factory=list)
    replaces_edits: bool = False


@dataclass
class Merger:
    incoming: dict[str, str]
    """The source's pages."""
    choices: Choices
    is_excluded: Callable[[str], bool]
    """Whether the book keeps a page private by its path."""

    def removed(self, name: str, copy: str | None, before: Written, *, is_unread: bool) -> Outcome:
        if copy is None:
            return Outcome(None, None)
        if self.choices.keeps(name):
            return Outcome(secrecy.unmarked(copy), None)
        is_edited = not Written.of(secrecy.unmarked(copy)).is_like(before)
        if self.choices.replaces(name, is_idle=is_unread) or not (is_edited or is_unread):
            return Outcome(None, None, replaces_edits=is_edited or is_unread)
        if is_unread:
            return Outcome(copy, before, [Notice.UNREAD])
        return Outcome(secrecy.marked(copy, secrecy.WITHHELD), before, [Notice.GONE])

    def merged(
        self, old_name: str, name: str, copy: str | None, before: Written | None, after: Written
    ) -> Outcome:
        is_kept = self.choices.keeps(old_name, name)
        is_idle = before is not None and before.is_like(after)
        is_told = self.choices.replaces(old_name, name, is_idle=is_idle)
        if copy is None:
            if before is None or is_told:
                return Outcome(self.incoming[name], after)
            if is_kept or is_idle:
                return Outcome(None, after)
            return Outcome(None, before, [Notice.DELETED])
        was_private, copy = bool(private_mark(copy)), secrecy.unmarked(copy)
        if is_kept or (is_idle and not is_told):
            outcome = Outcome(copy, after)
        else:
            outcome = self._text(name, copy, before, after, is_told=is_told)
        text = outcome.text or ""
        is_own_secret = (private_mark(copy) and not (before and before.private)) or (
            self.is_excluded(old_name) and not self.is_excluded(name)
        )
        if is_own_secret and not private_mark(text):
            text = secrecy.marked(text, secrecy.PRIVATE)
        if is_own_secret and not after.private and (text != copy or before == Written()):
            outcome.notices.append(Notice.STAYS_PRIVATE)
        if after.private and not was_private:
            outcome.notices.append(Notice.PRIVATE)
        if after.private or Notice.HIDDEN in outcome.notices:
            text = secrecy.marked(text, secrecy.WITHHELD)
        outcome.text, outcome.replaces_edits = text, outcome.replaces_edits and text != copy
        return outcome

    def hides(self, name: str, copy: str, before: Written | None) -> bool:
        """Whether the source's page may have come to hide something that `copy` shows."""
        page = self.incoming[name]
        if private_mark(copy) or private_mark(page):
            return False
        gone = before and before.sentences and set(before.sentences.split()) - self._sentences
        return secrecy.shows_hidden(copy, page, self._secrets) or bool(
            gone and secrecy.shows_withdrawn(copy, page, gone)
        )

    def _text(
        self, name: str, copy: str, before: Written | None, after: Written, *, is_told: bool
    ) -> Outcome:
        page, known, own = self.incoming[name], before or Written(), Written.of(copy)
        if own.is_like(after):
            return Outcome(copy, after)
        text, is_whole = _carried(copy, page, known, after)
        if is_whole and own.digest in (known.digest, after.digest):
            return Outcome(text, after)
        if is_told:
            return Outcome(text, after, [Notice.UNDECLARED] * (not is_whole), replaces_edits=True)
        if self.hides(name, copy, before):
            return Outcome(copy, before, [Notice.HIDDEN])
        if before and not before.digest:
            return Outcome(copy, before, [Notice.UNKNOWN])
        return Outcome(
            copy, before, [Notice.DECLARED if own.digest == known.digest else Notice.EDITED]
        )

    @cached_property
    def _secrets(self) -> set[str]:
        hidden = (one for page in self.incoming.values() for one in secrecy.hidden_in(page))
        return {run for passage in hidden for run in secrecy.runs_in(passage)}

    @cached_property
    def _sentences(self) -> set[str]:
        public = (page for page in self.incoming.values() if not private_mark(page))
        return {one for page in public for one in secrecy.sentence_digests(page)}


def _carried(copy: str, page: str, known: Written, after: Written) -> tuple[str, bool]:
    """The source's `page` with the author's settings and declarations, and whether all fit."""
    own, (settings, body) = Written.of(copy), parted(copy)
    outline, new_body = Outline(body), parted(page)[1]
    if own.digest == known.digest:
        places = outline.differing_from(known.declarations)
    else:
        imported = [*known.declarations.values()]
        places = [at for at, found in outline.declarations.items() if found not in imported]
    declared, lost = outline.carried(places, new_body)
    text = page.removesuffix(new_body) + declared
    changed = differing(own.settings, known.settings)
    # The same setting may have been changed on both sides, and differently.
    rivals = set(differing(after.settings, known.settings))
    rivals &= set(differing(after.settings, own.settings))
    merged = with_settings(text, settings, [name for name in changed if name not in rivals])
    return merged or text, not (lost or merged is None or rivals.intersection(changed))
