"""Whom the dice in a drawn stat block belong to."""

from rulepress_macros.pages.labels import Subject
from rulepress_macros.pages.outline import Block
from rulepress_macros.pages.tree import Element


def subject_in_stat_block(block: Block) -> Subject:
    """The creature and its field or trait, as in “Mud Imp: Pinch”. Empty outside a stat block."""
    label = ""
    for element in block.element.lineage():
        if element.tag == "dd" and element.parent:
            label = "".join(term.words() for term in element.parent.elements("dt"))
        elif "rp-stat-trait" in element.classes:
            label = _words_of("rp-stat-label", element).rstrip(".:")
        elif "rp-stat-block" in element.classes:
            name = _words_of("rp-stat-name", element) or block.section.heading
            return tuple(filter(None, (name, label)))
    return ()


def _words_of(kind: str, holder: Element) -> str:
    return next((one.words() for one in holder.descendants() if kind in one.classes), "")
