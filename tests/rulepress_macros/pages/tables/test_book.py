import json
import re
import shlex

import pytest
from bs4 import BeautifulSoup

from tests.support import book as generated
from tests.support import sites
from tests.support.random_tables import book

FEN = """---
title: Fen
---
# The fen

## Weather

| d8 | Sky |
|--|--|
| 1-2 | Fog |
| 3-8 | Rain and [flotsam](far/shore.md#flotsam) |
"""
SHORE = """# The shore

## Flotsam

| d4 | Find |
|--|--|
| 1-2 | ![A cork](cork.svg) from [the fen](../index.md) |
| 3+ | \\<b>corks |
"""
PAGES = {"index.md": FEN, "far/shore.md": SHORE, "far/cork.svg": "<svg/>"}


@pytest.fixture
def fens(tmp_path):
    return book(tmp_path, PAGES)


def test_tables_as_json(fens):
    weather, flotsam = json.loads(sites.run(fens, "tables", "--json"))["tables"]
    assert weather.items() >= {"page": "index.md", "name": "Weather", "dice": "d8"}.items()
    assert (weather["line"], weather["problems"]) == (8, [])
    assert weather["rows"][0] == {"low": 1, "high": 2, "chance": "1/4", "result": "Fog"}
    assert flotsam["rows"][1] == {
        "low": 3,
        "high": None,
        "chance": "1/2",
        "result": "<b>corks",
    }
    assert not (fens / "site").exists()


def test_rolling_by_name_follows_links_across_pages(fens):
    sites.edit(fens / "docs/index.md", "Fog", "[Fog](far/shore.md#flotsam)")
    assert re.fullmatch(
        r"Weather: .*\n  Flotsam: .*cork.*\n", sites.run(fens, "roll", "--table", "weather")
    )
    assert "Did you mean “Weather”?" in sites.run(fens, "roll", "--table", "Wether", status=1)
    sites.write(fens / "docs/twin.md", FEN)
    assert "“twin.md#Weather”" in sites.run(fens, "roll", "--table", "Weather", status=1)
    assert sites.run(fens, "roll", "--table", "twin.md#Weather").startswith("Weather: ")


def test_a_table_of_the_same_page_needs_no_link(tmp_path):
    rows = "| d2 | |\n|--|--|\n| 1 | {0} |\n| 2 | {0} |\n"
    sky, omens = rows.format("Roll twice on the **Omens** table."), rows.format("Crows")
    page = f"## Sky\n{sky}## Omens\n{omens}"
    assert (
        sites.run(book(tmp_path, {"index.md": page}), "roll", "--table", "Sky").count("Crows") == 2
    )


def test_a_fault_fails_only_a_strict_build_until_it_is_an_erratum(fens):
    sites.edit(fens / "docs/index.md", "3-8", "4-8")
    message = "line 10: “Weather” has no row for 3."
    assert message in sites.run(fens, "check", status=1)
    assert message in sites.run(fens, "build", "--strict", status=1)
    assert message in sites.run(fens, "build")
    assert message in json.loads(sites.run(fens, "tables", "--json"))["tables"][0]["problems"][0]
    sites.edit(fens / "docs/index.md", "| d8", "<!-- erratum 3: The <book> skips 3. -->\n| d8")
    sites.run(fens, "build", "--strict")
    assert "Erratum: The &lt;book&gt; skips 3." in (fens / "site/index.html").read_text("utf-8")


def test_a_copy_keeps_its_links_and_pictures(fens):
    sites.write(fens / "docs/gm.md", '# GM\n\n{{ random_table("Flotsam") }}\n')
    sites.run(fens, "build", "--strict")
    copy = BeautifulSoup((fens / "site/gm/index.html").read_text("utf-8"), "html.parser")
    assert copy.select_one(".rp-random-name").get_text() == "Flotsam (d4)"
    assert copy.select_one(".rp-random img")["src"] == "../far/cork.svg"
    assert [link["href"] for link in copy.select(".rp-random a")] == [
        "../far/shore/#roll-flotsam",
        "../",
    ]
    sites.edit(fens / "docs/gm.md", "Flotsam", "Jetsam")
    assert "line 3: There is no random table “Jetsam”" in sites.run(fens, "build", status=1)


def test_tables_past_the_limit_are_reported(fens, monkeypatch):
    monkeypatch.setattr("rulepress_macros.pages.tables.catalogue.MOST_TABLES", 1)
    assert "a book may have 1 at most" in sites.run(fens, "build")


def test_a_page_can_opt_out(fens):
    sites.edit(fens / "docs/index.md", "title: Fen", "find_tables: false")
    assert "1 random table," in sites.run(fens, "tables")


def test_the_generated_book_holds_what_it_says(tmp_path):
    size = generated.Size.of(30)
    generated.write_book(tmp_path, size, markdown="github", find_tables=True, find_dice=True)
    assert sites.run(tmp_path, "tables").endswith(f"{size.tables} random tables, 0 problems.\n")


def test_the_starter_has_a_table(starter):
    assert "1 random table, 0 problems." in sites.run(starter, "tables")


def test_the_manuals_examples(tmp_path):
    manual = (sites.ROOT / "docs/authors/tables.md").read_text(encoding="utf-8")
    book(tmp_path, {})
    for name, text in re.findall(r'```\w+ title="(.*?)"\n(.*?)```', manual, re.DOTALL):
        sites.write(tmp_path / name, text)
    output = ""
    for line in re.search(r"```console\n(.*?)```", manual, re.DOTALL)[1].splitlines():
        if line.startswith("$ rulepress "):
            output = sites.run(tmp_path, *shlex.split(line)[2:])
        else:
            assert line in output


def test_a_link_to_a_missing_heading_rolls_no_table(tmp_path):
    book(tmp_path, {"index.md": "# Boats\n\n| d2 | Boat |\n|-|-|\n|1|[A](#a)|\n|2|[B](#b)|"})
    assert len(sites.run(tmp_path, "roll", "--table", "Boats").splitlines()) == 1
