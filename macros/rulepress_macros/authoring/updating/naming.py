"""Gives the source's pages and files the names that the book has for them, with links following."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path, PurePosixPath
from posixpath import dirname

from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.navigation import Item
from rulepress_macros.authoring.importing.record import digest_of
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.editing.relinking import WIKILINK, Link, in_prose, with_links


def picture_names(contents: Contents, digests: Mapping[str, str], docs: Path) -> dict[str, str]:
    """A document's pictures are numbered afresh each time, and named after its file.

    Each keeps the name that it has in the book, so that no page comes to show another.
    """
    known = {(dirname(name), digest): name for name, digest in digests.items()}
    taken, names = {*digests, *contents.files}, {}
    for path, content in contents.notes.book.files.items():
        if isinstance(content, Path) or (name := str(path)) not in contents.files:
            continue
        digest = digest_of(content)
        if old := known.pop((dirname(name), digest), None):
            names[name] = old
        elif name in digests or ((docs / name).exists() and digest_of(docs / name) != digest):
            others = (str(path.with_stem(f"{path.stem}-{number}")) for number in count(2))
            names[name] = next(
                one
                for one in others
                if one not in taken
                and (not (docs / one).exists() or digest_of(docs / one) == digest)
            )
            taken.add(names[name])
    return names


def renamed(contents: Contents, names: Mapping[str, str]) -> Contents:
    if all(old == new for old, new in names.items()):
        return contents
    targets = Targets({name: name for name in (*contents.pages, *contents.files)})

    def name_of(old: str) -> str:
        return names.get(old, old)

    def menu(items: Sequence[Item]) -> list[Item]:
        return [
            name_of(item)
            if isinstance(item, str)
            else {key: one if isinstance(one, str) else menu(one) for key, one in item.items()}
            for item in items
        ]

    pages = contents.pages.items()
    return replace(
        contents,
        pages={name_of(name): relinked(text, name, targets, name_of) for name, text in pages},
        placed={name_of(name): note for name, note in contents.placed.items()},
        files={name_of(name): content for name, content in contents.files.items()},
        nav=menu(contents.nav),
    )


def relinked(text: str, page: str, targets: Targets, name_of: Callable[[str], str]) -> str:
    """`name_of` is asked about the page itself, and all that it links to."""
    place = name_of(page)

    def link(old: Link) -> Link | None:
        target = old.path and targets.find(old.path, page, wiki=False)
        is_changed = target and (name_of(target) != target or dirname(place) != dirname(page))
        return old.to(name_of(target)) if target and is_changed else None

    def wikilink(old: re.Match[str]) -> str:
        path = old["to"].partition("#")[0]
        target = path and targets.find(path, page, wiki=True)
        if not target or name_of(target) == target:
            return old[0]
        label = old["label"] or ("" if old["lead"] else f"|{old['to']}")
        to = name_of(target).removesuffix(".md") + old["to"].removeprefix(path)
        return f"{old['lead'] or ''}[[{to}{label}]]"

    return in_prose(WIKILINK, wikilink, with_links(text, PurePosixPath(place), link))
