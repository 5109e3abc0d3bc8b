"""Pages are read as they were released: an imported book, and one without `markdown: github`."""

import json
from urllib.parse import urljoin, urlsplit

import pytest

from tests.released.copies import BOOKS, configure, copy_of
from tests.support import sites
from tests.support.reading import article, pdf_pages, rows, words

LINKS = {
    "Marsh": "/marsh/",
    "Marsh: Weather": "/marsh/#weather",
    "the wet land": "/marsh/",
    "the omens": "/marsh/#block-omens",
    "the root link": "/marsh/",
    "the near link": "/marsh/#weather",
    "the raw link": "/marsh/",
    "the handout": "/files/handout.txt",
    "marsh": "/marsh/",
}
TABLES = {
    "marsh.md#Weather": "2d6: Fog 1/6, Drizzle 2/3, Frost 1/6",
    "marsh.md#Catch": "d2: 2d1 eels 1/2, 2d1 pike 1/2",
    "marsh.md#Wreck": "d2: A punt with flotsam 1/2, A raft with flotsam 1/2",
    "shapes.md#Percentile": "d100: Coot 1/5, Teal 3/4, Bittern 1/20",
    "shapes.md#Open ends": "2d4: Wary 1/16, Calm 5/16, Glad 5/8",
    "shapes.md#Folded": "d4: Alder 1/4, Birch 1/4, Osier 1/4, Sedge 1/4",
    "shapes.md#Numbered cells": "d4: Lanky 1/4, Stout 1/4, Bent 1/4, Spry 1/4",
    "shapes.md#On its side": "d4: North 1/4, East 1/4, West 1/2",
    "shapes.md#Several results": "d2: Oak · Red 1/2, Elm · Tan 1/2",
    "shapes.md#Tens and units": "d66: Planks 1/3, Mud 2/3",
    "shapes.md#Bullets": "d6: Smoke 1/3, Silence 2/3",
    "shapes.md#Declared": "1d3: A child 1/3, A monk 1/3, A goose 1/3",
    "shapes.md#Modified": "1d4: Cold 3/4, Civil 1/4, Warm 0",
    "shapes.md#Slipped": "d6: A drip 1/2, A creak 1/3",
    "places/shore.md#Flotsam": "d2: A green cork 1/2, A green bell 1/2",
    "echoes.md#Echoes": "d6: Dripping 1/2, Breathing 1/2",
}


def built(name, tmp_path_factory):
    folder = copy_of(name, tmp_path_factory.mktemp("released"))
    sites.run(folder, "build", "--strict")
    return folder / "site"


@pytest.fixture(scope="module")
def reeds(tmp_path_factory):
    return built("reeds", tmp_path_factory)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return built("plain", tmp_path_factory)


def texts(page, selector):
    return [words(one) for one in page.select(selector)]


def rolls(page):
    """The accessible names of all that rolls."""
    names = (one.get("aria-label") or words(one) for one in page.select("button"))
    return [name for name in names if name.startswith("Roll")]


def tables(folder):
    def described(table):
        results = ", ".join(f"{row['result']} {row['chance']}" for row in table["rows"])
        return f"{table['dice']}: {results}"

    found = json.loads(sites.run(folder, "tables", "--json"))["tables"]
    return {f"{table['page']}#{table['name']}": described(table) for table in found}


def test_links_keep_their_addresses(reeds):
    links = {words(one): urljoin("/", one["href"]) for one in article(reeds, "").select("a")}
    assert LINKS.items() <= links.items()
    marsh = article(reeds, "marsh")
    assert words(marsh.select_one("#block-omens")) == "Herons fly low before a flood."
    assert marsh.select("#bog-newt") and marsh.select("#weather") and marsh.select("#roll-weather")
    assert words(article(reeds, "forms").select_one("h2#dues")).startswith("Tolls")


def test_pictures_have_their_widths(reeds):
    pictures = [(urlsplit(one["src"]).path, one["width"]) for one in article(reeds, "")("img")]
    assert pictures == [("pictures/map.png", "300"), ("pictures/token.png", "80")]


@pytest.mark.parametrize(
    "name", ["pictures/map.png", "files/handout.txt", "pictures/banner.png", "files/tide-times.csv"]
)
def test_files_go_out_whether_or_not_a_page_uses_them(reeds, name):
    assert (reeds / name).read_bytes() == (BOOKS / "reeds" / "docs" / name).read_bytes()


def test_drafts_and_comments_stay_at_home(reeds):
    assert not (reeds / "plot").exists()
    published = b"".join(path.read_bytes() for path in reeds.rglob("*") if path.is_file())
    assert b"Herons fly low" in published
    assert b"smuggler" not in published
    assert b"The reeve did it" not in published
    assert "printer" not in words(article(reeds, ""))


def test_callouts(reeds):
    page = article(reeds, "forms")
    assert texts(page, ".admonition.warning") == [
        "Traps Mind the sluice.",
        "Warning The ice is thin.",
    ]
    assert texts(page, ".admonition.tip") == ["Tip Carry a pole.", "Tip Ask the ferrier."]
    assert texts(page, ".admonition.note") == ["Note An older note.", "Note A plain note."]
    folded = [(words(one.summary), one.has_attr("open")) for one in page.select("details.note")]
    assert folded == [("Shut", False), ("Ajar", True), ("Note", False)]


def test_githubs_markdown(reeds):
    page = article(reeds, "forms")
    assert texts(page, "li li") == ["Tarred"]
    assert texts(page, "li:has(input[type=checkbox])") == ["Hide"]
    assert [rows(table) for table in page("table")][:2] == [[["Eel", "2"]], [["Headless", "Table"]]]
    assert not page("table")[1].select("thead:not([hidden])")
    assert "Bold in a div" in texts(page, "div strong")
    assert (texts(page, "del, s"), texts(page, "mark")) == (["old"], ["new"])
    assert not page.select_one("mark").parent("br")
    assert texts(page, ".tabbed-set label") == ["By boat", "On foot"]
    assert "Paid in eels." in words(page.find(id=page.select_one("sup a")["href"][1:]))
    for shown in ("Reed stalker", "AC 13", "HP 9", "It rakes for 1d8+1"):
        assert shown in words(page)
    assert rolls(page) == ["Roll 1d8+1"]


def test_paper(reeds):
    booklet = "".join(pdf_pages(reeds / "print" / "booklet-a4.pdf"))
    for printed in ("Heronsflylow", "Mindthesluice", "Fivedays", "Paidineels", "Setinink"):
        assert printed in booklet
    for left_out in ("lamplight", "smuggler", "reeve"):
        assert left_out not in booklet
    assert (reeds / "print" / "booklet-letter-folded.pdf").is_file()


def test_every_shape_of_table(reeds):
    assert tables(reeds.parent) == TABLES
    assert "The first printing skips 4." in words(article(reeds, "shapes"))
    assert "Roll 2d6 on Weather" in rolls(article(reeds, "random-tables"))


def test_results_set_off_dice_and_tables(reeds):
    assert "2 (2d1)" in sites.run(reeds.parent, "roll", "--table", "Catch")
    assert "Flotsam: A green" in sites.run(reeds.parent, "roll", "--table", "Wreck")


def test_dice_in_the_text(reeds):
    found = rolls(article(reeds, "marsh"))
    assert found[:4] == ["Roll 1d4", "Roll 1d6 x 10", "Roll 3-in-6", "Roll 1-2 on 1d6"]
    assert found[4].startswith("Roll 4d6")
    assert found[5] == "Roll 2d6 on Weather"


def test_front_matter_turns_off_finding_and_macros(reeds):
    ledger = article(reeds, "places/ledger")
    assert rolls(ledger) == []
    assert "5d6 pence, and {{ braces }} stay" in words(ledger)


def test_the_same_notes_are_imported_to_the_same_pages(tmp_path):
    sites.run(tmp_path, "new", "book", "--from", BOOKS / "notes")
    book = sites.without_pdfs(tmp_path / "book")
    assert tables(book) == {key: one for key, one in TABLES.items() if "echoes" not in key}
    sites.run(book, "build", "--strict")
    for name in ("marsh/index.html", "places/shore/index.html", "files/handout.txt"):
        assert (book / "site" / name).is_file()
    assert not (book / "site" / "plot").exists()


def test_without_the_option_python_markdown_reads(plain):
    page = article(plain, "")
    assert "Bring these: - no list, for want of an empty line" in texts(page, "p")
    assert "[[Not a link]] and %%not a comment%% stay as typed." in texts(page, "p")
    assert texts(page, "blockquote") == ["[!note] Not a callout"]
    assert texts(page, ".admonition") == ["Note A plain note."]


def test_and_its_tables_and_dice_still_roll(plain):
    in_tables = ["Roll d6 on Weather", "Roll d2 on Tracks"]
    assert rolls(article(plain, "")) == ["Roll 1d4", "Roll d8+d8", "Roll 2W6", *in_tables]
    assert sorted(rolls(article(plain, "all"))) == sorted(in_tables * 2)


def test_the_json_of_tables(plain):
    answer = json.loads(sites.run(plain.parent, "tables", "--json"))
    table, (likely,) = answer["tables"][0], answer["likely"]
    weather = {"page": "index.md", "line": 18, "name": "Weather", "dice": "d6", "columns": ["Sky"]}
    assert (weather | {"problems": [], "errata": [], "inferred": False}).items() <= table.items()
    rain = {"low": 1, "high": 4, "chance": "2/3", "result": "Rain"}
    assert rain.items() <= table["rows"][0].items()
    finds = {"page": "index.md", "line": 30, "name": "Finds", "declare": "<!-- roll: d6 -->"}
    assert finds.items() <= likely.items()


def test_a_fault_fails_check_and_strict_but_not_a_build(tmp_path):
    folder = copy_of("plain", tmp_path)
    sites.edit(folder / "docs" / "index.md", "| 5-6 | Hail", "| 6 | Hail")
    assert "no row for 5" in sites.run(folder, "check", "--all", status=1)
    sites.run(folder, "build", "--strict", status=1)
    sites.run(folder, "build")


def test_finding_is_off_unless_asked_for(tmp_path):
    folder = copy_of("plain", tmp_path)
    configure(folder, "pdfs: false, markdown: mkdocs")
    sites.write(folder / "docs" / "all.md", "# Asked\n\n<!-- roll: d2 -->\n\n1. Hare\n2. Stag\n")
    settings = "find_dice: true\nsearch: {exclude: true}"
    sites.write(folder / "docs" / "own.md", f"---\n{settings}\n---\n\n# Own\n\nA vole has 1d3.\n")
    sites.run(folder, "build", "--strict")
    found = [rolls(article(folder / "site", page)) for page in ("", "all", "own")]
    assert found == [[], ["Roll d2 on Asked"], ["Roll 1d3"]]
    searched = (folder / "site" / "search" / "search_index.json").read_text(encoding="utf-8")
    assert "hare kicks" in searched
    assert "vole" not in searched


def test_a_cover_and_further_books(tmp_path):
    folder = copy_of("reeds", tmp_path)
    extra = "{title: Players' book, pages: [places/*], cover: pictures/token.png}"
    options = "markdown: github, cover: pictures/banner.png, not_in_booklet: [places]"
    configure(folder, f"{options}, extra_books: [{extra}]", "draft_docs: /plot.md\n")
    sites.edit(folder / "docs" / "random-tables.md", "{{ random_tables() }}", "")
    sites.run(folder, "build", "--strict")
    players, booklet = (
        "".join(pdf_pages(folder / "site" / "print" / f"{name}-a4.pdf"))
        for name in ("players-book", "booklet")
    )
    assert ("Agreencork" in players, "Herons" in players) == (True, False)
    assert ("Agreencork" in booklet, "Herons" in booklet) == (False, True)
