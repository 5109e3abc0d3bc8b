"""Which of the book's pages each page of the source stands for, whatever it is called now."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from posixpath import basename

from rulepress_macros.authoring.importing.record import Record, Written
from rulepress_macros.authoring.updating.secrecy import runs_in

_ALIKE, _COMMON = 0.5, 10


def successors(
    before: Record, after: Record, copies: Mapping[str, str], incoming: Mapping[str, str]
) -> dict[str, str]:
    """New names by old ones. `copies` has the book's pages, and `incoming` the source's."""
    # A file's page may change its name, as a home page does when it becomes private.
    old, new = _by_sole_origin(before), _by_sole_origin(after)
    found = {name: new[origin] for origin, name in old.items() if origin in new}
    taken = {*copies, *before.pages}
    found = {name: other for name, other in found.items() if other == name or other not in taken}
    free = after.pages.keys() - found.values()
    found |= {name: name for name in before.pages if name in free and name not in found}
    lost = {name: copies.get(name, "") for name in before.pages if name not in found}
    fresh = {name: incoming[name] for name in free.difference(taken)}
    return found | likenesses(lost, fresh, before.pages)


def likenesses(
    lost: Mapping[str, str], new: Mapping[str, str], imported: Mapping[str, Written]
) -> dict[str, str]:
    """For each `lost` page, the `new` one that says much the same, or just what was `imported`."""
    if not (lost and new):
        return {}
    scores: dict[tuple[str, str], tuple[float, bool]] = {}
    holding: dict[str, list[str]] = defaultdict(list)
    runs = {name: runs_in(text) for name, text in new.items()}
    for name in sorted(runs):
        for key in (*runs[name], Written.of(new[name]).digest):
            holding[key].append(name)
    for old, text in lost.items():
        own, same = runs_in(text), holding.get((imported.get(old) or Written.of(text)).digest, [])
        # What every stat block says tells none apart, and would make this slow.
        telling = (holding[run] for run in sorted(own) if len(holding[run]) <= _COMMON)
        likely = Counter(name for names in telling for name in names).most_common(_COMMON)
        for name in same or dict(likely):
            likeness = 2 if same else 2 * len(own & runs[name]) / (len(own) + len(runs[name]))
            if likeness > _ALIKE:
                scores[old, name] = likeness, basename(old) == basename(name)
    found: dict[str, str] = {}
    taken = set()
    for old, name in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
        if old not in found and name not in taken:
            found[old] = name
            taken.add(name)
    return found


def _by_sole_origin(record: Record) -> dict[str, str]:
    counts = Counter(page.origin for page in record.pages.values())
    pages = record.pages.items()
    return {page.origin: name for name, page in pages if page.origin and counts[page.origin] == 1}
