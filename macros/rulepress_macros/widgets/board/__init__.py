"""The board's page, which its scripts fill from what the reader has stored."""

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element, joined
from rulepress_macros.widgets.board.page import adders, boards, history, news, pins
from rulepress_macros.widgets.board.sharing import sharing


def board(book: Rulebook, title: str) -> Html:
    """What is counted comes first, so that a phone has it at hand."""
    bar = (*adders(), element("rp-board-printing"), sharing(book, title))
    count = (element("rp-fight", data_order=book.fight.order), element("rp-counters"))
    shown = element(
        "rp-board",
        boards(),
        element(
            "div",
            element("div", *bar, class_="rp-board-tools screen-only"),
            element("div", *count, class_="rp-board-count"),
            pins(),
            history(),
            class_="rp-board-parts",
            hidden=True,
        ),
        news(),
        class_="rp-control",
        data_search_exclude=True,
    )
    return joined([shown, element("noscript", "The board needs JavaScript, which is turned off.")])
