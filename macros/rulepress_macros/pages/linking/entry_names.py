"""The names by which a table may call an entry, beside its own."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rulepress.text.words import Words
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.entries.found import FoundEntry

Named = tuple[str, FoundEntry]


def plain_names(entries: Collection[FoundEntry]) -> Iterator[Named]:
    """“Wolf, Dire” is also the dire wolf, and “Thoul (Troll)” the thoul, unless another is."""
    own = {loose(one.entry.name) for one in entries}
    for one in entries:
        yield one.entry.name, one
        kind, comma, sort = _short(one).partition(", ")
        for name in (_short(one), *[f"{sort} {kind}"] * bool(comma)):
            if loose(name) not in own:
                yield name, one
    for family in families(entries):
        if loose(_short(family)) not in own:
            yield _short(family), family


def index_names(entries: Collection[FoundEntry], language: Words) -> Iterator[Named]:
    """As an index files them: “Wolf, Dire” for Dire Wolf, or for Dire under the heading Wolf."""
    for one in entries:
        words = [word for word in _short(one).split() if word not in language["small_words"]]
        if len(words) > 1:
            yield f"{words[0]}, {' '.join(words[1:])}", one
            yield f"{words[-1]}, {' '.join(words[:-1])}", one
        if one.outer and one.outer.shape == "section":
            yield f"{_short(one.outer)}, {_short(one)}", one


def families(entries: Collection[FoundEntry]) -> dict[FoundEntry, list[FoundEntry]]:
    """Each heading that most of the entries under it are named after, as Black Bear is."""
    under = defaultdict(list)
    for one in entries:
        if one.outer and one.outer.shape != "block":
            under[one.outer].append(one)
    return {
        outer: members
        for outer, members in under.items()
        if 2 * sum(_is_named_after(one, outer) for one in members) > len(members) > 1
    }


def _is_named_after(found: FoundEntry, outer: FoundEntry) -> bool:
    return {*map(loose, _short(outer).split())} < {*map(loose, _short(found).split())}


def _short(found: FoundEntry) -> str:
    return found.entry.name.partition(" (")[0]
