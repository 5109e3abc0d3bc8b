"""Which of the book's pages each page of the source stands for, whatever it is called now."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from rulepress_macros.authoring.updating.record import Record, Written
from rulepress_macros.authoring.updating.secrecy import runs_in

_ALIKE = 0.5


def successors(
    before: Record, after: Record, copies: Mapping[str, str], incoming: Mapping[str, str]
) -> dict[str, str]:
    """New names by old ones. `copies` has the book's pages, and `incoming` the source's."""
    # A file's page may change its name, as a home page does when it becomes private.
    old, new = _by_sole_origin(before), _by_sole_origin(after)
    found = {name: new[origin] for origin, name in old.items() if origin in new}
    free = after.pages.keys() - found.values()
    found |= {name: name for name in before.pages if name in free and name not in found}
    lost = {name: copies.get(name, "") for name in before.pages if name not in found}
    fresh = {name: incoming[name] for name in free.difference(found.values(), copies)}
    return found | likenesses(lost, fresh, before.pages)


def likenesses(
    lost: Mapping[str, str], new: Mapping[str, str], imported: Mapping[str, Written]
) -> dict[str, str]:
    """For each `lost` page, the `new` one that says much the same, or just what was `imported`."""
    scores: Counter[tuple[str, str]] = Counter()
    holding: dict[str, list[str]] = defaultdict(list)
    runs = {name: runs_in(text) for name, text in new.items()} if lost else {}
    for name in runs:
        for key in (*runs[name], Written.of(new[name]).digest):
            holding[key].append(name)
    for old, text in lost.items():
        own = runs_in(text)
        for name, shared in Counter(name for run in own for name in holding.get(run, ())).items():
            if (likeness := 2 * shared / (len(own) + len(runs[name]))) > _ALIKE:
                scores[old, name] = round(100 * likeness)
        for name in holding.get((imported.get(old) or Written.of(text)).digest, ()):
            scores[old, name] += 101
    found: dict[str, str] = {}
    taken = set()
    for old, name in sorted(scores, key=lambda pair: (-scores[pair], pair)):
        if old not in found and name not in taken:
            found[old] = name
            taken.add(name)
    return found


def _by_sole_origin(record: Record) -> dict[str, str]:
    counts = Counter(page.origin for page in record.pages.values())
    pages = record.pages.items()
    return {page.origin: name for name, page in pages if page.origin and counts[page.origin] == 1}
