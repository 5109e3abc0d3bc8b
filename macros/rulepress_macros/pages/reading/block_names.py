"""Obsidian's `^name`, which marks a block for links and embeds."""

import re
from xml.etree.ElementTree import Element, SubElement

from rulepress_macros.pages.anchors import block_id
from rulepress_macros.pages.reading.raw_html import NO_TAG
from rulepress_macros.pages.tree import HEADINGS

NAME = re.compile(r"\^([A-Za-z0-9-]+)")
_AT_THE_END = re.compile(rf"(?<!\s)\s+{NAME.pattern}\s*\Z")
_PLAINLY_A_NAME = re.compile(r"[\d-]*[A-Za-z]|\d{5}")
_POWER = re.compile(r"(?:[\d)] +\^-?\d{1,3}|\b\w{1,2} +\^\d)\s*\Z")  # 10 ^12, or 5 ft ^2


def is_a_name(name: str, *, reference: bool) -> bool:
    return any(map(str.isalnum, name)) if reference else bool(_PLAINLY_A_NAME.match(name))


def name_ending(text: str, *, reference: bool) -> re.Match[str] | None:
    named = _AT_THE_END.search(text) if "^" in text else None
    is_meant = named and is_a_name(named[1], reference=reference) and not _POWER.search(text)
    return named if is_meant else None


def give_name(element: Element, name: str) -> None:
    """What has an id, or will get one, keeps it."""
    if element.get("id") or element.tag in (NO_TAG, *HEADINGS):
        element = SubElement(element, "span")
    element.set("id", block_id(name))
