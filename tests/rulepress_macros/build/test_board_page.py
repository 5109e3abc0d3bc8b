"""Where the board's page goes, in books that are set up in different ways."""

import json

from bs4 import BeautifulSoup

from tests.support import sites
from tests.support.reading import pdf_pages

LANGUAGES = """\
  - i18n:
      languages:
        - {locale: en, name: English, default: true}
        - {locale: de, name: Deutsch}
"""


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def menu(page):
    return [
        (" ".join(a.text.split()), a["href"]) for a in page.select(".md-sidebar--primary a[href]")
    ]


def address(page):
    return json.loads(page.select_one("meta[name=rulepress]")["content"])["board"]


def small_book(folder, pages, more="", options="pdfs: false"):
    for name, title in pages.items():
        sites.write(folder / "docs" / name, f"# {title}\n\nSome words.\n")
    sites.write(folder / "rules/rulebook.toml", "format = 1\n")
    plugin = f"  - rulepress: {{board: true, {options}}}\n"
    settings = f"site_name: Book\ntheme: material\nplugins:\n  - search\n{plugin}{more}"
    sites.write(folder / "mkdocs.yml", settings)
    sites.run(folder, "build", "--strict")
    return folder / "site"


def test_it_ends_the_menu_and_is_a_sentence_without_scripts(board_site):
    assert menu(read(board_site / "index.html"))[-1] == ("Board", "board/")
    page = read(board_site / "board/index.html")
    assert "needs JavaScript" in page.article.noscript.text
    assert "rp-control" in page.select_one("rp-board")["class"]
    assert "board" not in sites.run(board_site.parent, "check").lower()


def test_without_nav_it_is_last_and_gives_way_to_the_authors_page(tmp_path):
    pages = {"index.md": "Home", "board/index.md": "Boarding", "zoo.md": "Zoo"}
    site = small_book(tmp_path, pages)
    home = read(site / "index.html")
    assert menu(home)[-2:] == [("Boarding", "board/"), ("Board", "board-2/")]
    assert address(home) == "board-2/"
    assert not read(site / "board/index.html").select("rp-board")


def test_it_keeps_the_place_that_nav_gives_it_and_is_in_no_pdf(tmp_path):
    more = "use_directory_urls: false\nnav: [index.md, Tonight: board.md, zoo.md]\n"
    site = small_book(tmp_path, {"index.md": "Home", "zoo.md": "Zoo"}, more, "pdfs: true")
    assert menu(read(site / "index.html"))[-2:] == [("Tonight", "board.html"), ("Zoo", "zoo.html")]
    booklet = "".join(pdf_pages(site / "print/booklet-a4.pdf"))
    assert "Zoo" in booklet
    assert [word for word in ("Board", "Tonight", "browser") if word in booklet] == []


def test_each_language_has_its_own(tmp_path):
    site = small_book(tmp_path, {"index.md": "Home", "index.de.md": "Start"}, LANGUAGES)
    for folder, home in (("", "Home"), ("de/", "Start")):
        page = read(site / folder / "board/index.html")
        assert address(page) == f"{folder}board/"
        assert [name for name, _ in menu(page)][-2:] == [home, "Board"]
