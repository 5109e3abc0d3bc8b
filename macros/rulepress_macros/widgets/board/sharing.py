"""The controls that send a board elsewhere, and bring one in."""

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, row


def sharing(book: Rulebook, title: str) -> Html:
    extras = {"has_notes": "My notes", "has_fight": "The fight, counters and clocks"}
    if any(not one.once for one in book.switches()):
        extras["has_options"] = "The table’s options"
    panel = element(
        "div",
        element("p", class_="rp-going"),
        element(
            "fieldset",
            element("legend", "These stay behind unless you tick them:"),
            *(checkbox(label, name=name, autocomplete="off") for name, label in extras.items()),
        ),
        row(button("Copy link", "link"), button("Save file", "file")),
        element("p", "An export is a backup of every board, with its notes and its fight."),
        row(button("Export boards", "export"), button("Import boards", "import")),
        element("input", type="file", accept=".json,application/json", hidden=True),
        class_="rp-card",
        id="rp-sharing",
        hidden=True,
    )
    opener = button("Share or import", "open", aria_expanded="false", aria_controls="rp-sharing")
    return element("rp-board-sharing", opener, panel, class_="rp-control", data_book=title)
