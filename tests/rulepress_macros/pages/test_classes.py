"""A comment above a page's level table makes a class of it."""

import json
import pickle
import zlib

import pytest

from tests.support import sites
from tests.support.reading import article, pdf_pages, rows, words

MAIN = """\
| Level | XP | HD | Poison | Climb |
|--|--|--|--|--|
| NM | | 1d4 | 16 | - |
| 1st | 0 | 1d6 | **14** | 25% |
| 2nd | 1,500 | 2d6 | 13 | 30% |
| 3rd | 3,000 | 2d6+1[^flat] | 12 | 45% |

[^flat]: No bonus applies.
"""
DELVER = f"# Delver\n\n<!-- class: Delver; save: Poison -->\n{MAIN}"
BANDS = "<!-- class: delver -->\n\n| Level | Listen |\n|--|--|\n| 1 | 1-in-6 |\n| 2+ | 2-in-6 |\n"
ACROSS = "<!-- class: Delver -->\n| Level | 1 | 2-3 |\n|--|--|--|\n| Hide | 10% | 20% |\n"


@pytest.fixture
def book(tmp_path):
    return sites.starter(tmp_path / "book")


def built(book, *, status=0, pdfs=False, **pages):
    for name, text in pages.items():
        sites.write(book / "docs" / f"{name}.md", text)
    if not pdfs:
        sites.without_pdfs(book)
    return " ".join(sites.run(book, "build", status=status).split())


def classes(book):
    (packed,) = (book / "site").glob("assets/rules-*/book.bin")
    return pickle.loads(zlib.decompress(packed.read_bytes())).classes


def requests(tag):
    return [json.loads(one["data-roll"]) for one in tag.select("button")]


def test_the_table_stays_as_typed_and_its_cells_roll(book):
    built(book, delver=DELVER)
    page = article(book / "site", "delver")
    assert rows(page.table)[1] == ["1st", "0", "1d6", "14", "25%"]
    assert page.table.select_one("button strong")
    assert page.table.select_one("td > sup a")
    assert not page.select("button button, button a")
    assert requests(page.select_one('tr[data-class="delver"][data-from="2"][data-to="2"]')) == [
        {"action": "roll_hit_dice", "class": "delver", "level": 2},
        {"action": "roll_check", "class": "delver", "check": "poison", "level": 2},
        {"action": "roll_check", "class": "delver", "check": "climb", "level": 2},
    ]
    assert page.h1.find_next_sibling()["data-class"] == "delver"
    delver = classes(book)["delver"]
    assert (delver.xp, delver.level_zero.cells["poison"]) == ((0, 1500, 3000), "16")
    assert not (book / "rules" / "classes" / "delver.toml").exists()
    others = json.loads(article(book / "site", "scout").find("rp-character")["data-classes"])
    assert others == {"scout": "Scout", "delver": "Delver"}


def test_tables_on_several_pages_make_one_class(book):
    built(book, across=ACROSS, bands=BANDS, delver=DELVER)
    columns = classes(book)["delver"].columns
    assert columns["listen"].values == ("1-in-6", "2-in-6", "2-in-6")
    assert columns["hide"].values == ("10%", "20%", "20%")
    bands, across = (article(book / "site", name) for name in ("bands", "across"))
    assert words(bands.select_one('tr[data-from="2"][data-to="3"]')) == "2+ 2-in-6"
    assert [words(one) for one in across.select('[data-from="2"][data-to="3"]')] == ["2-3", "20%"]
    assert bands.select_one('[data-whose][data-class="delver"]')
    assert not bands.find("rp-character")


def test_macros_on_any_page_know_the_class(book):
    macros = """\
{{ character_panel("delver") }}

{{ advancement_table("delver", "xp") }}

It is {{ level_value("delver", "climb", 3) }} and {{ task_chance("delver", "poison", 2) }}.
"""
    built(book, about=macros, delver=DELVER)
    about = article(book / "site", "about")
    assert about.find("rp-character")["data-class"] == "delver"
    assert rows(about.table)[-1] == ["3", "3,000"]
    assert "It is 45% and 40%." in words(about)
    assert not article(book / "site", "delver").find("rp-character")


def test_a_hit_die_without_a_column_is_what_each_level_adds(book):
    built(book, delver=BANDS.replace("delver", "Delver; hit die: d8"))
    assert str(classes(book)["delver"].hit_dice.line(2)) == "2d8"


def test_a_cell_rolls_the_hit_dice_that_it_prints(book):
    built(book, delver="<!-- class: Delver -->\n| Level | HD |\n|--|--|\n| 1 | 1d6 |\n| 2 | 1d6 |")
    table = article(book / "site", "delver").table
    assert [one["dice"] for one in requests(table)] == ["1d6", "1d6"]


def test_the_class_has_a_sheet_that_a_page_can_link_to(book):
    sites.edit(book / "mkdocs.yml", "nav:\n", "nav:\n  - delver.md\n")
    said = built(book, delver=f"{DELVER}\n[Sheet](print/delver-sheet-a4.pdf)\n", pdfs=True)
    assert "delver-sheet" not in said
    assert "Climb" in pdf_pages(book / "site" / "print" / "delver-sheet-a4.pdf")[0]
    booklet = "".join(pdf_pages(book / "site" / "print" / "booklet-a4.pdf"))
    assert "2nd1,5002d61330%" in booklet


def test_numbers_in_doubt_do_not_roll_and_check_gives_the_comment(book):
    sites.write(book / "docs" / "delver.md", DELVER.replace("; save: Poison", ""))
    said = " ".join(sites.run(sites.without_pdfs(book), "check").split())
    assert "delver.md: line 4: Some numbers of Delver do not roll" in said
    assert "<!-- class: Delver; save: Poison -->" in said


def test_a_private_page_makes_no_class(book):
    built(book, delver=f"---\ndraft: true\n---\n{DELVER}")
    assert list(classes(book)) == ["scout"]


def test_a_preview_follows_an_edit_to_any_of_the_tables(book):
    sites.write(book / "docs" / "delver.md", DELVER + '\n{{ advancement_table("delver") }}')
    sites.write(book / "docs" / "bands.md", BANDS)
    sites.write(book / "docs" / "secret.md", f"---\ndraft: true\n---\n{ACROSS}")
    with sites.serving(sites.without_pdfs(book)) as address:
        assert "Roll Hide" not in sites.wait_for(f"{address}delver/", "1-in-6")
        sites.edit(book / "docs" / "bands.md", "1-in-6", "5-in-6")
        assert "1-in-6" not in sites.wait_for(f"{address}delver/", "5-in-6")


def test_mistakes_have_their_page_line_and_fix(book):
    def named(name, old="", new=""):
        return DELVER.replace("Delver;", f"{name};").replace(old, new)

    mistakes = {
        "line 4: The cell on line 8 (XP, level 2) reads “15OO”. Write a whole": named(
            "A", "1,500", "15OO"
        ),
        "line 4: There is no column “Posion”. Did you mean “Poison”?": named(
            "B", ": Poison", ": Posion"
        ),
        "line 4: There is no choice “saev”. Did you mean “save”?": named("C", "save", "saev"),
        "line 4: A semicolon must follow the name": named("D", "; save:", " --save"),
        "line 4: The rules file classes/scout.toml also makes a class called Scout": named("Scout"),
        "line 2: This table ends at level 4, and Delver at level 3.": ACROSS.replace("-3", "-4"),
        "line 2: Delver already has a column “Climb”, from line 4 of delver.md": ACROSS.replace(
            "Hide", "Climb"
        ),
        "line 2: <!-- class: E --> has no level table straight": "<!-- class: E -->\nWords.",
        "line 1: task_table(): There is no class “delvre”.": '{{ task_table("delvre") }}',
        "line 1: A page’s table makes the class “delver”, so its figures can only be shown": (
            '{{ level_value("delver", "poison", 1) | int + 1 }}'
        ),
    }
    pages = {f"p{number}": text for number, text in enumerate(mistakes.values())}
    said = built(book, status=1, delver=DELVER, **pages)
    for number, message in enumerate(mistakes):
        assert f"p{number}.md: {message}" in said


def test_a_book_that_python_markdown_reads(book):
    sites.edit(book / "mkdocs.yml", "markdown: github", "markdown: mkdocs")
    built(book, delver=f"# Delver\n\n{BANDS}")
    assert len(requests(article(book / "site", "delver").table)) == 2
