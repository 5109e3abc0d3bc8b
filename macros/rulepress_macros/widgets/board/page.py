"""The controls of the board's page itself: its boards, pins, history and news."""

from rulepress.boards.board import LONGEST_NAME
from rulepress.boards.housekeeping import FIRST_NAME
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, choice, field, row, submit

_HOW_TO_PIN = (
    "Nothing is pinned yet. On any page of the book, use the pin beside a heading, a table, an "
    "entry or a roll, and it will be here, ready to roll."
)


def boards() -> Html:
    return element(
        "rp-boards",
        row(
            choice("Board", "board", []),
            button("New", "create", aria_label="New board", data_shifts=True),
            button("Rename", "rename", aria_label="Rename board", aria_expanded="false"),
            button("Delete", "remove", aria_label="Delete board", data_shifts=True),
        ),
        element(
            "form",
            field("Board’s name", "name", maxlength=LONGEST_NAME, enterkeyhint="done"),
            submit("Save name"),
            class_="rp-row",
            hidden=True,
        ),
        element("p", class_="rp-warning", role="alert"),
        element("details", element("summary", "Deleted boards"), element("ul"), hidden=True),
        class_="screen-only",
        data_first_name=FIRST_NAME,
    )


def pins() -> Html:
    return element(
        "rp-pins",
        element("p", _HOW_TO_PIN, class_="rp-no-pins", hidden=True),
        element("div", class_="rp-pin-list"),
        row(button("Add a note", "add_note", data_shifts=True), class_="screen-only"),
    )


def history() -> Html:
    summary = element("summary", "History")
    return element("details", summary, element("ol"), class_="rp-history", hidden=True)


def news() -> Html:
    said = element("p", role="status", tabindex=-1)
    return row(said, button("Undo", "undo", hidden=True), class_="rp-news screen-only")
