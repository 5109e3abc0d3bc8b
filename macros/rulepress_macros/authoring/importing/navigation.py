"""A book's order, from its folders and from what its pages say of their place."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulepress_macros.authoring.importing.adapting import redirection
from rulepress_macros.authoring.importing.notes import Note
from rulepress_macros.sources.editing.titles import name_as_title
from rulepress_macros.sources.source import Gathered, Part

Item = str | dict[str, "str | list[Item]"]

_ROOT = PurePosixPath()
_HEADS = ("index", "README", "_index", "readme", "Readme")
_ORDER = ("navorder", "order", "weight", "sidebarposition", "position", "sortorder", "chapter")
_CONTENTS = ("summary", "_sidebar")  # the contents page of GitBook, mdBook, docsify or a wiki
_MENUS = ("SUMMARY", "_sidebar", "_Sidebar", "_navbar", "_Footer", "_coverpage", "_404")
_LINK = re.compile(r"\]\(<?\.?/?([^)#>]+)|\[\[([^\]|#]+)")


@dataclass(eq=False)
class _Entry:
    """A page, a folder, or a page that stands at the head of a folder."""

    name: str
    note: Note | None = None
    parent: "_Entry | None" = None
    children: "list[_Entry]" = field(default_factory=list)
    named: bool = False
    """By its pages' front matter, so it takes its place from the first of them."""

    @property
    def title(self) -> str:
        return self.note.title if self.note else name_as_title(self.name)

    def ancestry(self) -> "Iterator[_Entry]":
        yield self
        if self.parent:
            yield from self.parent.ancestry()


def navigation(
    notes: Sequence[Note],
    book: Gathered,
    renamed: Mapping[PurePosixPath, PurePosixPath],
) -> list[Item]:
    """In the shape of `nav` in mkdocs.yml, the home page first."""
    waiting = {note.path: note for note in notes}

    def stated(items: Sequence[PurePosixPath | Part]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Part):
                if inside := list(stated(item.items)):
                    yield {_label(item.title): inside}
            elif note := waiting.pop(renamed.get(item, item), None):
                yield from [str(note.path)] * _is_in_menu(note)

    names = {renamed.get(path, path): name for path, name in book.sort_names.items()}
    outermost = {renamed.get(path, path) for path in book.outermost}
    if not book.order:
        return _by_place(notes, names, outermost)
    homes = [one for one in waiting if str(one.with_suffix("")) in ("index", "README")]
    return [*stated([*homes, *book.order]), *_by_place([*waiting.values()], names, outermost)]


def _by_place(
    notes: Sequence[Note], sort_names: Mapping[PurePosixPath, str], outermost: Set[PurePosixPath]
) -> list[Item]:
    entries = _by_folder(notes)
    for entry in entries:
        if entry.note:
            entry.name = sort_names.get(entry.note.path, entry.name)
            if entry.parent and entry.note.path in outermost:
                entry.parent = entries[0]
    _follow_parents(entries)
    entries += _named_sections(entries)
    for entry in entries:
        if entry.parent:
            entry.parent.children.append(entry)
    root = entries[0]
    home: list[Item] = [str(root.note.path)] if root.note else []
    items = list(_items(root, _listed(notes)))
    parents = {_label(_relative(entry, "parent")) for entry in entries}
    return [*home, *_unwrapped(items, parents)]


def _unwrapped(items: list[Item], parents: Set[str]) -> list[Item]:
    """A folder that holds the whole book, such as docs, is no part of it, unless pages name it."""
    match items:
        case [dict(section)] if isinstance(inside := next(iter(section.values())), list):
            if parents.isdisjoint(map(str.casefold, section)):
                return _unwrapped(inside, parents)
    return items


def pages_in(items: Sequence[Item]) -> Iterator[str]:
    for item in items:
        for value in [item] if isinstance(item, str) else item.values():
            yield from [value] if isinstance(value, str) else pages_in(value)


def _by_folder(notes: Sequence[Note]) -> list[_Entry]:
    folders = {_ROOT: _Entry("")}
    for note in notes:
        for path in reversed(note.path.parents):
            if path not in folders:
                folders[path] = _Entry(path.name, parent=folders[path.parent])
    entries = list(folders.values())
    for note in sorted(notes, key=lambda one: one.path.stem not in _HEADS):
        path = note.path
        inside = path.stem in _HEADS or path.stem == path.parent.name
        folder = folders.get(path.parent if inside else path.with_suffix(""))
        if folder and not folder.note:
            folder.note = note
        else:
            entries.append(_Entry(path.stem, note, folders[path.parent]))
    return entries


def _follow_parents(entries: Sequence[_Entry]) -> None:
    """Jekyll's themes name a page's parent by its title."""
    titled: dict[str, list[_Entry]] = {}
    for entry in entries[1:]:
        if entry.note:
            titled.setdefault(entry.title.casefold(), []).append(entry)
    for entry in entries[1:]:
        named = titled.get(_relative(entry, "parent"), [])
        choices = [one for one in named if entry not in one.ancestry()]
        if len(choices) > 1 and (above := _relative(entry, "grandparent")):
            choices = [one for one in choices if _relative(one, "parent") == above]
        if len(choices) > 1 and (above := _relative(entry, "ancestor")):
            choices = [one for one in choices if above in _named_above(one)]
        if len(choices) == 1:  # among several of one title, the folders know best
            entry.parent = choices[0]


def _named_above(entry: _Entry) -> set[str]:
    return {_relative(entry, setting) for setting in ("parent", "grandparent", "ancestor")}


def _relative(entry: _Entry, setting: str) -> str:
    return str((entry.note and entry.note.setting(setting)) or "").strip("[]'").casefold()


def _named_sections(entries: Sequence[_Entry]) -> list[_Entry]:
    """Pages at the top of the folder may name their section instead."""
    sections: dict[str, _Entry] = {}
    for entry in entries:
        name = entry.note and entry.note.setting("section")
        if isinstance(name, str) and entry.parent is entries[0]:
            entry.parent = sections.setdefault(name, _Entry(name, parent=entries[0], named=True))
    return list(sections.values())


def _listed(notes: Sequence[Note]) -> dict[str, int]:
    """Each page's place in the contents."""
    names = [
        _plain(str(note.path.parent / unquote(link[1] or link[2])))
        for note in notes
        if note.path.stem.lower() in _CONTENTS
        for link in _LINK.finditer(note.source.public_text)
    ]
    return {name: place for place, name in enumerate(dict.fromkeys(names))}


def _plain(path: str) -> str:
    return path.strip().removesuffix(".md").replace(" ", "-").casefold()


def _rank(entry: _Entry, listed: Mapping[str, int]) -> tuple[float, int, list[str | int]]:
    if entry.named:
        return min(_rank(child, listed) for child in entry.children)
    try:
        order = float(entry.note.setting(*_ORDER) if entry.note else "inf")
    except (TypeError, ValueError):
        order = float("inf")
    name = _plain(str(entry.note.path)) if entry.note else ""
    places = [listed.get(name, len(listed))]
    places += [_rank(child, listed)[1] for child in entry.children]
    # Chapter 2 comes before Chapter 10.
    parts = re.split(r"([0-9]+)", entry.name.casefold())
    return order, min(places), [int(part) if at % 2 else part for at, part in enumerate(parts)]


def _label(title: str) -> str:
    return title.replace("<", "&lt;")  # the menu takes it as HTML


def _is_in_menu(note: Note) -> bool:
    return note.setting("navexclude") is not True and note.path.stem not in _MENUS


def _items(entry: _Entry, listed: Mapping[str, int]) -> Iterator[Item]:
    for child in sorted(entry.children, key=lambda one: _rank(one, listed)):
        note, below = child.note, list(_items(child, listed))
        own: list[Item] = []
        if note and _is_in_menu(note):
            address = redirection(note)
            if address and "://" in address:
                own = [{_label(child.title): address}]
            elif not (below and note.is_blank):
                own = [str(note.path)]
        if below:
            yield {_label(child.title): [*own, *below]}
        else:
            yield from own
