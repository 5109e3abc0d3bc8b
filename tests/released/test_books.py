"""Released books load, check and build, under the released options and at the same addresses."""

import zipfile

import pytest

from rulepress.files import load_rulebook
from tests.released.copies import BOOKS, configure, copy_of
from tests.support import sites
from tests.support.reading import article, pdf_pages, words


@pytest.fixture(scope="module")
def built_starter(tmp_path_factory):
    folder = copy_of("starter", tmp_path_factory.mktemp("released"))
    sites.run(folder, "build", "--strict", "--zip")
    return folder


def test_the_starter_has_its_figures(built_starter):
    # 2d10 reaches 12 in 45 ways of 100.
    assert "manages that 45% of the time" in words(article(built_starter / "site", ""))
    scout = words(article(built_starter / "site", "scout"))
    for figure in ("Wisdom 9 or more", "24,000", "6d6", "Follow a trail over bare stone"):
        assert figure in scout


def test_pdfs_keep_their_addresses(built_starter):
    with zipfile.ZipFile(built_starter / "site.zip") as archive:
        names = set(archive.namelist())
    assert {"index.html", "scout/index.html", "service-worker.js"} <= names
    for name in ("booklet", "gm-screen", "scout-sheet"):
        for paper in ("a4", "letter"):
            assert f"print/{name}-{paper}.pdf" in names
    assert "22ormoresucceeds" in pdf_pages(built_starter / "site/print/gm-screen-a4.pdf")[0]


def test_every_documented_key_loads_and_its_claims_hold(tmp_path):
    folder = copy_of("tinker", tmp_path)
    configure(folder, "pdfs: false")
    sites.write(folder / "docs" / "index.md", '# Tinker\n\n{{ task_table("tinker") }}')
    assert "No problems found." in sites.run(folder, "check")
    sites.edit(folder / "rules" / "claims.toml", "58.3%", "58.4%")
    assert "58.3%" in sites.run(folder, "check", status=1)


def test_the_keys_of_the_format_are_attributes():
    book = load_rulebook(BOOKS / "tinker" / "rules")
    assert book.attributes == {"might": "Might", "wits": "Wits"}
    assert (book.scores.lowest, book.scores.highest, book.scores.dice) == (1, 6, "1d6")
    assert book.figures == {"torch_turns": 6}
    test, tinker = book.mechanics["test"], book.classes["tinker"]
    assert (test.kind, test.name, test.dice, test.target) == ("target", "Test", "2d6", 11)
    assert (tinker.name, tinker.highest_level, tinker.table_levels) == ("Tinker", 20, 4)
    assert (tinker.requires, tinker.details) == ({"might": 2, "wits": 3}, {"Armor": "None"})
    assert (tinker.hit_dice.each_level, tinker.hit_dice.until_level) == ("1d4", 4)
    assert (tinker.columns["save"].kind, tinker.features["workshop"].level) == ("save", 9)
    assert tinker.abilities["devices"].tasks["hide"].opposed_by == "devices.find"
    assert [tinker.xp_for(level) for level in (1, 3, 5)] == [0, 3_000, 11_000]
    assert [claim.erratum for claim in book.claims] == [False, False, False, True]


def test_every_plugin_option(tmp_path):
    folder = copy_of("starter", tmp_path)
    (folder / "rules").rename(folder / "data")
    (folder / "letters").mkdir()
    sites.write(folder / "docs" / "referee.md", "# Referee\n\nMorale breaks at dusk.")
    sites.write(folder / "docs" / "blog" / "news.md", "# News\n\nNot for paper.")
    configure(
        folder,
        "rules: data, theme: false, pdfs: true, gm_screen: referee.md, "
        "not_in_booklet: [blog/*], fonts: letters",
    )
    sites.run(folder, "build", "--strict")
    printed = folder / "site" / "print"
    assert "Moralebreaksatdusk" in pdf_pages(printed / "gm-screen-a4.pdf")[0]
    booklet = "".join(pdf_pages(printed / "booklet-a4.pdf"))
    assert "Toattemptatask" in booklet
    assert "Notforpaper" not in booklet
