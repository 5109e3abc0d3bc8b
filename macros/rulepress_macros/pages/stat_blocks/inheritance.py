"""A creature that builds on others, with `monster:`, `creature:` or `extends:`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading.source import Source
from rulepress_macros.pages.stat_blocks import creatures, keys
from rulepress_macros.pages.stat_blocks.creatures import Creature, as_text

MOST_ANCESTORS = 30
ByName = Mapping[str, Sequence[Creature]]


class Ancestor(NamedTuple):
    path: str
    creature: Creature


def parents_of(creature: Creature) -> list[str]:
    values = [creature.get(key, "") for key in keys.PARENTS]
    names = (one for value in values for one in (value if isinstance(value, list) else [value]))
    links = (as_text(name).strip("[]").partition("|")[0] for name in names)
    return [*filter(None, links)]


def on_page(text: str, front_matter: Mapping[str, Any], file_name: str) -> list[Creature]:
    name = creatures.default_name(front_matter, file_name)
    noted = creatures.from_front_matter(front_matter, file_name)
    return [*([noted] if noted else []), *(named(one, name) for one in creatures.in_fences(text))]


def named(creature: Creature, name: str) -> Creature:
    return {"name": name, **creature} if name and not parents_of(creature) else creature


def by_name(found: Iterable[Creature]) -> ByName:
    names = defaultdict(list)
    for creature in found:
        if name := as_text(creature.get("name", "")):
            names[name.casefold()].append(creature)
    return dict(names)


class Bestiary:
    """The creatures of a book's public pages, which are looked at only when a page inherits."""

    def __init__(self, public_pages: Mapping[str, str]) -> None:
        """The whole text of each, by its path."""
        self._public_pages = public_pages

    def ancestors(self, own: Iterable[Creature]) -> list[Ancestor]:
        found: dict[str, Sequence[Ancestor]] = {}
        waiting = [name for creature in own for name in parents_of(creature)]
        while waiting:
            if (name := waiting.pop().casefold()) not in found:
                found[name] = self._all.get(name, ())
                waiting += (parent for one in found[name] for parent in parents_of(one.creature))
        return [one for namesakes in found.values() for one in namesakes]

    @cached_property
    def _all(self) -> Mapping[str, Sequence[Ancestor]]:
        found: dict[str, list[Ancestor]] = defaultdict(list)
        for path, text in self._public_pages.items():
            own = _in_file(path, text) if creatures.LANGUAGE in text else []
            for name, namesakes in by_name(own).items():
                found[name] += [Ancestor(path, one) for one in namesakes]
        return found


@lru_cache(maxsize=4096)  # `serve` asks again at each save
def _in_file(path: str, whole: str) -> list[Creature]:
    source = Source.read(whole)
    return on_page(source.public_text, source.front_matter.typed, PurePosixPath(path).stem)


def settled(creature: Creature, known: ByName) -> tuple[Creature, list[Diagnostic]]:
    """With all that it inherits, and what went wrong, as yet with no line."""
    whole: Creature = {}
    faults = []
    for count, step in enumerate(_lineage([creature], known)):
        if count > MOST_ANCESTORS:
            return _changed({}, creature), [_TOO_MANY]
        if isinstance(step, Diagnostic):
            faults.append(step)
        else:
            whole = _changed(whole, step)
    if parents := parents_of(creature):
        whole["name"] = whole.get("name") or parents[-1]
    return whole, faults


def homes(creature: Creature, known: ByName, ancestors: Iterable[Ancestor]) -> dict[str, str]:
    """Each of its texts that may name a file, with the page it was typed on: "" for its own."""
    paths = {id(one.creature): one.path for one in ancestors}
    steps = islice(_lineage([creature], known), MOST_ANCESTORS + 1)
    return {
        text: paths.get(id(step), "")
        for step in (*steps, creature)
        if isinstance(step, dict)
        for text in (as_text(step.get("image", "")), *_linking_texts(step))
        if text
    }


def _linking_texts(value: object) -> Iterator[str]:
    match value:
        case str() | [[str()]]:
            if not {"[", "<"}.isdisjoint(text := as_text(value)):
                yield text
        case list() | dict():
            for one in value.values() if isinstance(value, dict) else value:
                yield from _linking_texts(one)


_TOO_MANY = Diagnostic(
    None,
    f"This stat block builds on over {MOST_ANCESTORS} others, so it inherits nothing.",
    "Have it build on an earlier one.",
)


def _lineage(heirs: list[Creature], known: ByName) -> Iterator[Creature | Diagnostic]:
    """The ancestors of the last of `heirs`, eldest first, and then itself."""
    for name in parents_of(heirs[-1]) if len(heirs) <= MOST_ANCESTORS + 1 else ():
        namesakes = [one for one in known.get(name.casefold(), ()) if one != heirs[-1]]
        if parent := next((one for one in namesakes if one not in heirs), None):
            yield from _lineage([*heirs, parent], known)
        elif namesakes:
            fix = "Remove the monster, creature or extends line from one block of the loop."
            yield Diagnostic(None, f"The stat block “{name}” builds on itself, in a loop.", fix)
        else:
            what = f"No public page has a stat block named “{name}”, so its figures are missing."
            yield Diagnostic(None, what, "Correct the name, or write out the figures here.")
    yield heirs[-1]


def _changed(parent: Creature, child: Creature) -> Creature:
    """As in the plugin, a trait takes the place of its namesake, and the others stay."""
    whole = dict(parent)
    for typed, value in sorted(child.items(), key=lambda item: _is_change(item[0], child)):
        key = typed.rstrip(keys.CHANGES) or typed
        sign, old = typed[len(key) :], whole.get(key)
        if sign == "-":
            gone = {_name(one) for one in _items(value)}
            whole[key] = [one for one in _items(old) if _name(one) not in gone]
        elif sign == "+" and isinstance(old, str) and isinstance(value, str):
            whole[key] = f"{old} {value}"
        elif sign == "+":
            whole[key] = [*_items(old), *_items(value)]
        elif sign or (are_traits(old) and are_traits(value)):
            new = {_name(one): one for one in _items(value)}
            kept = [new.pop(_name(one), one) for one in _items(old)]
            whole[key] = kept if sign else [*kept, *new.values()]
        else:
            whole[key] = value
    return whole


def _is_change(key: str, creature: Creature) -> bool:
    """To what the same block gives, and so made after it."""
    return key[-1:] in keys.CHANGES and key[:-1] in creature


def are_traits(value: object) -> bool:
    items = value if isinstance(value, list) else []
    return any(isinstance(one, dict) and one.keys() & {"name", "desc"} for one in items)


def _items(value: object) -> list[Any]:
    if isinstance(value, dict) and "name" not in value:
        return [{key: one} for key, one in value.items()]
    return value if isinstance(value, list) else [value] if value else []


def _name(item: object) -> str:
    name = item.get("name", next(iter(item), "")) if isinstance(item, dict) else item
    return as_text(name).casefold()
