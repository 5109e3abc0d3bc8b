import pdfplumber
import pytest

from tests.support import sites
from tests.support.reading import article, pdf_pages, rows, squeezed

SIZES = {"a4": (595, 842), "letter": (612, 792)}
CHAPTERS = ("burglar", "ability-roll", "d6-pool", "other-mechanics", "odds", "rulings")
pytestmark = pytest.mark.parametrize("paper", SIZES)


def printed_rows(site, page):
    return [
        squeezed("".join(row))
        for table in article(site, page).select("table")
        for row in rows(table)
    ]


@pytest.mark.parametrize("name", ["booklet", "gm-screen", "burglar-sheet"])
def test_paper_tags_and_fonts(site, name, paper):
    path = site / "print" / f"{name}-{paper}.pdf"
    with pdfplumber.open(path) as pdf:
        assert {tuple(sorted((round(page.width), round(page.height)))) for page in pdf.pages} == {
            SIZES[paper]
        }
        assert "StructTreeRoot" in pdf.doc.catalog
        assert len(pdf.pages) == 1 or name == "booklet"
    assert b"/FontFile" in path.read_bytes()
    assert b"/Subtype/Image" not in path.read_bytes().replace(b" ", b"")  # charts are vectors
    assert (site / "print" / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_the_booklet_has_every_table_row_and_a_spread_for_the_burglar(site, paper):
    pages = pdf_pages(site / "print" / f"booklet-{paper}.pdf")
    for chapter in CHAPTERS:
        text = "".join(pages[1:3] if chapter == "burglar" else pages)
        assert [row for row in printed_rows(site, chapter) if row not in text] == []
    assert "Sneakingpastawatcher" in pages[2]
    assert "Theabilityroll" in pages[3][:60]
    assert "abilityroll(p.4)" in pages[1]
    assert "PulpHerb" in pages[-1]
    assert "rulepressnew" not in "".join(pages)


def test_the_booklet_has_bookmarks_and_links(site, paper):
    with pdfplumber.open(site / "print" / f"booklet-{paper}.pdf") as pdf:
        titles = [title for level, title, *_ in pdf.doc.get_outlines() if level == 1]
        assert len(pdf.pages[1].annots) >= 5
    assert titles == [
        "The Burglar",
        "The ability roll",
        "The d6 pool",
        "Other mechanics",
        "The odds",
        "Rulings",
    ]


def test_the_screen_is_whole_and_legible(site, paper):
    path = site / "print" / f"gm-screen-{paper}.pdf"
    (text,) = pdf_pages(path)
    assert [row for row in printed_rows(site, "gm-screen") if row not in text] == []
    with pdfplumber.open(path) as pdf:
        assert min(letter["size"] for letter in pdf.pages[0].chars) >= 7.99


def test_each_class_has_a_sheet_with_every_roll(site, homebrew, book, paper):
    (text,) = pdf_pages(site / "print" / f"burglar-sheet-{paper}.pdf")
    assert all(squeezed(task.name) in text for _, task in book.classes["burglar"].tasks.values())
    (text,) = pdf_pages(homebrew / "print" / f"cutpurse-sheet-{paper}.pdf")
    assert all(squeezed(name) in text for name in (sites.AWKWARD, "Poison", "Scale", "Filch"))
