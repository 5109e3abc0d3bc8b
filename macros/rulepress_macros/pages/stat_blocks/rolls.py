"""What rolls in a drawn stat block, and whom it belongs to."""

from dataclasses import replace

from rulepress_macros.pages.labels import Subject
from rulepress_macros.pages.outline import Block
from rulepress_macros.pages.page import PageOptions
from rulepress_macros.pages.stat_blocks.keys import DICE_FORMS
from rulepress_macros.pages.tree import Element


def options_for(block: Block, options: PageOptions) -> PageOptions:
    is_within = options.reference and any(
        one.get("class") == "rp-stat-block" for one in block.element.lineage()
    )
    return replace(options, forms={**DICE_FORMS, **options.forms}) if is_within else options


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
