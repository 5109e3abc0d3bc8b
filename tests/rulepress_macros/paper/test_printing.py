"""Paper on its own: pages as plain values in, and PDFs out."""

import io
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

from rulepress.diagnostics import Diagnostics
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import Scores
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.tree import Element, Markup
from rulepress_macros.paper import index, writer
from rulepress_macros.paper.compositor import Compositor
from rulepress_macros.paper.manuscript import Imprint, Manuscript, SiteFile
from rulepress_macros.paper.press import Press
from rulepress_macros.paper.publications.books import Book
from rulepress_macros.paper.publications.catalogue import catalogue
from rulepress_macros.paper.publications.publication import PrintError
from rulepress_macros.paper.selection import Selection
from rulepress_macros.paper.typesetter import Typesetter
from tests.support.reading import pdf_pages, printed_words

SETTINGS = Path("site.yml")


def compositor_of(*trees, files=()):
    pages = {
        f"{at}.md": Page(f"{at}.md", f"{at}/", f"Page {at}", tree, Path(f"docs/{at}.md"))
        for at, tree in enumerate(trees)
    }
    manuscript = Manuscript(
        Imprint("Marsh"),
        [*pages],
        pages,
        pages.get,
        files,
        Rulebook({}, Scores()),
        [],
        None,
        SETTINGS,
        Path("rules"),
    )
    return Compositor(manuscript, Typesetter(Path("no fonts")), Diagnostics())


def printed(compositor):
    written = {}
    book = Book("booklet", "Booklet", "", Selection(["*"]))
    Press([book], compositor, written.__setitem__).print_if_offered(book.pdf("letter"))
    return io.BytesIO(written[book.pdf("letter")])


def test_a_cell_that_spans_rows_keeps_those_beside_it_in_their_columns():
    html = """<table><tr><th>Place<th>Beast<th>Hoard
        <tr><td rowspan="2">Fen<td>Newt<td>Tin<tr><td>Heron<td>Gold</table>"""
    at = {word["text"]: word for word in printed_words(printed(compositor_of(parse(html))))[-1]}
    assert at["Heron"]["x0"] == pytest.approx(at["Beast"]["x0"])
    assert at["Gold"]["x0"] == pytest.approx(at["Hoard"]["x0"])
    assert at["Newt"]["top"] < at["Fen"]["top"] < at["Heron"]["top"]


def test_the_index_files_a_name_under_the_word_after_its_article():
    names = ["An Urn", "The Bog", "Theatre", "Crow", "A Mill"]
    compositor = compositor_of(parse("".join(f"<h2>{name}</h2>" for name in names)))
    entries = index.entries_of([compositor.chapter("0.md")])
    filed = ["The Bog", "Crow", "A Mill", "Page 0", "Theatre", "An Urn"]
    assert [entry.name for entry in entries] == filed
    assert '#index-letter("B");#index-line([#"The Bog"' in index.source(entries)


def test_markup_prints_as_its_text_and_a_fragment_as_its_children():
    fragment = Element("", children=["Take ", Markup("<button>d6</button>", "d6"), " coins."])
    tree = Element("", children=[Element("p", children=[fragment])])
    assert "Taked6coins." in pdf_pages(printed(compositor_of(tree)))[-1]


def test_a_warning_has_the_line_of_its_element():
    compositor = compositor_of(parse('<p data-rp-line="1"><video></video></p>', [3, 7]))
    compositor.chapter("0.md")
    assert [(one.file, one.line) for one in compositor.diagnostics] == [(Path("docs/0.md"), 7)]


@pytest.mark.parametrize(
    ("kind", "width"), [("JPEG", 2400), ("PNG", 2400), ("WEBP", 2400), ("WEBP", 6400)]
)
def test_a_photograph_is_printed_no_larger_than_paper_can_show(kind, width):
    content = io.BytesIO()
    Image.new("RGB", (width, width // 2), "teal").save(content, kind, method=0)
    file = SiteFile("view", "view", content.getvalue)
    compositor = compositor_of(parse('<img src="../view" width="192">'), files=[file])
    with pdfplumber.open(printed(compositor)) as pdf:
        (image,) = pdf.pages[-1].images
    assert image["srcsize"] == (520, 260)  # two inches by one
    assert (image["width"], image["height"]) == pytest.approx((144, 72), abs=0.1)


def test_a_book_that_cannot_be_typeset_names_the_page_at_fault(monkeypatch):
    words = writer.words
    monkeypatch.setattr(writer, "words", lambda text: "#panic()" if text == "bad" else words(text))
    with pytest.raises(PrintError) as caught:
        printed(compositor_of(parse("good"), parse("bad"), parse("good")))
    assert caught.value.diagnostic.file == Path("docs/1.md")


@pytest.mark.parametrize(
    "book", [Selection([], subtitle="Mine"), Selection(["*"], subtitle="Booklet")]
)
def test_a_bad_extra_book_names_the_settings_file(book):
    with pytest.raises(PrintError, match="extra_books") as caught:
        catalogue(Rulebook({}, Scores()), Selection(["*"]), [book], None, SETTINGS)
    assert caught.value.diagnostic.file == SETTINGS
