"""Each way in which a book may print an entry's fields."""

from pathlib import Path

import pytest

from rulepress_macros.pages.entries.unprinted import revealed
from tests.support.entries import candidates, texts, with_fields

NEWT = {"HP": "4", "Armor": "1", "Move": "6"}
SAME_FIELDS = [
    "4 HP, 1 Armor, 6 Move",
    "*4 HP, 1 Armor, 6 Move*",
    "HP 4, Armor 1, Move 6.",
    "HP: 4; Armor: 1; Move: 6",
    "HP: 4 Armor: 1 Move: 6",
    "HP 4 | Armor 1 | Move 6",
    "HP: 4\nArmor: 1\nMove: 6",
    "HP:: 4\nArmor:: 1\nMove:: 6",
    "It has [HP:: 4], [Armor:: 1] and [Move:: 6].",
    "**HP**:: 4  \n**Armor**:: 1  \n**Move**:: 6",
    "**HP** 4\n\n**Armor** 1\n\n**Move** 6",
    "**HP:** 4<br>**Armor**: 1<br>**Move :** 6",
    "**HP** 4, **Armor** 1; **Move** 6",
    "**HP** 4 **Armor** 1 **Move** 6",
    "**4** HP, **1** Armor, **6** Move",
    "**HP.** 4\n**Armor.** 1\n**Move.** 6",
    "- **HP** 4\n- **Armor** 1\n- **Move** 6",
    "> - **HP** 4\n> - **Armor** 1\n>\n> **Move** 6",
    "> [!bug] Newt\n> HP: 4\n>\n> Armor:\n> 1\n> Move: 6",
    "| HP | Armor | Move |\n|--|--|--|\n| 4 | 1 | 6 |",
    "| | |\n|--|--|\n| HP | 4 |\n| Armor: | 1 |\n| **Move** | 6 |",
    "| Score | Value |\n|--|--|\n| HP | 4 |\n| Armor | 1 |\n| Move | 6 |",
    "| HP | 4 |\n|--|--|\n| Armor | 1 |\n| Move | 6 |",
    "| | | | |\n|--|--|--|--|\n| HP | 4 | Armor | 1 |\n| Move | 6 | | |",
    "| **HP** 4 | **Armor** 1 | **Move** 6 |\n|--|--|--|",
    "HP\n: 4\n\nArmor\n: 1\n\nMove\n: 6",
    "**HP** 4\n\n**Defence**\n\n**Armor** 1\n\n**Move** 6",
    "**HP** 4[^1]\n\n**Armor** ~~2~~ 1\n\n**Move** 6\n\n[^1]: Note: more in spring.",
    "4 HP, 1 Armor, 6 Move\n\n***Slick***. It slips out of any net.",
    "4 HP, 1 Armor, 6 Move\n\n**Slick.** It slips out of\nany net.",
]


@pytest.mark.parametrize("printed", SAME_FIELDS)
def test_every_shape_gives_the_same_fields(printed):
    found = with_fields(f"# Fen\n\nIt is wet.\n\n## Newt\n\n{printed}\n\n## Reeds\n\nThey sway.")
    (newt,) = (one for one in found if one.shape != "row")
    assert (newt.entry.name, newt.shape, newt.anchor) == ("Newt", "section", "newt")
    assert texts(newt) == NEWT
    assert [field.number for field in newt.entry.fields.values()] == [4, 1, 6]


@pytest.mark.parametrize(
    ("printed", "fields"),
    [
        ("**Портал:** 9 м\n\n**Хиты** 12", {"Портал": "9 м", "Хиты": "12"}),
        ("体力\uff1a12\n防御\uff1a3", {"体力": "12", "防御": "3"}),
        ("**Durée\u00a0:** 1 heure", {"Durée": "1 heure"}),
        ("4 OCHR, 12 SIŁ, kij (k6)", {"OCHR": "4", "SIŁ": "12", "Other": "kij (k6)"}),
        ("4 PG, 1 d'armure, 9 FOR", {"PG": "4", "armure": "1", "FOR": "9"}),
        ("HD 2; 1 Armor; Special: None", {"HD": "2", "Armor": "1", "Special": "None"}),
        ("4 HP, bite (d6)", {"HP": "4", "Other": "bite (d6)"}),
        ("4 HP, STR 9, DEX 8, 2 claws", {"HP": "4", "STR": "9", "DEX": "8", "Other": "2 claws"}),
        ("HD 3+1, AC 7 [12], AL Chaotic", {"HD": "3+1", "AC": "7 [12]", "AL": "Chaotic"}),
        ("AC 7, THAC0 19, XP 1,200", {"AC": "7", "THAC0": "19", "XP": "1,200"}),
        ("**HD** 2\n**THAC0** 19", {"HD": "2", "THAC0": "19"}),
        ("**Saves** Dex +7, Con +10, Wis +6", {"Saves": "Dex +7, Con +10, Wis +6"}),
        ("**Range:** 60 feet, or **twice** that", {"Range": "60 feet, or twice that"}),
        ("Drives:\n\n- Eat\n- Hide", {"Drives": "Eat, Hide"}),
        ("*Small beast*\n\n**HP** 4", {"Kind": "Small beast", "HP": "4"}),
        ("**Small beast**\n\n**HP** 4", {"Kind": "Small beast", "HP": "4"}),
        ("Small beast\n\n**HP** 4", {"Kind": "Small beast", "HP": "4"}),
        ("#beast/small #fen", {"Tags": "beast/small, fen"}),
    ],
)
def test_fields_keep_the_books_own_words(printed, fields):
    (newt,) = with_fields(f"## Newt\n\n{printed}")
    assert (newt.entry.name, newt.shape, newt.anchor, texts(newt)) == ("Newt", "page", None, fields)


@pytest.mark.parametrize(
    "prose",
    [
        "3 rats come out of the wall, and they are hungry.",
        "**Fire** is the one thing that every creature of the fen has learnt to fear.",
        "They sway.\n\n*So it is said*",
        "See https://example.com for more.",
        "```\nHP: 4\n```",
    ],
)
def test_prose_has_no_fields(prose):
    assert with_fields(f"# Reeds\n\n{prose}") == []


def test_front_matter_gives_the_page_its_fields_without_those_for_programs():
    front = "layout: page\nparent: Fen\nnav_order: 2\nhp: 4\nhome: ['[[Fen]]', Bog]\ntags: [beast]"
    (newt,) = with_fields(f"---\n{front}\n---\n# Newt\n\n#small")
    assert texts(newt) == {"Tags": "small"}
    newt = revealed(newt, ["tags", "HP", "home", "layout", "parent"])
    assert texts(newt) == {"Tags": "small, beast", "hp": "4", "home": "Fen, Bog"}
    assert newt.entry.fields["home"].values == ("Fen", "Bog")


def test_bold_names_and_callouts_are_blocks_with_anchors_of_their_own():
    found = with_fields(
        "# Fen\n\n**Newt**: 4 HP, 1 Armor, 6 Move\n\n**Toad**\n\n2 HP, 0 Armor\n\n"
        "> [!note] Newt\n> HP: 9"
    )
    assert [(one.entry.name, one.shape, one.anchor, texts(one)["HP"]) for one in found] == [
        ("Newt", "block", "entry-newt", "4"),
        ("Toad", "block", "entry-toad", "2"),
        ("Newt", "block", "entry-newt-2", "9"),
    ]


def test_a_fence_is_a_block_unless_its_heading_has_its_name():
    fence = "```statblock\nname: {}\nhp: 4\n```\n\n".format
    found = with_fields(f"# Fen\n\n## Newt\n\n{fence('Newt')}## Others\n\n{fence('Toad')}")
    assert [(one.entry.name, one.shape) for one in found] == [
        ("Newt", "section"),
        ("Toad", "block"),
    ]


def test_each_row_is_an_entry_under_the_row_that_heads_it():
    table = (
        "| Arm | Cost | Hurt |\n|--|--|--|\n| *Light* | | |\n| Sling | 2 | d4 |\n| Dart | 1 | d3 |"
    )
    rows = [one for one in with_fields(table) if one.shape == "row"]
    assert [(one.entry.name, one.element.tag, texts(one)) for one in rows] == [
        ("Sling", "tr", {"Cost": "2", "Hurt": "d4", "Group": "Light"}),
        ("Dart", "tr", {"Cost": "1", "Hurt": "d3", "Group": "Light"}),
    ]


def test_a_table_may_have_a_column_for_each_creature():
    table = "| | Newt | Toad |\n|--|--|--|\n| HP | 4 | 2 |\n| Home | Fen | Bog |"
    assert [(one.entry.name, texts(one)) for one in with_fields(table)] == [
        ("Newt", {"HP": "4", "Home": "Fen"}),
        ("Toad", {"HP": "2", "Home": "Bog"}),
    ]


def test_figures_are_the_blocks_that_print_fields():
    (newt,) = with_fields(
        "# Newt\n\n*Beast*\n\n**HP** 4\n\n| A | B |\n|-|-|\n| 1 | 2 |\n\nIt swims."
    )
    assert [one.words() for one in newt.figures] == ["Beast", "HP 4", "A B 1 2"]


def test_each_of_the_manuals_examples_gives_what_is_said():
    manual = (Path(__file__).parents[4] / "docs/authors/reference.md").read_text(encoding="utf-8")
    heading, *examples = manual.split("```markdown\n")[1].partition("```")[0].split("\n\n")
    assert len(examples) > 1
    for example in examples:
        (newt,) = with_fields(f"{heading}\n\n{example}")
        assert texts(newt).items() >= {"HP": "4", "Armor": "1"}.items()


def test_an_earlier_book_is_not_searched():
    assert candidates({"newt.md": "4 HP, 1 Armor"}, reference=False) == []


def test_a_word_among_numbers_does_not_turn_a_table():
    rows = "| Porter | 1 | 0 |\n| Guide | 5 | 1 |\n| Sage | asks | 3 |\n| Guard | 3 | 1 |"
    found = with_fields(f"| Name | Wage | Level |\n|-|-|-|\n{rows}")
    assert [one.entry.name for one in found] == ["Porter", "Guide", "Sage", "Guard"]
