"""What must be settled about `![[Page]]` before a page's title and headings are taken."""

import re
from collections.abc import Callable
from itertools import pairwise
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading.code import outside_code
from rulepress_macros.pages.reading.source import WIKI_BAR
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.pages.tree import HEADINGS

EMBED = "data-rp-embed"
"""Marks a link that is to give way to what it leads to."""
_TYPED = (
    r"(?<!\\)!(?:\[\[(?P<wiki>[^\[\]\n]+)\]\]"
    r"""|\[[^\[\]\n]*\]\(<?(?P<address>(?<=<)[^<>\n]+|[^\s()<>]+)>?(?: +"[^"\n]*")?\))"""
)


def names_a_page(address: str) -> bool:
    return "//" not in address and address.partition("#")[0].lower().endswith(PAGE_ENDINGS)


def without_private(
    text: str, is_private: Callable[[str, bool], bool]
) -> tuple[str, list[Diagnostic]]:
    """Even the name of a private page, or of its heading, may be a secret.

    `is_private` takes a path as typed, and whether that was between [[ and ]]. Lines count from 0.
    """
    faults: list[Diagnostic] = []

    def kept(embed: re.Match[str]) -> str:
        typed = embed["wiki"] or unquote(embed["address"])
        path = re.split(f"[#^|{WIKI_BAR}]", typed)[0].strip()
        if not (path and is_private(path, bool(embed["wiki"]))):
            return embed[0]
        what = f"The embed of “{path}” is left out, since that is a draft or a private page."
        fix = "Remove the embed, or publish what it shows."
        faults.append(Diagnostic(text.count("\n", 0, embed.start()), what, fix))
        return ""

    lines = (outside_code(_TYPED, kept, text) if "![" in text else text).split("\n")
    for line in (fault.line or 0 for fault in faults):
        lines[line] = re.sub(r"^([ >]*)#+ *$", r"\1", lines[line])  # it was all of a heading
    return "\n".join(lines), faults


def make_room_for_a_title(root: Element) -> None:
    """A page that opens with `# ![[Marsh]]` has Marsh for its first section, not for its title."""
    first = root[0] if len(root) else root
    if first.tag == "h1" and not first.text and len(first) and EMBED in first[0].attrib:
        lower = dict(pairwise(HEADINGS))
        for element in root.iter():
            element.tag = lower.get(element.tag, element.tag)
