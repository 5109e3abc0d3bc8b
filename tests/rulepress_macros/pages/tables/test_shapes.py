"""Tables of less usual shapes, from a book's pages to what a reader is told."""

import json
from itertools import product

import pytest
from bs4 import BeautifulSoup

from rulepress.requests import answer
from tests.support import random_tables, sites


def piped(rows):
    header, *body = (f"|{row}|" for row in rows.split(" / "))
    return "\n".join(["", "", header, "|--" * (header.count("|") - 1) + "|", *body, "", ""])


KITS = " / ".join(f"{arm}|{bag}|Kit {arm}{bag}" for arm, bag in product(range(1, 5), repeat=2))
PAGES = {
    "Toll": "Roll d4 + boat size." + piped("d4+|Toll / 2-3|Penny / 4-8|Crown"),
    "Wind": piped("4dF|Wind / -4 - -2|Calm / -1|Soft / 0|Fresh / +1|Stiff / +2 to +4|Gale"),
    "Nest": piped("dice: 1d6;1d6|Nest / 1-2;1-3|A / 1-2;4-6|B / 3-6;1-5|C / 3-6;6|D"),
    "Purse": piped("d4|Thing / 5 Marks| / 1|Cup / 2-4|Pin / 9 Marks| / 1-2|Gem / 3-4|Fan"),
    "Fish": "Roll d100." + piped("Mere|Weir|Fish / 1–40|1–80|A / 41–90|81–100|B / 91–100|--|C"),
    "Ford": "Roll d10." + piped("Mount|Lost|Wet|Dry / Mule|1-3|4-7|8-10 / Ox|1|2|3-10"),
    "Kit": "Roll d4 for Arm and d4 for Bag." + piped(f"Arm|Bag|Kit / {KITS}"),
    "Damp": piped("d4|Loft|Cellar / 1|X|X / 2||✓ / 3-4||"),
    "Net": piped(
        "d4|Net / 1-2|Roll 1d4+1 times on the Eels table / 3-4|Roll on the Eels table twice"
    )
    + "## Eels"
    + piped("d4|Eel / 1-2|Elver / 3-4|Conger"),
    "Inn": piped("d4|Inn / 1|The `dice: [[#^beast]]` and `dice: [[#^beast]]` / 2-4|None")
    + "## Beast\n\n`dice: [[#^beast]]`\n\n- Hart\n- Boar\n- Swan\n\n^beast\n",
    "Town": "`dice: [[#^town]]|Head` `dice: [[#^town]]|Tail`"
    + piped("d4|Head|Tail / 1-2|Mud|ford / 3-4|Eel|by")
    + "^town\n",
    "Vow": piped("d4|Vow / 1-2|If your oath is broken, you lose d4 WIL / 3-4|Peace"),
    "Typos": piped("d6|Typo / l-2|A / 5-3|B / 6|C"),
    "Short": piped("d20|Short / 1-3|A / 4-6|B"),
    "Kept": "<!-- erratum 7-20: So printed. -->" + piped("d20|Kept / 1-3|A / 4-6|B"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pages = {f"{name}.md": f"# {name}\n\n{text}" for name, text in PAGES.items()}
    folder = random_tables.book(tmp_path_factory.mktemp("fens"), pages | {"index.md": "# Fens"})
    sites.write(folder / "mkdocs.yml", f"{random_tables.SETTINGS}      careful_reading: true\n")
    sites.run(folder, "build")
    return folder


@pytest.fixture(scope="module")
def listed(folder):
    return json.loads(sites.run(folder, "tables", "--json"))


def page(folder, name):
    return BeautifulSoup((folder / "site" / name / "index.html").read_text(), "html.parser")


@pytest.fixture
def roll(folder, book):
    def request(name, faces, **message):
        records = [json.loads(one["data-record"]) for one in page(folder, name).select("rp-table")]
        message |= {"table": records[0]["key"], "tables": {one["key"]: one for one in records}}
        return answer(book, {"action": "roll_table", "typed": " ".join(map(str, faces))} | message)

    return request


@pytest.mark.parametrize(
    ("name", "chances"),
    [
        ("Wind", "5/27 16/81 19/81 16/81 5/27"),
        ("Purse: 5 Marks", "1/4 3/4"),
        ("Purse: 9 Marks", "1/2 1/2"),
        ("Fish: Mere", "2/5 1/2 1/10"),
        ("Fish: Weir", "4/5 1/5"),
        ("Ford: Mule", "3/10 2/5 3/10"),
        ("Ford: Ox", "1/10 1/10 4/5"),
        ("Kit", " ".join(["1/16"] * 16)),
        ("Beast", "1/3 1/3 1/3"),
        ("Kept", "3/20 3/20"),
    ],
)
def test_chances(listed, name, chances):
    (table,) = (one for one in listed["tables"] if one["name"] == name)
    assert " ".join(row["chance"] for row in table["rows"]) == chances
    assert not table["problems"]


@pytest.mark.parametrize(
    ("name", "faces", "result", "steps"),
    [
        ("Nest", [4, 6], "D", 0),
        ("Nest", [2, 4], "B", 0),
        ("Damp", [1], "Loft · Cellar", 0),
        ("Damp", [2], "Cellar", 0),
        ("Net", [1, 2, 1, 1, 3], "Roll 3 (1d4+1) times on the Eels table", 3),
        ("Net", [3, 1, 3], "Roll on the Eels table twice", 2),
        ("Inn", [1, 3, 1], "The Swan and Hart", 2),
        ("Town", [1, 4], "Mud · by", 2),
        ("Vow", [1], "If your oath is broken, you lose d4 WIL", 0),
    ],
)
def test_results(roll, name, faces, result, steps):
    entry = roll(name, faces)["entry"]
    assert (entry["verdict"], len(entry["steps"])) == (result, steps)


def test_a_roller_may_name_its_column(folder):
    buttons = page(folder, "Town").select("button[data-column]")
    assert [(one.text, one["data-column"]) for one in buttons] == [
        ("Town: Head", "0"),
        ("Town: Tail", "1"),
    ]


def test_a_die_plus_something_asks_for_it(folder, roll):
    assert page(folder, "Toll").select_one("rp-table > .rp-row [name=modifier]")["value"] == ""
    assert "Modifier" in roll("Toll", [1], modifier="")["error"]
    assert roll("Toll", [1], modifier="3")["entry"]["verdict"] == "Crown"
    assert roll("Toll", [1], modifier="0")["entry"]["verdict"] == "Penny"


def test_tables_in_doubt_are_offered_with_their_reason(folder, listed):
    offers = {one["name"]: (one["declare"], one["doubt"]) for one in listed["likely"]}
    assert offers.keys() == {"Short", "Typos"}
    assert offers["Short"][0] == "<!-- roll: d6 -->"
    assert "“l-2” is no total" in offers["Typos"][1]
    assert "Its rows do not fit d20" in sites.run(folder, "tables")
    assert "“Short” has no row for 7–20" in sites.run(folder, "check", status=1)


def test_an_import_gives_the_line_that_settles_a_list(tmp_path):
    spells = "".join(f"{number}. Spell {number}\n" for number in range(1, 21))
    sites.write(tmp_path / "notes" / "index.md", f"# Spells\n\n{spells}")
    report = " ".join(sites.run(tmp_path, "new", "book", "--from", "notes").split())
    assert "“Spells” does not roll. It names no dice. To roll it, put <!-- roll: d20 -->" in report
