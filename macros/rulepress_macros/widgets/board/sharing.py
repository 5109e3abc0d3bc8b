"""The controls that send a board elsewhere, and bring one in."""

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, row


def sharing(book: Rulebook, title: str) -> Html:
    extras = {"has_notes": "My notes", "has_fight": "The fight, counters and clocks"}
    if labels := dict.fromkeys(f"“{one.label}”" for one in book.switches() if not one.once):
        extras["has_options"] = f"The table’s options: {', '.join(labels)}"
    panel = element(
        "div",
        element("p", class_="rp-going"),
        element(
            "fieldset",
            element("legend", "These stay behind unless you tick them:"),
            *(checkbox(label, name=name, autocomplete="off") for name, label in extras.items()),
        ),
        row(button("Copy link", "link"), button("Save this board as a file", "file")),
        element("p", "For a backup or another device, export every board, with notes and fights."),
        row(button("Export boards", "export"), button("Import boards", "import")),
        element("input", type="file", accept=".json,application/json", hidden=True),
        class_="rp-card",
        id="rp-sharing",
        hidden=True,
    )
    opener = button(
        "Share",
        "open",
        aria_label="Share or import",
        aria_expanded="false",
        aria_controls="rp-sharing",
    )
    return element("rp-board-sharing", opener, panel, class_="rp-control", data_book=title)
