"""Keeps the anchors that links use, and leads links to headings by the headings' own words."""

from collections import Counter
from collections.abc import Collection
from itertools import count
from urllib.parse import unquote

from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.sources.pandoc.tree import Node, node, walk, words

_NAMED = {"Span", "Div", "Table", "Figure", "Link", "Image", "CodeBlock"}


def settle_anchors(blocks: list[Node], kept: Collection[str] | None) -> None:
    """Afterwards every id left in the tree is to be written."""
    nodes = [*walk(blocks)]
    links = [one for one in nodes if one["t"] == "Link" and one["c"][2][0].startswith("#")]
    used = {unquote(link["c"][2][0][1:]) for link in links}
    headings = [(one, heading_id(words(one))) for one in nodes if one["t"] == "Header"]
    slugs = Counter(slug for _, slug in headings)
    names: dict[str, str] = {}
    taken = {*slugs, ""}

    def free(name: str) -> str:
        candidates = (f"{name}-{number}" if number > 1 else name for number in count(1))
        taken.add(chosen := next(one for one in candidates if one not in taken))
        return chosen

    for heading, slug in headings:
        own = heading["c"][1]
        inner = [one["c"][0] for one in walk(heading["c"][2]) if one["t"] == "Span"]
        ids = [attributes[0] for attributes in (own, *inner) if attributes[0]]
        name = next((one for one in ids if one in (kept or ())), "")
        for attributes in (own, *inner):
            attributes[0] = ""
        if not name and used.intersection(ids):
            name = slug if slug and slugs[slug] == 1 else free(slug or "section")
        own[0] = "" if name == slug and slugs[slug] == 1 else name
        names |= {one: name for one in ids if one not in names}
    for attributes in (one["c"][0] for one in nodes if one["t"] in _NAMED):
        name, attributes[0] = attributes[0], ""
        if name in names:
            continue
        if name in (kept or ()):
            attributes[0] = names[name] = name
        elif name and name in used:
            attributes[0] = names[name] = free(heading_id(name).strip("_-") or "place")
    for link in links:
        target = unquote(link["c"][2][0][1:])
        if target in names:
            link["c"][2][0] = f"#{names[target]}"
        elif kept is None and target not in slugs:
            link.update(node("Span", link["c"][:2]))
