"""Which entries a build marks for the board's fight, and with what figures."""

import html
import json
import re

import pytest

from tests.support import sites

PAGES = {
    "beasts.md": "# Beasts\n\n"
    + "".join(
        f"## {name}\n\n**AC** 7 · **HD** {dice} · **Morale** 8\n\nIt bites.\n\n"
        for name, dice in [
            ("Wolf", "2+2 (11hp)"),
            ("Bear", "4 (18hp)"),
            ("Rat", "1 (4hp)"),
            ("Ghoul", "2*"),
            ("Hydra", "5 to 12 (8hp per HD)"),
            ("Boar", "3 (13hp)"),
        ]
    ),
    "spells.md": "# Spells\n\n"
    + "".join(
        f"## {name}\n\n**Range** 60 feet · **Duration** 1 turn{more}\n\nIt shines.\n\n"
        for name, more in [("Glow", ""), ("Gust", ""), ("Calm", ""), ("Snakes", " · **HP** 4")]
    ),
    "crypt.md": """# Crypt

## Sexton

6 HP, 1 Armor, spade (d6)

## Ossuary

Bones lie in heaps, and something stirs among them.

9 HP, 1 Armor, claws (d8)

## Gravedigger

**Hit Dice** 1d8 · **Prime requisite** STR

## Guard

```statblock
name: Reed Guard
hp: 11
hit_dice: 2d8 + 2
```

## Doors

| Door | HP | AC |
|--|--|--|
| Oak | 20 | 15 |
| Iron | 40 | 19 |

## Wanderers

| d4 | Encounter |
|--|--|
| 1-2 | 2d6 wolves and 1 bear |
| 3 | A scroll of [Snakes](spells.md#snakes) |
| 4 | The [sexton](#sexton) |
""",
    "fen.md": """# Fen

## Leech

**Damage** 2d6 · **HP** 2d6 · **Number** 2d6 · **HD** 2d6

It regains hit points 1d4 as it feeds. Whoever it bites loses HP 1d6.

## Eel

| AC | Hit Points | Bite |
|--|--|--|
| 3 | 13 (3d8) | 3d8 |

## Heron

- **Armor Class** 12
- **Hit Points** 9 (2d8)
- **Beak** 1d10

## Toad

HD 2d8, AC 7, Damage 1d4
""",
    "troll.md": "---\nhp: 99\n---\n# Troll\n\n12 HP, 1 Armor, club (d10)\n",
    "lurker.md": "---\nhp: 77\nac: 3\n---\n# Lurker\n\nNobody has seen it.\n",
    "hirelings.md": "# Hirelings\n\n| Name | Vigour | Pay |\n|--|--|--|\n"
    "| Porter | 3 (1d6) | 1 |\n| Guide | 5 | 2 |\n| Cook | varies | 1 |\n",
}
DECLARED = """
[lists.help]
from = ["hirelings.md"]
shape = "row"
hit_points = "vigour"

[lists.magic]
from = ["spells.md"]
"""


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fighters")
    for name, text in PAGES.items():
        sites.write(folder / "notes" / name, text)
    said = sites.run(folder, "new", "book", "--from", "notes")
    rules = folder / "book/rules/rulebook.toml"
    sites.write(rules, rules.read_text(encoding="utf-8") + DECLARED)
    sites.run(sites.without_pdfs(folder / "book"), "build")
    return folder / "book", " ".join(said.split())


def marked(book, page):
    text = (book / "site" / page / "index.html").read_text(encoding="utf-8")
    found = (json.loads(html.unescape(one)) for one in re.findall(r'data-fighter="(.*?)"', text))
    return {one["name"]: (one["printed"], one["dice"]) for one in found}


def test_an_import_writes_its_guess_down_and_says_so(imported):
    book, said = imported
    assert 'hit_dice = "HD"\nhit_die = "d8"\n' in (book / "rules/rulebook.toml").read_text("utf-8")
    assert "5 of the 6 in “Beasts” take their hit points from “HD”" in said


def test_every_entry_of_a_list_of_creatures_is_marked_and_none_of_another(imported):
    book, _ = imported
    assert marked(book, "beasts") == {
        "Wolf": (11, "2d8+2"),
        "Bear": (18, "4d8"),
        "Rat": (4, "1d8"),
        "Ghoul": (None, "2d8"),
        "Hydra": (None, None),
        "Boar": (13, "3d8"),
    }
    assert marked(book, "hirelings") == {
        "Porter": (3, "1d6"),
        "Guide": (5, None),
        "Cook": (None, None),
    }
    assert marked(book, "spells") == {}


def test_outside_a_list_no_room_class_door_or_unprinted_figure_is_marked(imported):
    book, _ = imported
    assert marked(book, "crypt") == {"Sexton": (6, None), "Reed Guard": (11, "2d8+2")}
    assert marked(book, "troll") == {"Troll": (12, None)}
    assert marked(book, "lurker") == {}


@pytest.mark.parametrize(
    ("page", "dice"),
    [
        ("fen", "2d6 [2d6] 2d6 [2d6] 1d4 1d6 [3d8] 3d8 [2d8] 1d10 [2d8] 1d4"),
        ("hirelings", "[1d6]"),
        ("crypt", "d6 d8 1d8 [2d8 + 2] 2d6"),
    ],
)
def test_only_the_dice_in_a_fighters_hit_points_are_kept_from_its_attacks(imported, page, dice):
    text = (imported[0] / "site" / page / "index.html").read_text(encoding="utf-8")
    buttons = re.findall(r"<button([^>]*rp-found[^>]*)><span>(.*?)<", text)
    assert " ".join(f"[{one}]" if "data-is-health" in tag else one for tag, one in buttons) == dice


@pytest.mark.parametrize(
    ("page", "figures"),
    [("beasts", {"AC 7 · Morale 8"}), ("hirelings", {"Pay 1", "Pay 2"}), ("spells", set())],
)
def test_a_fighters_leading_figures_leave_out_its_hit_points(imported, page, figures):
    text = (imported[0] / "site" / page / "index.html").read_text(encoding="utf-8")
    assert {html.unescape(one) for one in re.findall(r'data-figures="(.*?)"', text)} == figures


def test_a_result_knows_which_of_its_links_are_creatures(imported):
    text = (imported[0] / "site/crypt/index.html").read_text(encoding="utf-8")
    record = json.loads(html.unescape(re.search(r'data-record="(.*?)"', text)[1]))
    leads = [lead for row in record["rows"] for lead in row[2][5]]
    names = [lead[-1] and json.loads(lead[-1])["name"] for lead in leads]
    assert names == ["Wolf", "Bear", "", "Sexton"]


def test_a_misspelled_field_is_reported_and_no_board_means_no_marks(tmp_path):
    book = sites.without_pdfs(sites.starter(tmp_path / "book"))
    sites.edit(book / "mkdocs.yml", "board: true", "board: false")
    sites.edit(book / "rules/rulebook.toml", 'hit_points = "HP"', 'hit_points = "Habitta"')
    assert "No entry of this list has the field “Habitta”" in sites.run(book, "build")
    assert marked(book, "bestiary") == {}
    assert "data-is-health" not in (book / "site/bestiary/index.html").read_text(encoding="utf-8")
