"""One page shown within another. Most cases are pages of one shared build."""

import json
from collections import Counter

import pdfplumber
import pytest

from tests.rulepress_macros.build.test_withholding import picture
from tests.support import sites
from tests.support.random_tables import book
from tests.support.reading import article, pdf_pages, words

MARSH = """# Marsh

Reeds.[^r] ![A map](map.png) See [the ford](../Ford.md) and [night](#night).

## Day

### Weather

Sunshine for 1d4 hours.

## Night

Dark.

### Weather

Roll d2: ^lead

| d2 | Sky |
|--|--|
| 1 | Mist |
| 2 | Sleet |
^sky

## Omens

> [!tip] Birds
> Crows.
>
> - Rooks
> ^1234

3. Smoke
4. Bells ^bells

=== "Tab"
    Tabbed.

[^r]: Tall ones.
"""
# A page, and the words of its first embed without the line that gives the source.
SHOWN = {
    "![[Ford]]": "Ford Shallow.",
    "![](../Ford.md)": "Ford Shallow.",
    "![[Marsh#Day]]": "Day Weather Sunshine for 1d4 hours.",
    "![[marsh#Day#Weather|by day]]": "Weather Sunshine for 1d4 hours.",
    "![[Marsh#^1234]]": "Birds Crows. Rooks",
    "![[Marsh#^bells]]": "Bells",
    "![[#^own]]\n\nMine. ^own": "Mine.",
    "![[#Own]]\n## Own\nMine.\n## Other": "Own Mine.",
    "## ![[Ford]]": "Shallow.",
    "- ![[Ford]]": "Ford Shallow.",
    "> [!note] ![[Ford]]\n> After": "Ford Shallow.",
    "| a | b |\n|-|-|\n| ![[Ford|c]] | d |": "Ford Shallow.",
    "A **b ![[Ford]]** c": "Ford Shallow.",
    "![[Nest]]": "Outer Ford Shallow.",
    "![[Gear#axe]]": "Kind Name Cost Blade Axe 3",
    "![[Gear#cheap]]": "Cheap Under 5.",
    "![[Gear#care]]": "Oil it.",
    "![[Newt#^newt]]": "Bog newt HP 4 Hit dice 1d8",
}
GEAR = """<table><tr><th>Kind</th><th>Name</th><th>Cost</th></tr>
<tr><td rowspan="2">Blade</td><td>Sword</td><td>9</td></tr>
<tr id="axe"><td>Axe</td><td>3</td></tr></table>

<dl><dt id="cheap">Cheap</dt><dd>Under 5.</dd><dt>Dear</dt><dd>More.</dd></dl>

<a id="care"></a>

Oil it.
"""
WOLF = """```statblock
name: Wolf
image: wolf.png
senses: "[smell](notes.md)"
traits:
- {name: Den, desc: "See [[#Lair]] and [rules](notes.md)."}
```
## Lair
"""
HEIR = """```statblock
monster: Wolf
senses+: "[sight](notes.md)"
traits+: [{name: Own, desc: "[mine](notes.md)"}]
```
"""
PAGES = {
    "Gear.md": GEAR,
    "a/wolf.md": WOLF,
    "b/heir.md": HEIR,
    "a/notes.md": "First",
    "b/notes.md": "Second",
    "Saga.md": "Beginning. " + "And so on. " * 200,
    "print/aside.md": "Elsewhere. " + "And so on. " * 200,
    "sagas.md": "![[Saga|the saga]]\n\n## ![[Saga]]\n\n![[aside]]",
    "Long.md": "# Long\n\n| d2 | Tale |\n|-|-|\n| 1 | Onset. " + "On. " * 600 + "|\n| 2 | Up |",
    "retold.md": '{{ random_table("Long") }}',
    "rolled.md": "| d2 | Place |\n|-|-|\n| 1 | ![[Ford]] |\n| 2 | Hill |",
    "index.md": "# Home",
    "lore/Marsh.md": MARSH,
    "Ford.md": "# Ford\n\nShallow.",
    "Nest.md": "Outer\n\n![[Ford]]",
    "Macros.md": '{{ random_table("Weather") }}',
    "twice.md": "# Twice\n\nOwn.[^r]\n\n![[Marsh]]\n\n![[Marsh]]\n\n[^r]: Short ones.",
    "sentence.md": "Before ![[Ford|the ford]] after.",
    "chapter.md": "# ![[Ford]]\n# ![[Nest]]",
    "Newt.md": "## Bog newt\n```statblock\nname: Bog newt\nhp: 4\nhit_dice: 1d8\n```\n"
    "^newt\n## Nests",
    "lair.md": "![[Newt#Bog newt]]",
    "lead.md": "![[Marsh#^lead]]",
    "deep/er/macros.md": "![[/Macros]]",
    "links.md": "[[Marsh#Night#Weather]] [a](lore/Marsh.md#Night#Weather) [[Marsh#Day#Weather]] "
    "[[Marsh#Marsh#Night#Weather]] [Go](Ford.md){: .btn }",
    **{f"cases/{number}.md": text for number, text in enumerate(SHOWN)},
}


def with_reference(folder, pages):
    book(folder, pages)
    sites.edit(folder / "mkdocs.yml", "dice: true\n", "dice: true\n      reference: true\n")
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = with_reference(tmp_path_factory.mktemp("embeds"), PAGES)
    (folder / "docs/lore/map.png").write_bytes(picture())
    for path in ("a/wolf.png", "b/wolf.png"):
        (folder / "docs" / path).write_bytes(picture())
    sites.edit(folder / "mkdocs.yml", "      pdfs: false\n", "")
    sites.run(folder, "build", "--strict")
    return folder / "site"


@pytest.mark.parametrize(("number", "text"), [*enumerate(SHOWN)])
def test_it_shows_in_place(site, number, text):
    page = article(site, f"cases/{number}")
    assert page.select("a[href]")
    assert not page.select(":is(p, h2, strong) .rp-embed")
    for source in page.select(".rp-embed-source"):
        source.decompose()
    assert " ".join(page.select_one(".rp-embed").get_text(" ").split()) == SHOWN[text]


def test_a_sentence_goes_on_after_it(site):
    shown = [words(one) for one in article(site, "sentence").select("p")]
    assert shown == ["Before", "Shallow.", "From the ford", "after."]


def test_an_item_keeps_its_number(site):
    assert article(site, "cases/5").ol["start"] == "4"


def test_its_links_pictures_and_footnotes_resolve(site):
    page = article(site, "twice")
    embed = page.select(".rp-embed")[1]
    assert embed.img["src"] == "../lore/map.png"
    links = {words(one): one["href"] for one in embed.select("a")}
    assert (links["the ford"], links["night"]) == ("../Ford/", "../lore/Marsh/#night")
    assert links["Marsh"] == "../lore/Marsh/"
    assert words(embed.find(id=links["1"][1:])) == "Tall ones."
    assert embed.find(id=embed.select_one(".tabbed-labels label")["for"])
    assert max(Counter(one["id"] for one in page.select("[id]")).values()) == 1


def test_a_stat_block_rolls_as_at_home(site):
    home, copy = (article(site, page).select_one(".rp-stat-block") for page in ("Newt", "lair"))
    assert words(copy) == words(home)
    assert copy.button["data-roll"] == home.button["data-roll"]


def test_inherited_links_lead_where_they_did(site):
    page = article(site, "b/heir")
    assert {words(one): one["href"] for one in page.select(".rp-stat-block a")} == {
        "smell": "../../a/notes/",
        "sight": "../notes/",
        "Lair": "../../a/wolf/#lair",
        "rules": "../../a/notes/",
        "mine": "../notes/",
    }
    assert page.img["src"] == "../../a/wolf.png"


def test_a_result_that_is_an_embed_leads_to_its_source(site):
    record = article(site, "rolled").select_one("rp-table")["data-record"]
    assert '[[0,4,"Ford/",' in record


def test_a_macros_addresses_resolve(site):
    link = article(site, "deep/er/macros").select_one(".rp-random-name a")
    assert link["href"] == "../../../lore/Marsh/#roll-weather"


def test_a_die_whose_table_stayed_behind_can_fetch_it(site):
    shelf = article(site, "lead").select_one("[data-shelf]:has([data-roll-table])")["data-shelf"]
    assert "Sleet" in (site / "lead" / shelf).read_text()


@pytest.mark.parametrize(("page", "rolls"), [("cases/2", True), ("cases/0", False)])
def test_embedded_dice_start_python(site, page, rolls):
    settings = article(site, page).find_previous("meta", {"name": "rulepress"})["content"]
    assert json.loads(settings)["rolls"] is rolls


def test_an_embed_is_not_the_title_of_its_page(site):
    page = article(site, "chapter")
    assert [words(one) for one in page.select("h1, h2")] == ["Chapter", "Ford", "Nest"]


def test_nothing_is_listed_twice(site):
    assert len(json.loads(sites.run(site.parent, "tables", "--json"))["tables"]) == 3
    dice = json.loads(sites.run(site.parent, "dice", "--json"))["dice"]
    assert {one["page"] for one in dice} == {"lore/Marsh.md", "Newt.md"}
    found = json.loads((site / "search/search_index.json").read_text())["docs"]
    assert [one["location"] for one in found if "Shallow" in one["text"]] == ["Ford/"]
    assert [one["location"] for one in found if one["title"].startswith("Ford")] == ["Ford/"]
    assert not article(site, "twice").find_all_previous("a", href=lambda to: "night" in (to or ""))


def test_paper_shows_it_and_lists_it_once(site):
    path = site / "print" / "booklet-a4.pdf"
    text = "".join(pdf_pages(path))
    assert text.count("Tallones.") == text.count("Tabbed.") == 3
    assert "Fromtheford" in text
    index = text.rpartition("Index")[2]
    assert "," not in index.partition("Omens")[2].partition("Own")[0]
    with pdfplumber.open(path) as pdf:
        assert [title for _, title, *_ in pdf.doc.get_outlines()].count("Omens") == 1


def test_a_book_refers_to_a_long_embed_that_it_has_elsewhere(site):
    text = "".join(pdf_pages(site / "print" / "booklet-a4.pdf"))
    assert text.count("Beginning.") == text.count("Elsewhere.") == 1
    assert "Seethesaga(p." in text
    assert text.count("Onset.") == 2  # a macro's copy of a table is no embed


def test_a_path_of_headings_is_followed_and_a_link_can_be_a_button(site):
    *links, button = article(site, "links").select("a")
    places = [one["href"].partition("#")[2] for one in links]
    assert places == ["weather_1", "weather_1", "weather", "weather_1"]
    assert "rp-button" in button["class"]


def test_loops_and_floods_end_with_a_warning(tmp_path):
    pages = {"index.md": "One\n\n![[b]]", "b.md": "Two\n\n![[index]]", "self.md": "![[self]]"}
    pages |= {f"flood{step}.md": f"![[flood{step + 1}]]\n\n" * 10 for step in range(5)}
    pages |= {f"chain{step}.md": f"Step{step} ![[chain{step + 1}]]" for step in range(10)}
    pages |= {"flood5.md": "Drop", "chain10.md": "End", "large.md": "word " * 200_000}
    pages |= {"heavy.md": "![[large]]\n\n" * 5, "lost.md": "![[Marsh#Omens#Weather]] ![[Nowhere]]"}
    pages |= {"astray.md": "![[Marsh#Day#Omens]]"}
    with_reference(tmp_path, pages | {"Marsh.md": MARSH})
    report, site = sites.run(tmp_path, "build"), tmp_path / "site"
    assert "b.md: line 3: The embed of “index” would hold itself" in report
    assert words(article(site, "").select_one(".rp-embed")).startswith(
        "Two This would repeat index, so it ends here."
    )
    assert "self.md: line 1: The embed of “self” would hold itself" in report
    assert "flood0.md: line 1: From “flood1” on, embeds are only links" in report
    assert not article(site, "flood0").select(".rp-embed")
    assert words(article(site, "flood3")).count("Drop") == 100
    assert "chain8.md: line 1: The embed of “chain9” is within 8 others" in report
    assert len(article(site, "chain0").select(".rp-embed")) == 8
    assert "heavy.md: line 9: From “large” on" in report
    assert "“Marsh#Omens#Weather” names no heading" in report
    assert "“Marsh#Day#Omens” names no heading" in report
    assert not article(site, "astray").select(".rp-embed")
    assert not article(site, "lost").select(".rp-embed")


def test_an_excluded_page_is_not_even_named(tmp_path):
    with_reference(tmp_path, {"index.md": "Open ![[plot#Reeve]]", "gm/plot.md": "# Reeve"})
    sites.edit(tmp_path / "mkdocs.yml", "plugins:", "exclude_docs: gm/\nplugins:")
    assert "index.md: line 1: The embed of “plot” is left out" in sites.run(tmp_path, "build")
    assert words(article(tmp_path / "site", "").p) == "Open"


def test_the_option_says_that_it_needs_github_markdown(tmp_path):
    sites.edit(
        with_reference(tmp_path, {"index.md": "Home"}) / "mkdocs.yml", ": github", ": mkdocs"
    )
    assert sites.run(tmp_path, "build").count("Add markdown: github") == 1


def test_an_older_book_keeps_its_links(tmp_path):
    sites.run(book(tmp_path, {"index.md": "![[a]]", "a.md": "Words"}), "build")
    assert str(article(tmp_path / "site", "").p) == '<p><a href="a/">a</a></p>'


def test_an_older_book_goes_by_the_last_of_a_path_of_headings(tmp_path):
    links = "[[a#Night#Weather]] [[a#Dusk#Weather]] [[a#Day#Night]] [b](a.md#Night#Weather)"
    pages = {"index.md": links, "a.md": "## Day\n### Weather\n## Night\n### Weather"}
    sites.run(book(tmp_path, pages), "build")
    places = [one["href"] for one in article(tmp_path / "site", "").select("p a")]
    assert places == ["a/#weather", "a/#weather", "a/#night", "a/"]


def test_the_preview_follows_what_is_embedded(tmp_path):
    pages = {"index.md": "![[a]]", "a.md": "![[b]]", "b.md": "Reeds", "plot.md": "![[b]]"}
    private = "---\ndraft: true\n---\n"
    with sites.serving(with_reference(tmp_path, pages)) as address:
        assert b"Reeds" in sites.fetch(address)
        sites.write(tmp_path / "docs/b.md", "Rushes")
        sites.wait_for(address, "Rushes")
        sites.write(tmp_path / "docs/b.md", f"{private}Smugglers")
        sites.write(tmp_path / "docs/plot.md", f"{private}![[b]]")
        sites.wait_for(f"{address}plot/", "Smugglers")
        assert b"Smugglers" not in sites.fetch(address)
