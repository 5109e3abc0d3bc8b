"""Lists that rulebook.toml, a macro or a Dataview query asks for."""

import json
import pickle
import zlib

import pytest

from tests.support import sites
from tests.support.reading import article, words

SETTINGS = """site_name: Fens
theme: material
plugins:
  - search
  - rulepress: {markdown: github, reference: true, pdfs: false}
"""
BEASTS = {"Adder": 3, "Boar": 12, "Crow": 2, "Drake": 40, "Élan": 12, "Fox": 5}
GEAR = """# Gear

## Weapons

| Weapon | Cost | Weight |
|--|--|--|
| Sling | 2 | 1/2 |
| Pike | 1,200 | 8 |

## Tools

| Tool | Cost | Weight |
|--|--|--|
| Spade | 3 | 4 |
| Rope | 1 | 5 |
"""
PAGES = {
    **{
        f"beasts/{name}.md": f"# {name}\n\n#beast/{'big' if hp > 10 else 'small'}\n\n"
        f"**HP** {hp}\n\n**Move** 6\n\n**Morale** 7\n"
        for name, hp in BEASTS.items()
    },
    "beasts/secret.md": "---\ndraft: true\n---\n# Wyrm\n\n#beast\n\n**HP** 9\n\n**Move** 1\n",
    "gear.md": GEAR,
    "rumour.md": "---\ntags: [beast]\n---\n# Rumour\n\nNobody has counted its legs.\n",
    "index.md": "# Home",
}
RULES = """
[lists.beasts]
from = ["Beasts/"]
columns = ["hp"]

[lists.weapons]
name = "Arms"
from = ["gear.md#Weapons"]
"""


def book(folder, rules=RULES, **pages):
    sites.write(folder / "mkdocs.yml", SETTINGS)
    sites.write(folder / "rules/rulebook.toml", f"format = 1\n{rules}")
    for name, text in (PAGES | {f"{name}.md": text for name, text in pages.items()}).items():
        sites.write(folder / "docs" / name, text)
    return folder


def dataview(query):
    return f"# Query\n\n```dataview\n{query}\n```\n"


SHOWN = {
    '{{ entry_list("arms") }}': "Sling Pike",
    '{{ entry_list("beasts", where="HP >= 10", sort=["-hp", "-name"]) }}': "Drake Élan Boar",
    '{{ entry_list("beasts", where={"HP": [2, 5]}) }}': "Crow Fox",
    '{{ entry_list("beasts", where={"HP": "< 4", "Move": 6}, sort="HP") }}': "Crow Adder",
    dataview("list \nfrom #Beast \nsort file.name asc"): "Adder Boar Crow Drake Élan Fox Rumour",
    dataview("LIST FROM #beast/big"): "Boar Drake Élan",
    dataview('table hp as "Life" from "beasts" sort hp desc'): "Drake Boar Élan Fox Adder Crow",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    pages = {f"page{number}": text for number, text in enumerate(SHOWN)}
    folder = book(tmp_path_factory.mktemp("fens"), index="[Pike](gear.md#entry-pike)", **pages)
    sites.run(folder, "build", "--strict")
    return folder


@pytest.mark.parametrize(("number", "names"), [*enumerate(SHOWN.values())])
def test_a_page_shows_the_entries_that_it_asks_for(built, number, names):
    page = article(built / "site", f"page{number}")
    assert [words(link) for link in page.select("tbody a")] == names.split()


def test_a_query_heads_a_column_as_it_says(built):
    table = article(built / "site", "page6").table
    assert words(table.select("thead th")[1]) == "Life"
    assert words(table.select_one("tbody tr > :nth-child(2)")) == "40"


def test_a_link_leads_to_a_listed_row(built):
    assert article(built / "site", "").select_one("a[href='gear/#entry-pike']")
    rows = article(built / "site", "gear").select("tr[id]")
    assert [row["id"] for row in rows] == ["entry-sling", "entry-pike"]


def test_the_browser_is_sent_no_declaration(built):
    (packed,) = (built / "site/assets").glob("rules-*/book.bin")
    assert pickle.loads(zlib.decompress(packed.read_bytes())).lists == {}


def test_json_gives_each_public_entry_with_its_numbers(built):
    beasts, arms = json.loads(sites.run(built, "lists", "--json"))["lists"]
    assert (beasts["name"], arms["name"]) == ("Beasts", "Arms")
    assert {one["name"]: one["fields"]["HP"]["number"] for one in beasts["entries"]} == BEASTS
    assert beasts["entries"][0]["anchor"] is None
    sling, pike = arms["entries"]
    assert (pike["page"], pike["anchor"]) == ("gear.md", "entry-pike")
    assert pike["fields"]["Cost"].items() >= {"text": "1,200", "number": 1200}.items()
    assert sling["fields"]["Weight"]["number"] == 0.5


def test_a_second_build_in_one_process_follows_the_lists(tmp_path):
    """As `serve` does, which draws again only what has changed."""
    sites.run(book(tmp_path, query=dataview("list from #beast/big")), "build")
    sites.edit(tmp_path / "rules/rulebook.toml", "#Weapons", "#tools")
    sites.edit(tmp_path / "docs/beasts/Fox.md", "small", "big")
    sites.run(tmp_path, "build")
    rows = article(tmp_path / "site", "gear").select("tr[id]")
    assert [row["id"] for row in rows] == ["entry-spade", "entry-rope"]
    assert "Fox" in words(article(tmp_path / "site", "query"))


DECLARATIONS = {
    'from = ["beast"]': "from: “beast” is no public page or folder. Did you mean “beasts”?",
    'from = ["gear.md#wepons"]': "from: “gear.md#wepons” names no heading. Did you mean “Weapons”?",
    'from = ["index.md"]': "from: The list is empty: no entry was found there.",
    'tag = "beast/bg"': "no entry has the tag “beast/bg”. Did you mean “beast/big”?",
    'labels = ["Morals"]': "no entry has the field “Morals”. Did you mean “Morale”?",
    'from = ["beasts"]\nshape = "row"': "no entry is a row. Use one of: page.",
    'from = ["gear"]\ncolumns = ["Wieght"]': "has the field “Wieght”. Did you mean “Weight”?",
    'from = ["gear"]\nwithout = ["Pyke"]': "no entry “Pyke” to leave out. Did you mean “Pike”?",
}
CALLS = {
    '{{ entry_list("beast") }}': "There is no list “beast”. Did you mean “beasts”?",
    '{{ entry_list("beasts", sort="Moral") }}': "called “Moral”. Did you mean “Morale”?",
    '{{ entry_list("beasts", where="Tags = beast/smal") }}': "Did you mean “beast/small”?",
    '{{ entry_list("beasts", columns=3) }}': "columns must be text",
    dataview("list from #baest"): "line 3: No public page has the tag “baest”.",
    dataview("table mov from #beast"): "has the field “mov”. Did you mean “Move”?",
    dataview("list from #beast where hp > 3"): "A dataview block is shown as code.",
}


def test_each_slip_is_told_with_what_was_meant(tmp_path):
    rules = "".join(f"[lists.n{at}]\n{keys}\n" for at, keys in enumerate(DECLARATIONS))
    pages = {f"page{number}": text for number, text in enumerate(CALLS)}
    said = sites.run(book(tmp_path, RULES + rules, **pages), "check", status=1)
    said = " ".join(said.split())
    assert [one for one in (DECLARATIONS | CALLS).values() if one not in said] == []


def test_a_list_must_say_what_it_holds(tmp_path):
    said = sites.run(book(tmp_path, '[lists.all]\nname = "All"'), "check", status=1)
    assert "lists.all: This does not say which entries it holds." in said


def test_lists_need_the_option(tmp_path):
    sites.edit(book(tmp_path) / "mkdocs.yml", "reference: true", "reference: false")
    assert "Add reference: true" in sites.run(tmp_path, "check", status=1)


def test_an_entry_that_lacks_what_its_fellows_have_is_told_unless_that_is_meant(tmp_path):
    sites.edit(book(tmp_path) / "docs/beasts/Crow.md", "**Move** 6", "")
    for name in ("Boar", "Fox"):
        sites.edit(tmp_path / f"docs/beasts/{name}.md", "**Morale** 7", "")
    said = sites.run(tmp_path, "check", status=1)
    assert "Crow.md: line 5: “Crow” lacks the field “Move”, which 5 of the 6 entries" in said
    assert "Morale" not in said
    sites.edit(tmp_path / "rules/rulebook.toml", "columns", 'optional = ["move"]\ncolumns')
    sites.run(tmp_path, "check")


def test_a_field_that_no_author_writes_is_never_missed(tmp_path):
    lines = {name: f"{hp} HP, 1 Armor, 12 STR, bite (d6)" for name, hp in BEASTS.items()}
    lines["Crow"] = "2 HP, 1 Armor, 12 STR"
    wilds = "# Wilds\n\n" + "".join(f"## {name}\n\n{line}\n\n" for name, line in lines.items())
    sites.run(book(tmp_path, '[lists.wilds]\nfrom = ["wilds.md"]', wilds=wilds), "check")


def test_the_starters_creatures_are_listed_and_roll(starter):
    (creatures,) = json.loads(sites.run(starter, "lists", "--json"))["lists"]
    assert [one["fields"]["HP"]["number"] for one in creatures["entries"]] == [4, 3, 9, 13, 22, 39]
    dice = json.loads(sites.run(starter, "dice", "--json"))["dice"]
    newt = [one["dice"] for one in dice if one["title"].startswith("Bog newt")]
    assert newt == ["1d8", "d20+2", "1d4"]
