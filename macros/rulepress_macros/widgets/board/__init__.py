"""The board's page, which its scripts fill from what the reader has stored."""

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element, joined
from rulepress_macros.widgets.board.page import boards, history, news, pins
from rulepress_macros.widgets.board.sharing import sharing


def board(book: Rulebook, title: str) -> Html:
    """What is counted comes first, so that a phone has it at hand."""
    count = (
        element("rp-fight"),
        # Each part on a line of its own.
        element("rp-counters"),
    )
    passing_on = (
        sharing(book, title),
        # What takes the board elsewhere.
        element("rp-board-printing"),
    )
    shown = element(
        "rp-board",
        boards(),
        element(
            "div",
            element("div", *count, class_="rp-board-count"),
            pins(),
            element("div", *passing_on, history(), class_="rp-board-tools screen-only"),
            class_="rp-board-parts",
            hidden=True,
        ),
        news(),
        class_="rp-control",
        data_search_exclude=True,
    )
    return joined([shown, element("noscript", "The board needs JavaScript, which is turned off.")])
