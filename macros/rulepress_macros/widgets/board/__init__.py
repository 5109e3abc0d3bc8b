"""The board's page, which its scripts fill from what the reader has stored."""

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element


def board(book: Rulebook) -> Html:
    return element("rp-board", data_search_exclude=True)
