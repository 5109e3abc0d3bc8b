"""What must be settled about `![[Page]]` before a page's title and headings are taken."""

from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element

from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.pages.tree import HEADINGS

EMBED = "data-rp-embed"
"""Marks a link that is to give way to what it leads to."""
IsKeptFrom = Callable[[str, str, bool], bool]
"""Whether the readers of a page may not see what a path on it names, between [[ and ]] or not."""


def names_a_page(address: str) -> bool:
    return "//" not in address and address.partition("#")[0].lower().endswith(PAGE_ENDINGS)


def make_room_for_a_title(root: Element) -> None:
    """A page that opens with `# ![[Marsh]]` has Marsh for its first section, not for its title."""
    first = root[0] if len(root) else root
    if first.tag == "h1" and not first.text and len(first) and EMBED in first[0].attrib:
        lower = dict(pairwise(HEADINGS))
        for element in root.iter():
            element.tag = lower.get(element.tag, element.tag)
