"""The controls of the board's page itself: its boards, pins, history and news."""

from rulepress.boards.board import LONGEST_NAME
from rulepress.boards.housekeeping import FIRST_NAME
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, choice, field, row, submit

_HOW_TO_PIN = (
    "Nothing is pinned yet. On any page of the book, use the pin beside a heading, a table, an "
    "entry or a roll, and it will be here, ready to roll. The board is kept in this browser."
)


def boards() -> Html:
    """The script puts the page's title before the button that opens the rest."""
    panel = element(
        "div",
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
        element("details", element("summary", "Deleted boards"), element("ul"), hidden=True),
        id="rp-boards",
        class_="rp-card",
        hidden=True,
    )
    opener = button(
        "Boards", "manage", aria_expanded="false", aria_controls="rp-boards", data_shifts=True
    )
    return element(
        "rp-boards",
        row(opener, class_="rp-board-title"),
        panel,
        element("p", class_="rp-warning", role="alert"),
        class_="screen-only",
        data_first_name=FIRST_NAME,
    )


def adders() -> list[Html]:
    """Two of them stand in for a part's own button while that part is not in use."""
    return [
        button(
            "Fight", "begin", aria_label="Add to the fight", data_part="rp-fight", data_shifts=True
        ),
        button(
            "Counter",
            "begin",
            aria_label="Add a counter or clock",
            data_part="rp-counters",
            data_shifts=True,
        ),
        button("Note", "add_note", aria_label="Add a note", data_shifts=True),
    ]


def pins() -> Html:
    return element(
        "rp-pins",
        element("p", _HOW_TO_PIN, class_="rp-no-pins", hidden=True),
        element("div", class_="rp-pin-list"),
    )


def history() -> Html:
    summary = element("summary", "History")
    return element("details", summary, element("ol"), class_="rp-history screen-only", hidden=True)


def news() -> Html:
    said = element("p", role="status", tabindex=-1)
    return row(said, button("Undo", "undo", hidden=True), class_="rp-news screen-only")
