"""What the tables of one page are called, and which of them a link to the page means."""

from collections import Counter

from rulepress.prose.forms import Forms
from rulepress.random_tables.reading import Reading
from rulepress.random_tables.surroundings import without_dice
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.finders.sections import Section
from rulepress_macros.pages.labels import table_name
from rulepress_macros.pages.outline import Block


def distinct_names(printed: list[tuple[Block, list[Reading]]], forms: Forms) -> list[list[str]]:
    """A different name for each table.

    Namesakes gain the heading above them, failing that their column's, and at last a number.
    """
    plain = [table_name(block, forms) for block, _ in printed]
    above = [
        _heading_above(block, name, forms) for (block, _), name in zip(printed, plain, strict=True)
    ]
    places = Counter(name for name, _ in set(zip(plain, above, strict=True)))
    stems = [
        f"{outer}: {name}" if outer and places[name] > 1 else name
        for name, outer in zip(plain, above, strict=True)
    ]
    shared = Counter(stems)
    used: Counter[str] = Counter()
    names = []
    for name, (_, readings) in zip(stems, printed, strict=True):
        own = []
        for table in (reading.table for reading in readings):
            detail = table.name or (table.columns[0] if shared[name] > 1 else "")
            full = f"{name}: {detail}" if detail and detail != name else name
            used[full.casefold()] += 1
            number = used[full.casefold()]
            own.append(f"{full} {number}" if number > 1 else full)
        names.append(own)
    return names


def _heading_above(block: Block, name: str, forms: Forms) -> str:
    headings = (without_dice(section.heading, forms) for section in block.section.lineage())
    return next((heading for heading in headings if loose(heading) not in ("", loose(name))), "")


def link_targets(keys: list[tuple[Block, str]]) -> dict[str, str]:
    """A heading stands for the first table under it, or for the only one in its subsections."""
    targets: dict[str, str] = {}
    within: dict[Section, list[str]] = {}
    for block, key in keys:
        for fragment in (key.partition("#")[2], block.element.get("id"), block.section.anchor):
            if fragment:
                targets.setdefault(loose(fragment), key)
        for section in block.section.lineage():
            within.setdefault(section, []).append(key)
    for section, (key, *others) in within.items():
        if section.level > 1 and section.anchor and not others:
            targets.setdefault(loose(section.anchor), key)
    if len(keys) == 1 and keys[0][0].section.level <= 1:
        targets[""] = keys[0][1]  # the page is the table
    return targets
