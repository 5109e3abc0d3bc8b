"""What a search puts first, asked of the worker that a built site carries."""

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.searching import answers, places_by_name
from tests.support.server import Host

TURKISH = "Iş\N{LATIN SMALL LETTER DOTLESS I}k"
NEAR_NAMES = [
    *("Scar", "Scars", "Scarecrow", "Scarlet Moth", "Wolf", "Wolves", "Dire Wolf", "Wolf, Dire"),
    *("Werewolf", "Elf", "Elf-lord", "Owlbear", "Owl Bear", "Pêche", "Péché", "The", "It", "Will"),
    *("Will-o’-Wisp", "Sword +1", "Sword -1", "Salt & Iron", "Lock: Rusted", "???", "Höhlenbär"),
    *("Großer Wurm", TURKISH, "Łoś", "Волк", "Волколак", "Λύκος", "狼", "人狼", "ゴブリン", "늑대"),
]
GEAR = """# Gear

A torch, a torch and a torch. Rope is dear. Buy a lantern, and a lantern hook.

| Item | Cost | Weight |
|--|--|--|
| Lantern hook | 1 | 1 |
| Lantern | 9 | 2 |
| Rope | 3 | 4 |

## Hauling

Armor adds to encumbrance. Thieves climb. Write `<b>` on a crate.

## 洞窟

洞窟には大蜘蛛が住んでいる。

## 病気

毒の状態では判定に不利。

## 规则

中毒的时候攻击会有劣势。
"""
LIST = '\n[lists.gear]\nfrom = ["gear.md"]\nshape = "row"\n'
OTHERS = {
    "loud": "---\nsearch: {boost: 9}\n---\n# Wolf lore of the elf\n\nA wolf, a scar, a torch.",
    "quiet": "---\nsearch: {boost: 0.02}\n---\n# Torch notes\n\nEncumbered.\n\n## Thieves",
    "unlisted": "---\nsearch: {exclude: true}\n---\n# Basilisk",
    "plot": "---\nprivate: true\n---\n# Cockatrice",
    "spy": "# Spy (person)\n\n## Skills\n\nAC 3.",
    "hag": "---\ntitle: Old Meg\naliases: [Murderer]\ntags: [fey]\n---\n# Hag\n#fey\n## Actions",
    "ogre": "# Ogre\n\nOld Meg's friend.\n\n## Actions\n\nHe bites spies.\n\n## Spy glass",
}


def place(name):
    return f"names/{NEAR_NAMES.index(name)}/"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("awkward") / "book"))
    for page in (folder / "docs").rglob("*.md"):
        page.unlink()
    config = folder / "mkdocs.yml"
    config.write_text(config.read_text().partition("\nnav:")[0])
    sites.edit(config, "theme:\n", "theme:\n  features: [search.highlight, search.suggest]\n")
    sites.write(folder / "rules/rulebook.toml", f"format = 1\n{LIST}")
    for rules in (folder / "rules/classes").glob("*.toml"):
        rules.unlink()
    for name, text in (OTHERS | {"index": "# Home", "gear": GEAR}).items():
        sites.write(folder / f"docs/{name}.md", text)
    for number, name in enumerate(NEAR_NAMES):
        others = "; ".join(3 * [one for one in NEAR_NAMES if one != name])
        sites.write(folder / f"docs/names/{number}.md", f"# {name}\n\nSee {others}.\n")
    sites.run(folder, "build")
    with Host(folder / "site", "/book/") as host:
        yield host


def firsts(page, queries):
    return {query: next(iter(found), None) for query, found in answers(page, queries).items()}


def test_every_page_and_entry_is_first_for_its_own_name(page, awkward):
    page.goto(awkward.url)
    places = {name: place(name) for name in NEAR_NAMES}
    places |= {name.lower(): place(name) for name in NEAR_NAMES}
    places |= {"Lantern": "gear/#entry-lantern", "Lantern hook": "gear/#entry-lantern-hook"}
    places |= {"Rope": "gear/#entry-rope", "Torch notes": "quiet/", "Old Meg": "hag/"}
    assert firsts(page, places) == places


def test_a_query_need_not_be_typed_as_the_book_has_it(page, awkward):
    page.goto(awkward.url)
    names = {"HOHLENBAR": "Höhlenbär", "grosser wurm": "Großer Wurm", "ISIK": TURKISH, "los": "Łoś"}
    names |= {"λυκος": "Λύκος", "will o wisp": "Will-o’-Wisp", "elves": "Elf", "were": "Werewolf"}
    names |= {"scarcerow": "Scarecrow", "волколаки": "Волколак", "ゴブ": "ゴブリン"}
    places = {query: place(name) for query, name in names.items()}
    places |= dict.fromkeys(("armour", "encumbered", "thief", "how do I climb?"), "gear/#hauling")
    places |= {f"{sign}rope{sign}": "gear/#entry-rope" for sign in ':*+-~^\\"([<'}
    places |= {"ogre actions": "ogre/#actions", "fey": "hag/", "蜘蛛": "gear/#洞窟"}
    places |= {"spies": "spy/", "ac": "spy/#skills"}
    places |= dict.fromkeys(("murderer", "basilisk", "cockatrice", "", " ", "*", "constructor"))
    assert firsts(page, places) == places


def test_words_that_are_typed_without_spaces_may_lie_apart(page, awkward):
    page.goto(awkward.url)
    places = dict.fromkeys(("毒状態", "毒の判定"), "gear/#病気") | {"攻击劣势": "gear/#规则"}
    assert firsts(page, places) == places
    page.get_by_role("textbox", name="Search").fill("毒の判定")
    first = page.locator(".md-search-result__link").first
    expect(first.locator("mark")).to_have_text(["毒", "判定"])


def test_a_book_that_is_no_reference_keeps_lunr_and_its_languages(page, tmp_path):
    config = (
        "site_name: Boek\ntheme: material\nplugins:\n- search: {lang: [nl, sv]}\n- rulepress:\n"
    )
    sites.write(tmp_path / "mkdocs.yml", config + "    pdfs: false\n")
    sites.write(tmp_path / "rules/rulebook.toml", "format = 1\n")
    pages = {"index": "Een draak.", "b": "Orm och.", "c": "Fire, magic.", "d": "Fire alone."}
    for name, text in pages.items():
        sites.write(tmp_path / f"docs/{name}.md", f"# Page\n\n{text}")
    sites.run(tmp_path, "build")
    with Host(tmp_path / "site", "/book/") as host:
        page.goto(host.url)
        found = answers(page, ["draak", "orm", "een", "och", "fire -magic"])
    # Only the Dutch and Swedish files know that “een” and “och” are not worth indexing.
    assert found == {"draak": [""], "orm": ["b/"], "een": [], "och": [], "fire -magic": ["d/"]}


def test_an_author_s_boost_orders_pages_that_match_alike(page, awkward):
    page.goto(awkward.url)
    assert answers(page, ["torch"])["torch"] == ["loud/", "gear/", "quiet/"]


def test_the_top_line_marks_the_book_s_own_word_and_enter_follows_it(page, awkward):
    page.goto(awkward.url)
    box, first = page.get_by_role("textbox", name="Search"), ".md-search-result__link >> nth=0"
    box.press_sequentially("haul")
    expect(page.locator(".md-search__suggest")).to_have_text("hauling")
    box.fill("armour")
    expect(page.locator(first).locator("mark")).to_have_text("Armor")
    expect(page.locator(first)).to_contain_text("Write <b> on a crate.")
    box.press("Enter")
    expect(page).to_have_url(f"{awkward.url}gear/?h=Armor#hauling")
    expect(page.locator(".md-content mark")).to_have_text("Armor")


def test_every_bundled_page_and_rule_is_first_for_its_own_name(page, host, site):
    page.goto(host.url)
    places = places_by_name(site)
    lowered = ("authors/", "gm-screen/")  # only their titles are promised, and not their sections
    promised = [
        name
        for name, found in places.items()
        if any("#" not in one or not one.startswith(lowered) for one in found)
    ]
    assert {"gm screen", "stealth", "architecture"} <= {*promised}
    assert not {name: at for name, at in firsts(page, promised).items() if at not in places[name]}


def test_a_player_s_words_lead_to_the_rule(page, host):
    page.goto(host.url)
    places = {
        "encumbered": "burglar/#climbing",
        "armour": "burglar/",
        "gm screen": "gm-screen/",
        "botch": "d6-pool/#the-roll",
        "ability roll": "ability-roll/",
        "stealth": "burglar/#stealth",
        "lock:": "burglar/#legerdemain",
    }
    assert firsts(page, places) == places
