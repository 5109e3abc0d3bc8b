"""Which lists a book is taken to have, and what is not taken for one."""

from itertools import product

import pytest

from rulepress_macros.pages.entries.guessing.guessed_lists import guessed_lists
from tests.support.entries import candidates, guessed

NAMES = ["".join(parts) for parts in product(("Mar", "Fen", "Bog", "Mud"), "aeiou", ("lk", "nt"))]
SENTENCE = "Something stirs in the reeds, and everyone who hears it must stand quite still."


def figures(at):
    return f"{at + 2} HP, {at % 3} Armor, {at % 7 + 8} STR"


def sections(title, body, names=NAMES[:12]):
    return f"# {title}\n\n" + "".join(
        f"## {name}\n\n{body(at)}\n\n" for at, name in enumerate(names)
    )


def folder(name, body, names=NAMES[:12]):
    return {f"{name}/{one}.md": body(at) for at, one in enumerate(names)}


def table(header, row, count):
    rule = "|--" * (header.count("|") + 1)
    return "\n".join([f"| {header} |", f"{rule}|", *(f"| {row(at)} |" for at in range(count))])


def counts(pages):
    return {name: len(one.entries) for name, one in guessed(pages).items()}


def spell(at):
    return f"**Portée :** {at * 3} m\n\n**Durée :** {at % 3 + 1} tours"


def test_pages_sections_and_rows_make_lists():
    gear = table("Thing | Cost | Weight | Use", lambda at: f"{NAMES[at]} | {at} | 1 | Dig", 8)
    book = folder("beasts", figures) | {
        "beasts/index.md": "# Beasts of the fen\n\nThey bite.",
        "sorts.md": sections("Sorts", spell),
        "gear.md": f"# Gear\n\n{gear}",
    }
    assert counts(book) == {"Beasts of the fen": 12, "Sorts": 12, "Gear": 8}


def test_three_monsters_are_enough():
    assert counts({"beasts.md": sections("Beasts", figures, NAMES[:3])}) == {"Beasts": 3}


def test_one_page_may_hold_several_lists():
    items = sections("Items", lambda at: f"*{('Ring', 'Rod')[at % 2]}, rare*", NAMES[20:30])
    page = sections("Beasts", figures) + sections("Sorts", spell, NAMES[12:20]) + items
    assert counts({"book.md": page}) == {"Beasts": 12, "Sorts": 8, "Items": 10}


def test_a_label_that_everything_has_does_not_make_one_list():
    source = "{}\n\n**Source** Fen book".format
    beasts = sections("Beasts", lambda at: source(figures(at)))
    spells = sections("Sorts", lambda at: source(f"{spell(at)}\n\n**Coût** {at % 4}"), NAMES[12:20])
    assert counts({"beasts.md": beasts, "sorts.md": spells}) == {"Beasts": 12, "Sorts": 8}


def test_folders_within_one_folder_make_one_list():
    book = folder("sorts/un", spell, NAMES[:6]) | folder("sorts/deux", spell, NAMES[6:8])
    assert counts(book | folder("sorts/trois", spell, NAMES[8:12])) == {"Sorts": 12}


def test_each_page_may_have_a_folder_to_itself():
    book = {
        f"beasts/{name}/index.md": f"# {name}\n\n{figures(at)}" for at, name in enumerate(NAMES)
    }
    assert counts(book) == {"Beasts": len(NAMES)}


def test_entries_that_leave_out_ordinary_scores_stay_in_their_list():
    book = folder("beasts", lambda at: figures(at) if at > 2 else f"{at + 1} HP, bite (d6)")
    assert counts(book) == {"Beasts": 12}


def test_front_matter_makes_a_list():
    book = folder("Zauber", lambda at: f"---\nlayout: x\nGrad: {at % 3}\nKosten: {at}\n---\nText.")
    assert counts(book) == {"Zauber": 12}


def test_tables_of_labels_and_values_make_a_list():
    def body(at):
        heads = "| | Young | Old |\n|-|-|-|" if at == 0 else "| | |\n|-|-|"
        rows = (f"| {label} | {at} |" + " 9 |" * (at == 0) for label in ("AC", "HD", "Move"))
        return "\n".join([heads, *rows])

    assert counts(folder("beasts", body)) == {"Beasts": 13}


def test_a_tagged_folder_takes_the_page_that_lacks_its_tag_but_not_its_contents():
    book = folder("Cards", lambda at: f"#card/{('path', 'rite')[at % 2]}\n\n{SENTENCE}", NAMES[:20])
    book |= {"Cards/Odd.md": SENTENCE, "Cards/All.md": "- [Odd](Odd.md)"}
    assert [one.entry.name for one in guessed(book)["Cards"].entries] == [*NAMES[:20], "Odd"]


def test_a_long_table_of_described_names_is_a_list_although_it_rolls():
    spells = table(" | | ", lambda at: f"{at + 1} | **{NAMES[at]}** | {SENTENCE}", 36)
    assert counts({"spells.md": f"# Spells\n\n{spells}"}) == {"Spells": 36}


def test_entries_that_are_printed_twice_are_listed_once():
    assert counts(folder("beasts", figures) | {"all.md": sections("All", figures)}) == {
        "Beasts": 12
    }


def test_editions_are_told_apart():
    book = {f"{edition}/beasts.md": sections("Beasts", figures) for edition in ("first", "second")}
    assert counts(book) == {"Beasts (First)": 12, "Beasts (Second)": 12}


NO_LISTS = {
    "random table": table("d20 | Who | Wants", lambda at: f"{at + 1} | {NAMES[at]} | Food", 20),
    "events": table("d40 | Event | Then", lambda at: f"{at + 1} | {SENTENCE} | {SENTENCE}", 40),
    "names": table("First | Last", lambda at: f"{NAMES[at]} | {NAMES[-at]}", 40),
    "levels": table("Level | Title | XP | HD", lambda at: f"{at + 1} | {NAMES[at]} | 9 | 1", 20),
    "ordinals": table("Level | XP | HD | Save", lambda at: f"{at + 4}th | {at} | {at} | 9", 20),
    "contents": table("Chapter | Page", lambda at: f"[{NAMES[at]}](#a) | {at * 4 + 1}", 40),
    "moves": sections("Moves", lambda _: f"**On a hit:** {SENTENCE}\n\n**On a miss:** {SENTENCE}"),
    "lead-ins": sections("Rules", lambda _: f"**Example:** {SENTENCE}\n\n**Note:** Be kind."),
    "epigraphs": sections("Tales", lambda at: f"*{NAMES[at]} said so*\n\n{SENTENCE}"),
    "rooms": sections("Keep", figures, [f"{at}. {name}" for at, name in enumerate(NAMES)]),
    "versions": sections("Changes", spell, [f"Version {at}" for at in range(12)]),
    "adventure": sections("Barrow", lambda at: SENTENCE if at % 5 else figures(at), NAMES),
}


@pytest.mark.parametrize("page", NO_LISTS.values(), ids=NO_LISTS)
def test_nothing_else_is_a_list(page):
    assert counts({"page.md": page}) == {}


@pytest.mark.parametrize(
    "front",
    [
        "layout: default\nparent: Rules\nnav_order: {0}",
        "weight: {0}\ntype: docs\ndate: 2024-01-05",
        "chapter: {0}\nstatus: done\ntags: [rules]",
    ],
)
def test_what_a_site_knows_of_its_chapters_makes_no_list(front):
    assert counts(folder("rules", lambda at: f"---\n{front.format(at)}\n---\n{SENTENCE}")) == {}


def test_headings_with_figures_make_a_list_that_takes_their_plain_siblings():
    endings = (", 1 charge", ", 3 charges, petty", ", 2 uses", "")
    names = [name + endings[at % 4] for at, name in enumerate(NAMES[:12])]
    relics = guessed({"relics.md": sections("Relics", lambda _: f"- {SENTENCE}", names)})["Relics"]
    assert [one.entry.name for one in relics.entries] == NAMES[:12]
    assert [one.entry.fields["Charges"].number for one in relics.entries[:2]] == [1, 3]


def test_a_table_that_is_reprinted_or_translated_is_listed_where_the_other_lists_are():
    def spells(title, text, ending=""):
        rows = table(" | | ", lambda at: f"{at + 1} | {NAMES[at]}{ending} | {text}", 36)
        return f"# {title}\n\n{rows}"

    german = "Etwas regt sich im Schilf, und wer es hört, der kann sich nicht mit dem Boot retten."
    book = {
        "first/spells.md": spells("Old spells", f"Long ago. {SENTENCE}"),
        "german/spells.md": spells("Zauber", german, "en"),
        "second/beasts.md": sections("Beasts", figures),
        "second/spells.md": spells("Spells", SENTENCE),
    }
    assert counts(book) == {"Beasts": 12, "Spells": 36}


def test_an_index_of_the_entries_is_no_further_list():
    index = table("Beast | Page | HP | Herd", lambda at: f"{NAMES[at]} | 4 | {at} | 2", 12)
    assert counts(folder("beasts", figures) | {"all.md": index}) == {"Beasts": 12}


def test_a_list_is_not_named_for_its_chapter():
    opening = {"Chapter 5/05 Chapter - Foes.md": SENTENCE}
    assert counts(opening | folder("Chapter 5", figures)) == {"Foes": 12}
    assert counts({"five.md": sections("Kapitel V: Gegner", figures)}) == {"Gegner": 12}


def test_tables_under_one_heading_are_named_by_their_headers():
    arms = table("Arms | Cost | Harm | Reach", lambda at: f"{NAMES[at]} | {at} | 1 | 2", 8)
    boats = table("Boats | Cost | Crew | Load", lambda at: f"{NAMES[at + 8]} | {at} | 1 | 2", 8)
    assert counts({"gear.md": f"# Gear\n\n{arms}\n\n{boats}"}) == {"Arms": 8, "Boats": 8}


def test_front_matter_that_every_page_has_counts_for_nothing():
    front = "---\nlicence: Free\nproject: Fen\nprinter: Reed\npart: {}\n---\nText."
    assert counts(folder("fen", lambda at: front.format(at % 2), NAMES[:8])) == {}


def test_a_great_many_pages_need_share_only_one_short_field():
    names = [f"{name}{ending}" for name in NAMES for ending in ("", "er", "ing")]
    book = folder("knacks", lambda at: f"**Taught by** {names[-at]}\n\n{SENTENCE}", names)
    assert counts(book) == {"Knacks": 120}


def test_front_matter_of_no_account_does_not_make_a_list_of_a_few_examples():
    few = folder("guests", lambda at: f"---\nblurb: Guest {at}\n---\n{figures(at)}", NAMES[:3])
    assert counts(few | {"beasts.md": sections("Beasts", figures, NAMES[3:])}) == {"Beasts": 37}


def test_a_list_names_no_label_that_only_its_fellows_on_another_page_have():
    def boat(at):
        return "  \n".join(f"**{label}:** {at}" for label in ("Crew", "Load", "Speed", "Hull"))

    ships = sections("Ships", lambda at: f"{boat(at)}  \n**Masts:** {at}", NAMES[:24])
    book = candidates({"ships.md": ships, "rafts.md": sections("Rafts", boat, NAMES[24:32])})
    masted = {one.name: "Masts" in one.labels for one in guessed_lists(book)}
    assert masted == {"Ships": True, "Rafts": False}
