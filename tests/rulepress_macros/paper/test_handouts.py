"""Extra books that take parts of pages, and short ones."""

import pdfplumber
import pytest
from PIL import Image

from tests.support import sites
from tests.support.reading import article, pdf_pages

PAGES = {
    "index.md": "# Moor\n\nMist.[^m] See [the wolf](beasts.md#wolf), [the bear](beasts.md#bear) "
    "and [the ferry](#ferry). [Ruled](gear.md#tolls){ .ruling }\n\n"
    "## Ferry\n\nOars.\n\n[^m]: Thickest at dawn.\n",
    "beasts.md": "# Beasts\n\nHerds.\n\n## Wild\n\n### Wolf\n\nHowls.[^w]\n\n"
    "#### Cubs\n\nYelps.\n\n"
    "### Bear\n\nGrowls.[^b]\n\n## Giant Rat { #vermin }\n\nSqueaks.\n\nIt bites. ^bite\n\n"
    "%%\n## Dragon\n\nHoards.\n%%\n\n[^w]: In winter.\n[^b]: In spring.\n",
    "gear.md": "# Gear\n\n| Item | Cost | Weight |\n|--|--|--|\n| Rope | 11 | 5 |\n"
    "| Lamp | 22 | 6 |\n| Pole | 33 | 7 |\n\n## Tolls\n\nTuppence.\n",
    "saga.md": "# Saga\n\n" + ("The reeds bend, and the herons wait. " * 30 + "\n\n") * 32,
    "rooms.md": "# Rooms\n\n## Loot\n\nA ring.\n\n## Loot\n\nA key.\n",
    "plot.md": "---\nprivate: true\n---\n\n# Plot\n\n## Traitor\n\nThe reeve.\n",
}
CONFIG = """\
site_name: Marsh
copyright: Lent freely
theme: material
nav: [index.md, beasts.md, gear.md, saga.md, rooms.md]
plugins:
  - rulepress:
      markdown: github
      reference: true
      extra_books:
        - title: Tonight
          pages:
            - beasts.md#Giant Rat
            - beasts.md#cubs
            - gear.md#pole
            - gear.md#rope
            - beasts.md#wolf
            - beasts.md#vermin
            - beasts.md#^bite
            - saga.md
            - index.md#top
        - {title: Thin, pages: [gear.md, index.md]}
        - {title: Bound, pages: [gear.md#tolls, gear.md, beasts.md#^bite], cover: cover.png}
        - title: Slips
          pages:
            - beasts.md#wolff
            - beast.md#wolf
            - beasts.md#dragon
            - plot.md#traitor
            - rooms.md#Loot
            - rooms.md#
            - print/scot-sheet.pdf
            - print/scout-sheet.pdf
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    for name, text in PAGES.items():
        sites.write(folder / "docs" / name, text)
    Image.new("RGB", (60, 80), "gray").save(folder / "docs" / "cover.png")
    sites.write(folder / "mkdocs.yml", CONFIG)
    sites.write(folder / "rules" / "rulebook.toml", "format = 1\n")
    sites.write(
        folder / "rules" / "classes" / "scout.toml",
        'format = 1\nname = "Scout"\nhighest_level = 2\n',
    )
    said = " ".join(sites.run(folder, "build").split())
    return folder / "site" / "print", said


@pytest.fixture(scope="module")
def tonight(built):
    return "".join(pdf_pages(built[0] / "tonight-a4.pdf"))


def test_parts_are_printed_once_in_the_order_named(tonight):
    assert "BeastsGiantRatSqueaks.Itbites.WolfHowls.1CubsYelps." in tonight
    assert "GearItemCostWeightPole337Rope115" in tonight
    assert tonight.index("Yelps") < tonight.index("Pole") < tonight.index("Mist")
    for once in ("Squeaks", "Itbites", "Yelps", "Inwinter", "Thickestatdawn"):
        assert tonight.count(once) == 1
    for left_out in ("Herds", "Wild", "Growls", "Inspring", "Lamp", "Oars"):
        assert left_out not in tonight


def test_parts_rank_alike_under_their_page(built):
    with pdfplumber.open(built[0] / "tonight-a4.pdf") as pdf:
        marks = [(level, title) for level, title, *_ in pdf.doc.get_outlines()]
    assert marks[:5] == [(1, "Beasts"), (2, "Giant Rat"), (2, "Wolf"), (3, "Cubs"), (1, "Gear")]


def test_only_links_to_what_is_printed_give_a_page(tonight):
    assert "Seethewolf(p.2),thebearandtheferry." in tonight


def test_a_long_book_keeps_its_title_page_and_contents(built):
    first, second, *_ = pdf_pages(built[0] / "tonight-a4.pdf")
    assert "Contents" in first
    assert "Squeaks" in second


def test_a_short_book_of_whole_pages_runs_on_in_the_navigations_order(built):
    for name in ("thin-a4", "thin-letter"):
        (page,) = pdf_pages(built[0] / f"{name}.pdf")
        assert page.replace("Lentfreely", "").startswith("ThinMarshMoorMist")
        assert all(words in page for words in ("Ruled", "Tuppence", "Lentfreely"))
        assert "Contents" not in page
        assert "Tuppence" in "".join(pdf_pages(built[0] / f"{name}-folded.pdf"))


def test_a_short_book_keeps_its_cover(built):
    cover, page = pdf_pages(built[0] / "bound-a4.pdf")
    assert cover == "MarshBoundLentfreely"
    assert page.count("Tuppence") == page.count("Lamp") == 1
    assert "BeastsItbites." in page


def test_a_name_that_matches_nothing_is_told_the_nearest(built):
    said = built[1]
    assert "Nothing in beasts.md is called “wolff”, for Slips. Did you mean “wolf”?" in said
    assert "“beast.md”, for Slips. Did you mean “beasts.md”?" in said
    assert "“print/scot-sheet.pdf”, for Slips. Did you mean “print/scout-sheet.pdf”?" in said


def test_a_name_in_doubt_prints_nothing(built):
    assert "are “Loot”, for Slips. Name one by its id: loot and loot_1." in built[1]
    assert "No page in the navigation is “rooms.md#”" in built[1]


def test_nothing_private_is_printed(built):
    assert "Nothing in beasts.md is called “dragon”" in built[1]
    assert "No page in the navigation is “plot.md”" in built[1]
    assert pdf_pages(built[0] / "slips-a4.pdf") == pdf_pages(built[0] / "scout-sheet-a4.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_burglars_handout_is_one_leaf_of_rules_and_a_sheet(site, book, paper):
    *rules, sheet = pdf_pages(site / "print" / f"players-handout-{paper}.pdf")
    assert [sheet] == pdf_pages(site / "print" / f"burglar-sheet-{paper}.pdf")
    assert len(rules) == 2
    text = "".join(rules)
    assert all(
        task.name.replace(" ", "") in text for _, task in book.classes["burglar"].tasks.values()
    )
    assert "Theabilityroll" in text
    for left_out in ("Contents", "Ruling", "Whythesedice", "Castles", "pool"):
        assert left_out not in text
    assert article(site, "print").select(f"a[href$='players-handout-{paper}.pdf']")
