"""Tells the reader of a printed average that its author knows to be wrong."""

from rulepress.text.numbers import decimal
from rulepress_macros.pages.finders.averages import Average
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.rendering.edits import Edits
from rulepress_macros.pages.tree import Element


def add_errata(found: Findings, edits: Edits) -> None:
    for average in found.of(Average):
        if average.erratum:
            dice = average.dice
            note = average.erratum.note or f"{dice.written} averages {decimal(average.mean)}."
            shown = Element("small", {"class": "rp-note"}, [f"Erratum: {note}"])
            edits.append(dice.block.element, [Element("br"), shown])
