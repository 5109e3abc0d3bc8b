"""Where pages and columns end. Each case comes in a range of lengths, so some meet the foot."""

import re
from collections import Counter, defaultdict

import pdfplumber
import pytest

from tests.support import sites

LEADS = range(0, 24, 2)
CLOSINGS = (20, 70)
TAILS = range(30, 44)


def lines(name, count):
    return "\n\n".join(f"{name}line{at}" for at in range(count))


def sectioned(name):
    """One long run of rows, and then short ones."""
    rows = "".join(
        f'<tr><th scope="rowgroup">Part {part}</th></tr>'
        + f"<tr><td>{name}part{part}</td><td>rather long words, for a row</td></tr>" * count
        for part, count in enumerate((36, 7, 7, 7))
    )
    return (
        f'<table class="rp-table"><thead><tr><th>Line</th><th>Note</th></tr></thead>{rows}</table>'
    )


PAGES = {
    **{f"table{n}": f"{lines('lead', 14 + n)}\n\n{sectioned(f'table{n}')}" for n in LEADS},
    **{
        f"closing{n}": f"{lines(f'closing{n}', n)}\n\n## Thanks {{ .new-column }}\n\nthanks{n}"
        for n in CLOSINGS
    },
    **{f"tail{n}": lines(f"tail{n}", n) for n in TAILS},
    "last": "The end.",
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = sites.without_bestiary(sites.starter(tmp_path_factory.mktemp("breaks") / "book"))
    for name, text in PAGES.items():
        sites.write(folder / "docs" / f"{name}.md", f"# Title{name}\n\n{text}\n")
    navigation = "".join(f"  - {name}.md\n" for name in PAGES)
    sites.edit(folder / "mkdocs.yml", "nav:\n", f"nav:\n{navigation}")
    sites.run(folder, "build", "--strict")
    return folder / "site" / "print"


def halves(path):
    """The words in each column, or on each folded page, by the sheet and the side of it."""
    found = defaultdict(list)
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            for word in page.extract_words():
                found[page.page_number, word["x0"] > page.width / 2].append(word["text"])
    return found


def place_of(word, columns):
    return next(place for place, words in columns.items() if word in words)


@pytest.mark.parametrize("name", ["letter", "a4-folded"])
def test_a_break_leaves_no_stub_of_a_table_and_parts_no_short_section(printed, name):
    pieces = defaultdict(list)
    for words in halves(printed / f"booklet-{name}.pdf").values():
        for word, count in Counter(words).items():
            if match := re.fullmatch(r"table\d+part(\d)", word):
                pieces[match[1] == "0"].append(count)
    assert set(pieces[False]) == {7}
    assert 4 <= min(pieces[True]) < 36


def test_a_short_closing_topic_takes_a_new_column_but_not_a_new_page(printed):
    columns = halves(printed / "booklet-letter.pdf")
    for count, is_in_second in zip(CLOSINGS, (False, True), strict=True):
        page, side = place_of(f"closing{count}line{count - 1}", columns)
        assert side == is_in_second
        assert place_of(f"thanks{count}", columns) == (page, True)


def test_a_folded_page_is_not_left_to_a_chapters_last_lines(printed):
    pages = halves(printed / "booklet-a4-folded.pdf")
    shared = 0
    for count in TAILS:
        words = pages[place_of(f"tail{count}line{count - 1}", pages)]
        following = f"Titletail{count + 1}" if count + 1 in TAILS else "Titlelast"
        if sum(word.startswith(f"tail{count}line") for word in words) <= 4:
            assert words.count(following) == 2  # as the title, and in the running head
            shared += 1
    assert shared
