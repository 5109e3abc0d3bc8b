import re

import pdfplumber
import pytest
from PIL import Image

from rulepress_macros.paper import folding
from tests.support import book, sites
from tests.support.reading import article, pdf_pages, squeezed, words

MONSTERS = [f"Beast{number:02}" for number in range(40)]
OPTIONS = """\
  - rulepress:
      cover: cover.png
      extra_books:
        - title: Players' book
          pages: [index.md, bestiary]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Too thick to fold, with a thin second book of three-line monsters."""
    folder = book.write_book(tmp_path_factory.mktemp("long"), book.Size.of(2))
    filler = book.pages()["index.md"].partition("\n")[2].replace("## ", "")
    for number in range(8):
        text = f"# Land {number}\n\n## Treasure\n\n|d4|Find|\n|-|-|\n|1-4|Tin|\n" + filler * 14
        sites.write(folder / "docs" / "world" / "lands" / f"{number}.md", text)
    sites.write(folder / "docs" / "bestiary" / "index.md", "# Bestiary\n\nSee [it](../index.md).")
    for name in MONSTERS:
        text = f"# {name}\n\n4 HP, bite (d6)\n\n- It lurks.\n- It is {name}last.\n"
        sites.write(folder / "docs" / "bestiary" / f"{name}.md", text)
    sites.write(folder / "docs" / "print.md", "# Print\n\n{{ downloads() }}\n")
    Image.new("RGB", (600, 800), "gray").save(folder / "docs" / "cover.png")
    config = (folder / "mkdocs.yml").read_text(encoding="utf-8")
    sites.write(folder / "mkdocs.yml", config.partition("  - rulepress")[0] + OPTIONS)
    sites.run(folder, "build", "--strict")
    return folder / "site"


@pytest.fixture(scope="module")
def pages(built):
    return pdf_pages(built / "print" / "booklet-a4.pdf")


def page_with(pages, text):
    return next(number for number, page in enumerate(pages[2:], 3) if text in page)


def test_sections_are_parts_in_the_bookmarks_and_contents(built, pages):
    with pdfplumber.open(built / "print" / "booklet-a4.pdf") as pdf:
        marks = [(level, title) for level, title, *_ in pdf.doc.get_outlines()]
        assert len(pdf.pages[0].images) == 1
    at = marks.index((1, "World"))
    assert marks[at : at + 4] == [(1, "World"), (2, "Lands"), (3, "Land 0"), (4, "Treasure")]
    assert marks.count((1, "Bestiary")) == 1
    assert (2, "Bestiary") not in marks
    start = page_with(pages, "WorldLands")
    assert f"World{start}Lands{start}Land0{start}" in pages[1]


def test_short_pages_run_on_and_are_never_split(built, pages):
    assert len({page_with(pages, f"{name}last") for name in MONSTERS}) <= 3
    with pdfplumber.open(built / "print" / "players-book-a4.pdf") as pdf:
        for page in pdf.pages:
            columns = {
                word["text"].rstrip("."): word["x0"] > page.width / 2
                for word in page.extract_words()
            }
            for name in set(MONSTERS) & set(columns):
                assert columns[f"{name}last"] == columns[name]


def test_the_index_gives_the_page_of_each_entry_and_table(pages):
    index = "".join(pages[page_with(pages, "Tablesarein") - 1 :])
    for name in MONSTERS:
        assert f"{name},{page_with(pages, f'{name}last')}" in index
    assert f"Treasure(Land3),{page_with(pages, 'Land3Treasure')}" in index
    assert index.index("Beast39") < index.index("Land0") < index.index("Treasure")


def test_an_extra_book_has_only_its_pages(built):
    text = "".join(pdf_pages(built / "print" / "players-book-letter.pdf"))
    assert "Players'book" in text
    assert "Beast39last" in text
    assert "Land" not in text


def test_a_book_too_thick_is_not_folded_and_the_page_says_why(built):
    page = article(built, "print")
    assert "Booklet to fold. This is not offered" in words(page)
    assert "more than 64 pages" in words(page)
    assert "short edge" in words(page)
    offered = {link["href"].rpartition("/")[2] for link in page.select(".rp-download a")}
    assert offered == {path.name for path in (built / "print").glob("*.pdf")}
    assert {name for name in offered if "folded" in name} == {
        "players-book-a4-folded.pdf",
        "players-book-letter-folded.pdf",
    }


@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("letter", (792, 612))])
def test_folded_sheets_read_in_order(site, paper, size):
    with pdfplumber.open(site / "print" / f"booklet-{paper}-folded.pdf") as pdf:
        assert {(round(side.width), round(side.height)) for side in pdf.pages} == {size}
        halves = [
            [
                [letter for letter in side.chars if (letter["x0"] > side.width / 2) == is_right]
                for is_right in (False, True)
            ]
            for side in pdf.pages
        ]
    # Stack the sheets and fold them: the way in takes a front's right and a back's left.
    way_in = [side[1 - number % 2] for number, side in enumerate(halves)]
    way_out = [side[number % 2] for number, side in enumerate(halves)][::-1]
    texts = [squeezed("".join(letter["text"] for letter in half)) for half in way_in + way_out]
    filled = [text for text in texts if text]
    assert len(texts) % 4 == 0
    assert texts[: len(filled)] == filled
    assert len(texts) - len(filled) < 4
    assert texts[0].startswith("TheBurglarAnunofficial")
    assert [n for n, text in enumerate(filled[1:], 2) if not re.search(f"{n}$", text)] == []
    assert "PulpHerb" in filled[-1]


def test_blank_pages_make_up_the_last_sheet():
    assert folding.sides(6) == [(None, 1), (2, None), (6, 3), (4, 5)]
