"""How many creatures a result gives: a number, the dice that are rolled for it, or none."""

import pytest

from rulepress.random_tables.results import read_cell
from rulepress.random_tables.table import Lead
from rulepress.text.words import language_of
from rulepress_macros.pages.linking.counts import in_figures, in_words

COUNTS = {
    "7 (2d6) goblins": 7,
    "4 (1d6 + 1) hungry goblins": 4,
    "7(2W6) goblins": 7,
    "An ogre and 7 (2d6) goblins": 7,
    "1d4 wolves and 7 (2d6) goblins": 7,
    "2d6 (7) goblins": "2d6",
    "2d6 goblins": "2d6",
    "1d6 + 1 goblins": "1d6 + 1",
    "1d4 wolves + 2 goblins": 2,
    "3 x goblins": 3,
    "3× goblins": 3,
    "goblins ×3": 3,
    "goblins x 12, asleep": 12,
    "goblins × 2d4": "2d4",
    "Three goblins": 3,
    "2 wolves and two goblins": 2,
}
IN_DOUBT = [
    "goblins",
    "(2d6) goblins",
    "goblins (3)",
    "goblins (d6)",
    "goblins x 2-5",
    "2-5 goblins",
    "2 – 5 goblins",
    "2 to 5 goblins",
    "1 or 2 goblins",
    "one or two goblins",
    "twenty-two goblins",
    "1d4 or 1d6 goblins",
    "1 000 goblins",
    "2 dozen goblins",
    "2 HD goblins",
    "3 of the goblins",
    "A camp (1d6 + 1 goblins)",
]


@pytest.mark.parametrize(("text", "count"), [*COUNTS.items(), *dict.fromkeys(IN_DOUBT).items()])
def test_a_count_is_the_books_or_there_is_none(text, count):
    cell, start, english = read_cell(text, (0, 0), {}), text.index("goblins"), language_of("")
    lead = Lead(start, start + len("goblins"), "", fighter="{}")
    lead = in_words(in_figures(lead, cell, english), cell, english)
    dice = None if lead.counted_by is None else cell.dice[lead.counted_by]
    assert (text[dice.start : dice.end] if dice else lead.how_many) == count
