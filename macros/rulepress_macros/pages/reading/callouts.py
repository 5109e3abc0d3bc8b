"""A callout as the elements that Material styles."""

from itertools import chain
from xml.etree.ElementTree import Element, SubElement

DOCSIFY_NOTES = {"!> ": "warning", "?> ": "tip"}
# GitHub's and Obsidian's kinds of callout that Material knows by another name.
_KINDS = {
    "abstract": ("summary", "tldr"),
    "danger": ("error", "caution"),
    "failure": ("fail", "missing"),
    "info": ("todo",),
    "question": ("help", "faq"),
    "quote": ("cite",),
    "success": ("check", "done"),
    "tip": ("hint", "important"),
    "warning": ("attention",),
}


def is_a_kind(name: str) -> bool:
    return name.lower() in ("note", *_KINDS, *chain(*_KINDS.values()))


def add(parent: Element, word: str, fold: str) -> Element:
    """Its one child is for its title. `fold` is + or - for one that opens and shuts."""
    kind = next((name for name, others in _KINDS.items() if word in others), word)
    if fold:
        callout = SubElement(parent, "details", {"class": kind})
        SubElement(callout, "summary")
    else:
        callout = SubElement(parent, "div", {"class": f"admonition {kind}"})
        SubElement(callout, "p", {"class": "admonition-title"})
    if fold == "+":
        callout.set("open", "open")
    return callout
