"""The lists that a book could declare, and the lines that would declare them."""

from dataclasses import fields, replace
from itertools import count

import tomlkit

from rulepress.entries.declaration import MOST_LISTS, ListDeclaration
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.entries.guessing.creatures import with_creatures
from rulepress_macros.pages.entries.guessing.front_matter_lists import front_matter_lists
from rulepress_macros.pages.entries.guessing.guessed_lists import guessed_lists
from rulepress_macros.pages.entries.hit_point_fields import with_hit_points
from rulepress_macros.pages.entries.lists import Lists, list_of
from rulepress_macros.pages.entries.members import chosen
from rulepress_macros.pages.index import Index

_LONGEST_LINE, _LONGEST_KEY = 100, 50


def offers(index: Index) -> Lists:
    """Those whose entries are mostly in no list yet. Each names its columns, to be edited."""
    candidates, declared = index.candidates(), index.lists.declared
    taken = {one for each in declared.values() for one in chosen(each, candidates)}
    pages = {one.page for one in taken}
    offered: dict[str, ListDeclaration] = {}
    printed = with_creatures(guessed_lists(candidates), candidates, index.language)
    for guess in (*printed, *front_matter_lists(candidates)):
        entries = chosen(guess, candidates)
        is_new = 2 * len(taken.intersection(entries)) < len(entries)
        if guess not in printed:
            is_new &= 2 * len(pages.intersection(one.page for one in entries)) < len(entries)
        if is_new and len(declared) + len(offered) < MOST_LISTS:
            pages.update(one.page for one in entries)
            key = _free_key(guess.name, {*map(str.casefold, declared), *offered})
            listed = list_of(key, guess, entries, index.language)
            offered[key] = with_hit_points(
                replace(guess, columns=listed.columns), listed.entries, index.language
            )
    return Lists(offered, candidates, index.language)


def declaration_lines(key: str, declaration: ListDeclaration) -> list[str]:
    lines = [f"[lists.{tomlkit.key(key).as_string()}]"]
    for field in fields(declaration):
        if (value := getattr(declaration, field.name)) != getattr(ListDeclaration(), field.name):
            item = tomlkit.item(list(value) if isinstance(value, tuple) else value)
            if isinstance(item, tomlkit.items.Array):
                item.multiline(len(item.as_string()) > _LONGEST_LINE)
            lines += f"{field.name.rstrip('_')} = {item.as_string()}".split("\n")
    return lines


def _free_key(name: str, taken: set[str]) -> str:
    stem = heading_id(name)[:_LONGEST_KEY].strip("-") or "entries"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in taken)
