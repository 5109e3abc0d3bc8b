"""Folders that only their front matter shows to be lists. Nothing of it goes into the guess."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulepress.entries.declaration import ListDeclaration
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import title_of
from rulepress_macros.pages.entries.guessing.guessed_lists import guessed_lists
from rulepress_macros.pages.entries.members import chosen
from rulepress_macros.pages.entries.shapes.fields import TAGS
from rulepress_macros.pages.entries.unprinted import revealed

_SHARE_OF_A_BOOK = 0.8
_SHARE_OF_A_FOLDER = 0.8


def front_matter_lists(candidates: Sequence[FoundEntry]) -> Iterator[ListDeclaration]:
    """Each is a whole folder, since even to pick out the pages tagged “traitor” would tell."""
    pages = {one.page: one for one in candidates if one.shape == "page"}
    common = _on_every_page([*pages.values()])
    opened = [revealed(one, [*one.unprinted.keys() - common]) for one in pages.values()]
    if not any(one.unprinted for one in opened):
        return
    for guess in guessed_lists(opened):
        members = {one.page for one in chosen(guess, opened)}
        folder = posixpath.commonpath([*map(posixpath.dirname, members)] or [""])
        whole = ListDeclaration(
            (folder and title_of(folder, pages))[:100] or "Entries",
            (folder or ".",),
            shape="page",
        )
        within = chosen(whole, pages.values())
        fronts = ("index.md", "README.md", f"{posixpath.basename(folder)}.md")
        others = [one for one in within if one.page not in members]
        contents = [one.entry.name for one in others if posixpath.basename(one.page) in fronts]
        marks = {*guess.labels} or {TAGS}
        marked = sum(2 * len(marks & {*pages[path].unprinted}) >= len(marks) for path in members)
        is_unprinted = 2 * marked > len(members)
        if is_unprinted and len(members) >= _SHARE_OF_A_FOLDER * (len(within) - len(contents)):
            yield replace(whole, without=tuple(contents))


def _on_every_page(pages: Sequence[FoundEntry]) -> set[str]:
    """The labels that have one value throughout the book, as its licence has."""
    counts = Counter((label, field.text) for one in pages for label, field in one.unprinted.items())
    return {label for (label, _), count in counts.items() if count >= _SHARE_OF_A_BOOK * len(pages)}
