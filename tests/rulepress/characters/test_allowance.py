import pytest

from rulepress.characters.allowance import allowance, counted_note

FIFTY = "word " * 49 + "end."
FORTY_EIGHT = "word " * 47 + "end."


@pytest.mark.parametrize(
    ("text", "level", "said"),
    [
        ("", 1, "0 of 50 words."),
        (FIFTY, 1, "50 of 50 words."),
        (f"{FIFTY} Then I fled.", 1, "53 of 50 words: 3 words too many."),
        ("I pick locks. I run fast.", 3, "6 of 50 words, and 0 of 2 extra sentences."),
        (f"{FIFTY} Then I fled.", 2, "50 of 50 words, and 1 of 1 extra sentence."),
        (f"{FORTY_EIGHT} Then I fled. Far.", 3, "48 of 50 words, and 2 of 2 extra sentences."),
        (
            f"{FIFTY} I robbed Col. Hay and St. Agnes’s\nshrine, e.g. its plate!",
            2,
            "50 of 50 words, and 1 of 1 extra sentence.",
        ),
        (
            f"{FIFTY} So did I. “Why?” I hid",
            3,
            "50 of 50 words, and 3 of 2 extra sentences: 1 sentence too many.",
        ),
        ("I pick locks — and pockets - well—very well.", 1, "8 of 50 words."),
        (
            f"{FIFTY} I took rings, cups, etc. from a shrine… and “why?” was all I heard.",
            2,
            "50 of 50 words, and 1 of 1 extra sentence.",
        ),
        (
            f"{FIFTY} I took cups etc. Then I fled. —",
            3,
            "50 of 50 words, and 2 of 2 extra sentences.",
        ),
        (f"One {FIFTY}", 3, "51 of 50 words, and 0 of 2 extra sentences: 1 word too many."),
    ],
)
def test_sentences_count_as_words_until_one_would_pass_the_limit(book, text, level, said):
    counted = allowance(counted_note(book), text, level)
    assert (str(counted), counted.fits) == (said, "too many" not in said)
