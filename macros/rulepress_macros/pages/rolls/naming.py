"""What the tables of one page are called, and which of them a link to the page means."""

from collections import Counter

from rulepress.random_tables.reading import Reading
from rulepress_macros.pages.anchors import loose
from rulepress_macros.pages.rolls.outline import Block, Section


def distinct_names(printed: list[tuple[str, list[Reading]]]) -> list[list[str]]:
    """A different name for each table: namesakes gain their column's heading, or a number."""
    shared = Counter(name for name, _ in printed)
    used: Counter[str] = Counter()
    names = []
    for name, readings in printed:
        own = []
        for table in (reading.table for reading in readings):
            detail = table.name or (table.columns[0] if shared[name] > 1 else "")
            full = f"{name}: {detail}" if detail and detail != name else name
            used[full.casefold()] += 1
            number = used[full.casefold()]
            own.append(f"{full} {number}" if number > 1 else full)
        names.append(own)
    return names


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
