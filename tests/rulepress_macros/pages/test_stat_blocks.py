"""Stat blocks from fences, front matter and plain Markdown. All are pages of one shared build."""

import json
import re

import pytest

from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.reading.conversion import EXTENSIONS, Converter
from tests.support import sites
from tests.support.reading import article, pdf_pages, printed_words, squeezed, words


def fence(text):
    return f"```statblock\n{text}\n```\n\n"


def read(text, *, reference=True):
    converted = Converter([*EXTENSIONS, "toc"], {}, lambda *_: False, reference=reference).convert(
        "page.md", text, {}
    )
    return parse(converted.html), converted.faults


def lines(text):
    """Those of the last stat block."""
    blocks = [one for one in read(text)[0].elements() if "rp-stat-block" in one.classes]
    parts = blocks[-1].descendants()
    return [one.words() for one in parts if one.tag in ("p", "li") or one.elements("dt")]


MANUAL = (sites.ROOT / "docs/authors/reference.md").read_text(encoding="utf-8")
EXAMPLES = MANUAL.partition("\n## Stat blocks\n")[2]
NEWT, GUARDS = (text for _, text in re.findall(r"(?ms)^(`+)markdown\n(.*?)^\1$", EXAMPLES)[:2])
ELDER = fence(
    "name: Elder\nac: 9\nspeed: 20\nactions:\n- {name: Cane, desc: a}\n- {name: Cry, desc: b}"
)
TYPED = {
    "hp: 5\nac: 010\nhit_dice: 2d6\nsenses: ''\ncolumns: 2": ["HP 5", "AC 010", "Hit dice 2d6"],
    "Rüstung: 3\nTP: 4\nKampf-Wert: no": ["Rüstung 3", "TP 4", "Kampf-Wert no"],
    "level: 2\nlevel_ordinal: 2nd\nac: 15\nac_class: hide": ["Level 2nd", "AC 15 (hide)"],
    "stats: [1, 9, 10, 11, 30, —]": [
        *("STR 1 (−5)", "DEX 9 (−1)", "CON 10 (+0)", "INT 11 (+0)", "WIS 30 (+10)", "CHA —")
    ],
    "layout: Mine\nstats: [1, 2, 3, 4, 5, 6]": ["Stats 1, 2, 3, 4, 5, 6"],
    "stats: {Might: 3, wit: 1}": ["Might 3", "WIT 1"],
    "saves:\n- dex: 3\n- wis: -1\nskillsaves:\n- {name: Lore, desc: '+4'}": [
        *("Saves Dex +3, Wis −1", "Skills Lore +4")
    ],
    "hp: 2\ntrait_01: Human\ntrait_02: [[Humanoid]]": ["Traits Human, Humanoid", "HP 2"],
    "ac: 27\narmorclass:\n- name: ''\n- {name: AC, desc: '27; __Will__ +3'}": ["AC 27; Will +3"],
    "spells:\n- It knows these.\n- At will: glow": ["It knows these.", "At will: glow"],
    "actions:\n- {name: Nip, desc: +3 to hit, attack_bonus: 3}": ["Actions", "Nip. +3 to hit"],
    "actions:\n- {name: Nip, damage_dice: 1d4}": ["Actions", "Nip. Damage dice 1d4"],
    'traits:\n- {desc: "One:\\n\\n- a\\n- b", name: Pick}': ["Pick. One:", "a", "b"],
    "reactions:\n- name: Duck\ntraits:\n- name: Wet": ["Reactions", "Duck", "Traits", "Wet"],
    "legendary_actions:\n- name: Slip\nlegendary_description: Two a turn.": [
        *("Legendary actions", "Two a turn.", "Slip")
    ],
}
INHERITED = {
    "monster: elder": ["Elder", "AC 9", "Speed 20", "Actions", "Cane. a", "Cry. b"],
    "name: Heir\ncreature: Elder\nac: 17\nspeed: ''\nactions-: [{name: Cane}]": [
        *("Heir", "AC 17", "Actions", "Cry. b")
    ],
    "extends: [Elder]\nspeed+: or so\nactions+: [{name: Nap}]\nactions~: [{name: Cry, desc: c}]": [
        *("Elder", "AC 9", "Speed 20 or so", "Actions", "Cane. a", "Cry. c", "Nap")
    ],
    "name: Elder\nextends: Elder\nactions: [{name: Cane, desc: d}, {name: Hop}]": [
        *("Elder", "AC 9", "Speed 20", "Actions", "Cane. d", "Cry. b", "Hop")
    ],
}
CHAIN = "".join(fence(f"name: N{number}\nextends: N{number + 1}") for number in range(31))
FAULTS = [
    (fence("name: A\nmonster: Nobody"), 2, "No public page has a stat block named “Nobody”"),
    (fence("name: A\nextends: B") + fence("name: B\nextends: A"), 2, "in a loop"),
    (fence("name: A\nhp: a: b"), 2, "cannot be read"),
    (fence("a: &x [1]\nb: *x"), 2, "cannot be read"),
    (fence(f"a: {'[' * 500}{']' * 500}"), 1, "cannot be read"),
    (CHAIN + fence("name: N31"), 2, "over 30 others"),
]
INLINE_FIELDS = {
    "**Price**:: 12  \n**Bulk::** 1": ("Price: 12 Bulk: 1", 2),
    "Unit price:: 12\nRüstung:: *2*": ("Unit price: 12 Rüstung: 2", 2),
    "Pay [Price:: 12 (or so)] to (Owner:: [[Bo]]).": ("Pay Price: 12 (or so) to Owner: Bo.", 2),
    "std::vector, (a::b) and `x:: 1`": ("std::vector, (a::b) and x:: 1", 0),
    "cat : kitten :: dog": ("cat : kitten :: dog", 0),
}
BEASTS = f"""# Beasts

{NEWT}
### Actions

***Spit.*** It stings.

It lives in ditches.

## Eel

4 HP, 1 Armor, 12 STR, bite (d6)

- Slippery.

## Wisp

> [!bug] Wisp
> Rank: Dangerous
>
> Drive: To mislead

## Lamp

*Wondrous item, rare*

It glows.
"""
HERON = """### Reiher

- Gruppe: Tiere
- Stufen:
    - Jung: 1

| KRA | 3 | FLI | 8 |
|--|--|--|--|
| Leben | 7 | Abwehr | 4 |
| Lauf | 5 | Wurf | |

| Waffen |
|--|
| Schnabel |

**Flug:** Weit und hoch.

**Stelzen.** Er steht im Wasser, ohne dass ihn ein Fisch dabei bemerkt.

Er lebt am See.

| d2 | Ort |
|--|--|
| 1 | Ufer |
| 2 | Nest |
"""
LINE_BY_LINE = {
    "**AC** 5\n**HD** 2d8\n**Move** 40": ["AC 5", "HD 2d8", "Move 40"],
    "*Tiny pest*\nRank: Low\nDrive: Food": ["Tiny pest", "Rank: Low", "Drive: Food"],
    "Price:: 12\nBulk:: 1": ["Price: 12", "Bulk: 1"],
    "**AC** 6  \n**HD** 3": ["AC 6", "HD 3"],
    "**Senses** sight,\nSmell and\nhearing\n**HD** 4": ["Senses sight, Smell and hearing", "HD 4"],
}
PESTS = "# Pests\n\n" + "".join(f"## Pest {at}\n\n{one}\n\n" for at, one in enumerate(LINE_BY_LINE))


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = sites.starter(tmp_path_factory.mktemp("stat_blocks") / "book")
    pages = {
        "beasts": BEASTS,
        "reiher": HERON,
        "pests": PESTS,
        "strays": PESTS,
        "guards": f"# Guards\n\n{GUARDS}",
        "unlisted": f"# Unlisted\n\n{NEWT}",
        "crab": "---\nstatblock: true\nname: Crab\nac: 14\nplot: SECRET\n---\n# Shore\n\nSand.",
        "quoted": "> ```statblock\n> name: Toad\n> hp: 3 %%SECRET%%\n> ```",
        "private": "---\npublish: false\n---\n" + fence("name: Reeve\nhp: SECRET"),
        "hidden": f"%%\n{fence('name: Spy')[:-5]}hp: SECRET\n```\n%%",
        "heirs": "# Heirs\n\n"
        + "".join(fence(f"monster: {name}") for name in ("Crab", "Toad", "Reeve", "Spy"))
        + fence("name: Major\nextends: Reed Captain\nactions+: [{name: Jab, desc: +3 to hit}]"),
    }
    for name, text in pages.items():
        sites.write(folder / "docs" / f"{name}.md", text)
    menu = "".join(f"  - {name}.md\n" for name in ("beasts", "guards", "reiher", "pests"))
    sites.edit(folder / "mkdocs.yml", "nav:\n", f"nav:\n{menu}")
    with (folder / "rules" / "rulebook.toml").open("a", encoding="utf-8") as rules:
        rules.write('\n[lists.tried]\nfrom = ["beasts.md", "reiher.md", "pests.md"]\n')
    return folder, sites.run(folder, "build")


def shown(book, page, selector):
    return [words(one) for one in article(book[0] / "site", page).select(selector)]


@pytest.mark.parametrize("typed", TYPED)
def test_a_fence_is_shown_in_its_own_words(typed):
    assert lines(fence(typed)) == TYPED[typed]


@pytest.mark.parametrize("typed", INHERITED)
def test_a_block_builds_on_another(typed):
    assert lines(ELDER + fence(typed)) == INHERITED[typed]


@pytest.mark.parametrize(("text", "line", "what"), FAULTS, ids=[one[2] for one in FAULTS])
def test_a_fault_has_its_line_and_a_fix(text, line, what):
    fault = read(text)[1][0]
    assert (fault.line, what in fault.what, bool(fault.fix)) == (line, True, True)


def test_a_block_within_its_own_trait_is_code():
    tree, _ = read(fence('name: A\ntraits: [{desc: "~~~statblock\\nmonster: A\\n~~~"}]'))
    assert tree.html().count("rp-stat-block") == 1


def test_a_heading_keeps_its_id_beside_blocks_of_its_name():
    tree, _ = read(f"{fence('name: Imp') * 2}# Imp")
    assert [one.get("id") for one in tree.elements()] == [
        "stat-block-imp",
        "stat-block-imp_1",
        "imp",
    ]


@pytest.mark.parametrize("typed", INLINE_FIELDS)
def test_an_inline_field_is_a_label_and_a_value(typed):
    tree, _ = read(typed)
    assert (tree.words(), tree.html().count("<strong")) == INLINE_FIELDS[typed]


def test_without_the_option_nothing_changes():
    tree, _ = read(f"{fence('name: Imp')}Price:: 12", reference=False)
    assert [(one.tag, one.words()) for one in tree.elements()] == [
        *(("blockquote", "Imp"), ("p", "Price:: 12"))
    ]


def test_only_public_pages_are_inherited_from(book):
    assert shown(book, "heirs", ".rp-stat-fields > div:first-child dd") == ["14", "3", "Medium"]
    assert re.findall(r"heirs.md: line (\d+): No public .* “(\w+)”", book[1]) == [
        *(("12", "Reeve"), ("16", "Spy"))
    ]
    for page in ("heirs", "crab"):
        assert "SECRET" not in words(article(book[0] / "site", page))


def test_front_matter_is_drawn_under_the_title(book):
    assert shown(book, "crab", "h1 + .rp-stat-block :is(p, dt, dd)") == ["Crab", "AC", "14"]


def test_rolls_are_titled_by_creature_and_label(book):
    found = json.loads(sites.run(book[0], "dice", "--json"))["dice"]
    assert [(one["text"], one["title"]) for one in found if one["page"] == "heirs.md"] == [
        ("2d8", "Major: Hit dice"),
        ("1d6 + 1", "Major: Spear"),
        ("1d4", "Major: Horn"),
        ("+3 to hit", "Major: Jab"),
    ]
    assert [one["line"] for one in found if one["page"] == "guards.md"][:2] == [7, 11]


def test_an_heir_follows_an_edit_to_its_parent(tmp_path):
    folder = sites.without_pdfs(sites.starter(tmp_path / "book"))
    sites.write(folder / "docs" / "heir.md", fence("monster: Elder"))
    for armour in ("9", "11"):  # one process remembers its pages, as `serve` does
        sites.write(folder / "docs" / "elder.md", fence(f"name: Elder\nac: {armour}"))
        sites.run(folder, "build")
        assert shown([folder], "heir", "dd") == [armour]


def test_an_import_brings_a_block_s_picture_and_its_name_embeds_it(tmp_path):
    page = fence("name: Imp\nimage: imp.svg") + "^imp\n\n![[imp#^imp]]"
    sites.write(tmp_path / "vault" / "imp.md", page)
    sites.write(tmp_path / "vault" / "imp.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    sites.run(tmp_path, "new", "book", "--from", "vault")
    sites.run(sites.without_pdfs(tmp_path / "book"), "build")
    pictures = article(tmp_path / "book" / "site", "imp").select(".rp-stat-block img[src]")
    assert [one["src"] for one in pictures] == ["../imp.svg"] * 2


def test_listed_markdown_is_marked_and_keeps_its_words(book):
    assert shown(book, "beasts", ".rp-stat-first") == [
        *("Small beast", "4 HP, 1 Armor, 12 STR, bite (d6)")
    ]
    assert shown(book, "beasts", ".rp-stat-last") == ["Spit. It stings.", "Slippery."]
    assert shown(book, "beasts", "b") == ["HP", "Armor", "STR", "Rank:", "Drive:"]
    assert shown(book, "beasts", ".rp-stat-box > :first-child") == ["Wisp"]
    assert shown(book, "beasts", ".rp-stat-kind:not(.rp-stat)") == ["Wondrous item, rare"]
    assert len(shown(book, "beasts", "article > :is(h2, h3)[id]")) == 5
    assert not shown(book, "unlisted", ".rp-stat")
    (plain,), (marked,) = (shown(book, page, "table") for page in ("unlisted", "beasts"))
    assert plain == marked


def test_tables_of_labels_and_values_are_in_the_panel(book):
    assert shown(book, "reiher", ".rp-stat b") == [
        *("Gruppe:", "Stufen:", "Jung:", "KRA", "FLI", "Leben", "Abwehr", "Lauf", "Wurf", "Waffen")
    ]
    assert shown(book, "reiher", ".rp-stat-last strong") == ["Stelzen."]
    assert not shown(book, "reiher", "p.rp-stat-line")
    assert shown(book, "reiher", "article > p:not(.rp-stat)") == ["Er lebt am See."]
    text = "".join(pdf_pages(book[0] / "site" / "print" / "booklet-a4.pdf"))
    assert squeezed("KRA 3 FLI 8 Leben 7 Abwehr 4 Lauf 5 Wurf Waffen Schnabel Flug:") in text


def test_an_entry_s_name_is_shown_once_and_keeps_its_id(book):
    headings = article(book[0] / "site", "reiher").select("h1, h3")
    assert [(one.name, one.get("id")) for one in headings] == [("h1", "reiher")]


@pytest.mark.parametrize("page", ["pests", "strays"])
def test_fields_typed_one_to_a_line_keep_their_lines(book, page):
    paragraphs = article(book[0] / "site", page).select("h2 + p")
    for one in (one for paragraph in paragraphs for one in paragraph.select("br")):
        one.replace_with("|")
    found = [[" ".join(line.split()) for line in one.get_text().split("|")] for one in paragraphs]
    assert found == [*LINE_BY_LINE.values()]


def test_fields_keep_their_lines_on_paper(book):
    pages = printed_words(book[0] / "site" / "print" / "booklet-a4.pdf")
    page = next(one for one in pages if any(word["text"] == "Bulk:" for word in one))
    tops = {word["text"]: word["top"] for word in page}
    assert tops["Bulk:"] > tops["Price:"] + 5


def test_paper_has_every_word_and_scores_in_a_row(book):
    pdf = book[0] / "site" / "print" / "booklet-a4.pdf"
    text = "".join(pdf_pages(pdf))
    assert squeezed("Small beast Armour 12 Hit points 4 (1d8) STR DEX WIL 6 14 8 Bite.") in text
    assert squeezed("Wisp Rank: Dangerous Drive: To mislead") in text
    assert (
        squeezed("Reed Captain Medium AC 17 Hit dice 2d8 STR DEX CON INT WIS CHA 13 (+1)") in text
    )
    page = next(one for one in printed_words(pdf) if any(word["text"] == "Horn." for word in one))
    tops = {word["text"]: word["top"] for word in page}
    assert tops["STR"] == tops["CHA"]


def test_a_layout_of_the_authors_own_shows_no_words_that_may_be_secret():
    typed = {"statblock": "true", "layout": "Mine", "wits": "2d6", "secret": "The duke"}
    typed["tricks"] = [{"name": "Sidle", "desc": "Goes round."}]
    converter = Converter(EXTENSIONS, {}, lambda *_: False)
    converted = converter.convert("crab.md", "Text.", typed | {"file.name": "Crab"})
    assert "2d6" in converted.html
    assert "Goes round." in converted.html
    assert "duke" not in converted.html
    assert ["“secret”" in one.what for one in converted.faults] == [True]
