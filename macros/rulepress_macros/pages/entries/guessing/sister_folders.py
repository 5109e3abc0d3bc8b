"""Spells in a folder for each level are one list, of the folder that holds those."""

import posixpath
from collections.abc import Sequence
from pathlib import PurePosixPath

from rulepress.entries.declaration import ListDeclaration
from rulepress_macros.pages.entries.facets import named_by_owners
from rulepress_macros.pages.entries.found import FoundEntry
from rulepress_macros.pages.entries.guessing.declarations import Guess
from rulepress_macros.pages.entries.members import chosen

_SHARE_OF_DISTINCT_NAMES = 0.97


def gathered(guesses: list[Guess], candidates: Sequence[FoundEntry]) -> list[Guess]:
    outers = {str(outer) for one in guesses for outer in PurePosixPath(one.place).parents[:-1]}
    for outer in sorted(outers, reverse=True):
        within = [one for one in candidates if one.page.startswith(f"{outer}/")]
        folders = _folders(outer, within)
        for first in [one for one in guesses if one.place in folders]:
            near = (one for one in guesses if one.place == outer or one.place in folders)
            alike = [one for one in near if one.family.is_like(first.family)]
            members = _members(alike, within) if first in alike else []
            if len(_folders(outer, members)) > max(1, len(folders) / 2) and is_orderly(members):
                guesses = [one for one in guesses if one not in alike]
                guesses.append(Guess(outer, first.family._replace(members=members)))
    return guesses


def is_orderly(members: Sequence[FoundEntry]) -> bool:
    """In a folder of adventures, or of editions, the same monsters come again and again."""
    names = {one.entry.name.casefold() for one in named_by_owners(members)}
    return len(names) >= _SHARE_OF_DISTINCT_NAMES * len(members) - 1


def _members(alike: Sequence[Guess], within: Sequence[FoundEntry]) -> list[FoundEntry]:
    """With the pages of any folder that had too few to make a family."""
    _, labels, tag = alike[0].family
    pages = chosen(ListDeclaration(labels=labels, tag=tag, shape="page"), within)
    known = {*pages, *(member for one in alike for member in one.family.members)}
    return [one for one in within if one in known]


def _folders(outer: str, entries: Sequence[FoundEntry]) -> set[str]:
    """Those straight within `outer` that hold any of the entries."""
    parts = (one.page.removeprefix(f"{outer}/").partition("/") for one in entries)
    return {posixpath.join(outer, name) for name, slash, _ in parts if slash}
