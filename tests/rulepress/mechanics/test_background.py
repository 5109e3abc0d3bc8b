import pytest

from rulepress.mechanics.background import allowance

FIFTY = "word " * 49 + "end."


@pytest.mark.parametrize(
    ("text", "level", "words", "fits"),
    [
        ("", 1, 0, True),
        (FIFTY, 1, 50, True),
        (f"{FIFTY} Then I fled.", 1, 53, False),
        (f"{FIFTY} Then I fled.", 2, 50, True),
        (f"{FIFTY} I robbed St. Agnes’s\nwell-kept shrine!", 2, 50, True),
        (f"{FIFTY} I fled. “Why?” I hid", 3, 52, False),
    ],
)
def test_the_last_sentences_lie_outside_the_words(book, text, level, words, fits):
    counted = allowance(book.mechanics["pool"], text, level)
    assert (counted.words, counted.fits) == (words, fits)
