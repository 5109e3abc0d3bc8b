"""Words that look like HTML are shown, and broken HTML costs the page nothing."""

import pytest
from bs4 import BeautifulSoup

from tests.support import sites
from tests.support.random_tables import book
from tests.support.reading import article, pdf_pages, squeezed, words

AS_TYPED = [
    "The <title> of the lord",
    "<title> of the lord, and `</title>`",
    "A <title>closed</title> one",
    "<!-- never closed",
    "So <!-- never closed",
    "<style> of dress",
    "The <script> and the <textarea>",
    "An <area>, a <source>, a <link to the past> and a <track>",
    "The <section> of the <table>, the <select> few, a <template> and <plaintext>",
    "<?who knows",
]
DEEP = {
    "divisions": "<div>\nword\n" * 200 + "\nLast",
    "closed": "<div>" * 1500 + "Lastclosed" + "</div>" * 1500,
    "tables": "<table><tr><td>" * 30 + "Last",
    "list": "".join(f"{'  ' * depth}- item\n" for depth in range(44)) + "  " * 44 + "- Last",
    "quotes": "> " * 45 + "Last",
    "spans": "<b><i>" * 40 + "Last",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    pages = {f"typed{index}.md": f"{text}\n\nAfter" for index, text in enumerate(AS_TYPED)}
    pages |= {f"{name}.md": f"{text}{name}" for name, text in DEEP.items()}
    pages |= {"<b>bold/<i>name.md": "Text", "index.md": "# The <title> of *the* lord"}
    folder = book(tmp_path_factory.mktemp("typed"), pages)
    sites.edit(folder / "mkdocs.yml", "      pdfs: false\n", "")
    return folder / "site", sites.run(folder, "build")


@pytest.mark.parametrize("index", range(len(AS_TYPED)), ids=AS_TYPED)
def test_words_in_angle_brackets_are_shown_on_screen_and_paper(built, index):
    shown = AS_TYPED[index].replace("`", "")
    paragraphs = article(built[0], f"typed{index}").select("p")
    assert [words(one).replace("–", "--") for one in paragraphs] == [shown, "After"]
    printed = "".join(pdf_pages(built[0] / "print" / "booklet-a4.pdf"))
    assert squeezed(shown).replace("-", "") in printed.replace("-", "").replace("–", "")


def test_names_enter_the_menu_as_text(built):
    page = BeautifulSoup((built[0] / "index.html").read_text(encoding="utf-8"), "html.parser")
    names = {words(one) for one in page.select(".rp-menu a, .rp-menu summary")}
    assert names >= {"<b>bold", "<i>name", "The <title> of the lord"}


@pytest.mark.parametrize("name", DEEP)
def test_deep_nesting_is_shown_and_printed(built, name):
    assert f"Last{name}" in (built[0] / name / "index.html").read_text(encoding="utf-8")
    assert f"Last{name}" in "".join(pdf_pages(built[0] / "print" / "booklet-a4.pdf"))


def test_only_the_unclosed_tags_are_warned_of(built):
    (warning,) = [line for line in built[1].splitlines() if line.startswith("Warning")]
    assert "divisions.md: line 201: Over 100 tags are never closed" in warning


@pytest.mark.parametrize("typed", ["The <title> of the lord", "A <textarea> of land"])
def test_no_tag_cuts_off_a_page_that_mkdocs_reads(tmp_path, typed):
    folder = book(tmp_path, {"index.md": f"{typed}\n\nAfter"})
    sites.edit(folder / "mkdocs.yml", "github", "mkdocs")
    sites.run(folder, "build")
    assert [words(one) for one in article(folder / "site", "").select("p")] == [typed, "After"]


@pytest.mark.parametrize("reader", ["github", "mkdocs"])
def test_a_title_is_never_a_number(tmp_path, reader):
    titles = ["No", "12:30", "007", "1.10"]
    folder = book(
        tmp_path, {f"{at}.md": f"---\ntitle: {one}\n---\nA" for at, one in enumerate(titles)}
    )
    sites.edit(folder / "mkdocs.yml", "github", reader)
    sites.run(folder, "build")
    assert [words(article(folder / "site", str(at)).h1) for at in range(4)] == titles
