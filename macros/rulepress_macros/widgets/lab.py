"""The odds lab."""

from collections.abc import Sequence

from rulepress.views.lab import MOST_EXPRESSIONS, VIEWS
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets import controls


def lab(expressions: Sequence[str]) -> Html:
    labels = ("Dice", "Second", "Third", "Fourth")
    padded = [*expressions, *[""] * MOST_EXPRESSIONS]
    forms = (
        element(
            "form",
            controls.row(
                controls.dice_field(label, "dice", notation),
                controls.submit(aria_label=f"Roll the {place}"),
            ),
            element("output"),
            class_=f"rp-series-{slot}",
        )
        for slot, (label, notation) in enumerate(zip(labels, padded, strict=False), 1)
        for place in ["first" if slot == 1 else label.lower()]
    )
    return controls.card(
        "rp-lab",
        element("div", *forms, class_="rp-lab-forms"),
        controls.row(
            controls.choice("Show", "view", VIEWS.items()),
            controls.checkbox("Fractions", name="fractions"),
            controls.button("Copy link", "share"),
            controls.button("Print", "print"),
            class_="rp-lab-options",
        ),
        element("p", role="status"),
        element("div", class_="rp-lab-results"),
    )
