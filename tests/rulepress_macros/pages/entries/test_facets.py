"""What a list's entries show only when they are seen together."""

import pytest

from rulepress.entries.declaration import ListDeclaration
from rulepress.text.words import Words
from rulepress_macros.pages.entries.facets import finished
from rulepress_macros.pages.entries.known_words import in_natural_order
from rulepress_macros.pages.entries.lists import list_of
from tests.support.entries import candidates, texts


def listed(*printed):
    pages = {f"fen/{at}.md": f"# Thing {at}\n\n{text}" for at, text in enumerate(printed)}
    return finished([one for one in candidates(pages) if one.entry.fields])


def column(entries, label, part="text"):
    return [getattr(one.entry.fields.get(label), part, None) for one in entries.entries]


def of_lines(*lines):
    return listed(*(f"*{line}*" for line in lines))


def test_an_italic_line_is_parted_where_its_siblings_vary():
    beasts = of_lines(
        "Large beast, unaligned",
        "Small beast, unaligned",
        "Small fey (shapechanger), chaotic good",
        "Large swarm of Tiny newts, unaligned",
        "Large fey (shapechanger, elf), chaotic good",
    )
    assert column(beasts, "Size") == ["Large", "Small", "Small", "Large", "Large"]
    assert column(beasts, "Type") == ["Beast", "Beast", "Fey", "Swarm of tiny newts", "Fey"]
    assert column(beasts, "Notes", "values") == [None, None, *[("Shapechanger",), None] * 2][:5]
    assert beasts.filters == ("Size", "Type", "Alignment", "Notes")


def test_words_of_an_unknown_language_are_parted_too():
    beasts = of_lines("Suuri peto", "Pieni peto", "Pieni haamu", "Suuri haamu")
    assert column(beasts, "Type") == ["Suuri", "Pieni", "Pieni", "Suuri"]
    assert column(beasts, "Type 2") == ["Peto", "Peto", "Haamu", "Haamu"]


@pytest.mark.parametrize(
    ("numbered", "lowest", "label"),
    [
        ("{0}rd-level {1}", "{} cantrip", "Level"),
        ("Level {0} {1}", "{} cantrip", "Level"),
        ("{1} de niveau {0}", "{}, tour de magie", "Niveau"),
        ("{1} des {0}. Grades", "Zaubertrick der {}", "Grades"),
        ("{1} {0}-\u0433\u043e уровня", "Заговор, {}", "Уровня"),
    ],
)
def test_the_number_in_an_italic_line_is_a_field(numbered, lowest, label):
    lines = [numbered.format(*one) for one in ((3, "mire"), (1, "mist"), (3, "mist"), (2, "mire"))]
    spells = of_lines(*lines, lowest.format("mire"))
    assert column(spells, label, "number") == [3, 1, 3, 2, 0]
    assert column(spells, "Type") == ["Mire", "Mist", "Mist", "Mire", "Mire"]


def test_a_note_counts_as_the_commoner_one_that_it_begins_with():
    items = of_lines(
        "Ring, rare (requires attunement)",
        "Odd thing, very rare (requires attunement by a druid, bard, or witch)",
        "Ring, rare (+1), or very rare (+2)",
        "Odd thing, rare (requires attunement)",
    )
    assert column(items, "Notes") == [*["Requires attunement"] * 2, None, "Requires attunement"]
    assert column(items, "Rarity", "values")[1:3] == [("Very rare",), ("Rare", "Very rare")]
    assert column(items, "Type") == ["Ring", "Odd thing"] * 2


def test_short_values_that_recur_are_ticked():
    foes = listed("Rank: Grim (2 harm)", "rank: grim (3 harm)", "Rank: Mild", "Rank: Grim")
    assert column(foes, "Rank", "values") == [("Grim",), ("Grim",), ("Mild",), ("Grim",)]
    assert foes.filters == ("Rank",)


def test_a_figure_in_another_unit_is_no_number():
    spells = listed(*(f"**Range** {one}" for one in ("30 feet", "60 feet", "1 mile", "90 feet")))
    assert column(spells, "Range", "number") == [30, 60, None, 90]
    spells = listed(*(f"**Level** {one}" for one in ("1st", "2nd", "3rd", "4th", "5th")))
    assert column(spells, "Level", "number") == [1, 2, 3, 4, 5]


def test_fields_under_a_heading_that_all_share_belong_to_the_page():
    beasts = listed(*(f"*Beast*\n\n## Werte\n\n**LP** {hp}" for hp in (3, 4, 5)))
    assert {one.entry.name for one in beasts.entries} == {"Thing 0", "Thing 1", "Thing 2"}
    assert texts(beasts.entries[-1]) == {"Kind": "Beast", "LP": "5"}


def test_folders_can_be_ticked():
    paths = ["fen/newt.md", "fen/toad.md", "hill/hare.md", "hill/kite.md"]
    beasts = finished(candidates(dict.fromkeys(paths, "4 HP, 1 Armor")))
    assert column(beasts, "Folder", "values") == [("fen",), ("fen",), ("hill",), ("hill",)]
    assert beasts.filters == ("Folder",)


def test_a_trait_of_its_own_is_neither_a_field_nor_a_figure():
    trait = "\n\n**Slick**: It slips out of any net that is thrown over it by day."
    newt = listed(f"4 HP, 1 Armor{trait}", *["2 HP, 0 Armor"] * 4).entries[0]
    assert texts(newt) == {"HP": "4", "Armor": "1"}
    assert [one.words() for one in newt.figures] == ["4 HP, 1 Armor"]


def on_one_page(text):
    return finished([one for one in candidates({"fen.md": text})[1:] if one.entry.fields])


def test_an_entry_whose_heading_is_a_level_too_deep_keeps_its_group():
    heads = ["## Low", "### Mist", "#### Fog", "### Dew", "## High", "### Hail", "### Gale"]
    text = "\n\n".join(one + "\n\n**Cost** 2" * one.startswith("###") for one in heads)
    assert column(on_one_page(f"# Spells\n\n{text}"), "Group") == [*["Low"] * 3, "High", "High"]


def test_a_group_of_marked_rows_ends_with_them():
    rows = ["Bait | ", "~ Worms | 1", "Boat | 9", "Nets | ", "Seine | 4", "Trawl | 5"]
    gear = on_one_page("\n".join(f"| {row} |" for row in ["Thing | Cost", "--|--", *rows]))
    assert column(gear, "Group") == ["Bait", None, "Nets", "Nets"]


def test_tags_that_all_have_or_only_one_has_are_no_filter():
    assert listed(*(f"#beast #{name}" for name in ("newt", "toad", "hare"))).filters == ()


def test_a_known_word_is_one_tick_whatever_its_ending():
    beasts = of_lines(
        "Großer Drache", "Großes Tier", "Kleines Tier", "Großer Geist", "Kleines Tier"
    )
    assert column(beasts, "Size") == ["Großer", "Großer", "Kleines", "Großer", "Kleines"]


def test_sizes_and_rarities_go_from_the_least():
    assert in_natural_order(["Huge", "Odd", "Small", "Large"]) == ["Small", "Large", "Huge", "Odd"]
    assert in_natural_order(["Very rare", "Rare", "Uncommon"]) == ["Uncommon", "Rare", "Very rare"]
    assert in_natural_order(["Newt", "Large toad", "Hare"]) == []


def test_of_a_block_of_scores_those_that_vary_most_are_columns():
    head = "| AA | BB | CC | DD | EE | FF | Life | Guard |\n" + "|--" * 8 + "|\n"
    beasts = listed(*(head + f"| {at % 3} " * 6 + f"| {at * 7} | {at} |" for at in range(9)))
    assert {"Life", "Guard"} <= {*beasts.columns}


def test_our_labels_are_in_the_language_of_the_book_unless_it_uses_the_word():
    lines = ["Großer Drache", "Großes Tier", "Kleines Tier", "Kleiner Drache"]
    book = candidates({f"{at}.md": f"*{one}*\n\n**Art** {at}" for at, one in enumerate(lines)})
    german = Words("english", "german")
    beasts = list_of("tiere", ListDeclaration(columns=("Size", "Typ")), book, german)
    assert beasts.columns == ("Größe", "Typ")
    assert [*beasts.entries[0].entry.fields] == ["Größe", "Typ", "Kind", "Art"]
