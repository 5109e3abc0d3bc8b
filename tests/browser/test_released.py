"""What readers hold: format 1 characters, logs and options, and links to the lab."""

import json
from urllib.parse import urlencode, urljoin

import pytest
from playwright.sync_api import expect

from tests.released.copies import BOOKS, burglar_site, copy_of
from tests.support import sites
from tests.support.playing import field, press, results, task, visit
from tests.support.server import Host

FILE = BOOKS / "characters.json"
(CHARACTER,) = json.loads(FILE.read_text(encoding="utf-8"))["characters"]
LABELS = {
    "Name": "name",
    "Level": "level",
    "XP": "xp",
    "Strength": "str",
    "Dexterity": "dex",
    "Constitution": "con",
    "Intelligence": "int",
    "Wisdom": "wis",
    "Charisma": "cha",
    "Hit points": "hp",
    "Maximum": "max_hp",
    "Background": "background",
}
PAGE = """# Burglar

{{ character_panel("burglar") }}

{{ task_table("burglar", "climbing") }}

{{ odds_lab() }}
"""
STORED = BOOKS / "stored"
RESTORE = """async ({ localStorage: entries, log }) => {
  Object.assign(localStorage, entries);
  const opening = indexedDB.open("rulepress:/old/:log", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("log", { autoIncrement: true });
    store.createIndex("id", "entry.id");
    for (const kept of log) store.add(kept);
  };
  await new Promise((resolve) => opening.onsuccess = resolve);
  opening.result.close();
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with Host(burglar_site(tmp_path_factory.mktemp("characters"), PAGE), "/old/") as host:
        yield host.url + "burglar/"


def open_form(tab):
    if not tab.get_by_label("Name", exact=True).is_visible():
        tab.get_by_role("button", name="Edit character").click()


def expect_whole_character(tab):
    # 16 Dexterity, +4 at level 7, −6 for the face and −2 for the load: 3d6 must reach 8.
    expect(tab.get_by_role("row").filter(has_text="sheer face")).to_contain_text("84%")
    open_form(tab)
    for label, key in LABELS.items():
        expect(tab.get_by_label(label, exact=True)).to_have_value(str(CHARACTER[key]))
    expect(tab.get_by_label("Encumbered", exact=True)).to_be_checked()


def test_a_link(page, address):
    fields = {key: value for key, value in CHARACTER.items() if key != "class"}
    expect_whole_character(visit(page, f"{address}?{urlencode(fields | {'encumbered': 1})}"))


def test_a_file(page, address):
    open_form(visit(page, address))
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import", exact=True).click()
    chooser.value.set_files(FILE)
    expect_whole_character(page)


def test_storage_with_the_chosen_character(page, address):
    stored = {
        "character:1700000000000-0000-1": CHARACTER,
        "character:1700000000001-0001-2": CHARACTER | {"name": "Other", "dex": 10},
        "chosen:burglar": "1700000000000-0000-1",
    }
    entries = {f"rulepress:/old/:{key}": json.dumps(value) for key, value in stored.items()}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(entries)})")
    expect_whole_character(visit(page, address))
    expect(page.get_by_label("My character", exact=True)).to_contain_text("Other")


def test_a_link_to_the_lab(page, address):
    visit(page, f"{address}?dice=2d6&dice=d20&view=at_least")
    expect(page.get_by_role("row").filter(has_text="58.33%")).to_contain_text("70.00%")


def restore(tab, address, name):
    """Fill the browser's storage from a page that runs none of the site's scripts."""
    tab.goto(urljoin(address, "/"))
    tab.evaluate(RESTORE, json.loads((STORED / name).read_text(encoding="utf-8")))
    return visit(tab, address)


def test_a_stored_log_options_and_history(page, address):
    restore(page, address, "burglar.json")
    # 12 Dexterity, +2 at level 3, −2 for the task and −2 for the situation: d20 must reach 10.
    expect(task(page, "with a rope")).to_contain_text("55%")
    expect(field(page, "Situational modifier")).to_have_value("-2")
    press(page, "Log & options")
    for option in ("Use d20", "Criticals", "Type in real rolls"):
        expect(field(page, option)).to_be_checked()
    expect(results(page)).to_contain_text(["Success by 5", "5 (1d6) spoons", "Earned 100 XP."])
    expect(results(page).first).to_contain_text("84% (181/216)")
    press(page, "Log & options")
    open_form(page)
    expect(field(page, "XP")).to_have_value("3600")
    press(page, "Undo XP award")
    expect(field(page, "XP")).to_have_value("3500")


@pytest.fixture(scope="module")
def lanterns(tmp_path_factory):
    """A book that has moved, and stores under its old path."""
    folder = copy_of("lanterns", tmp_path_factory.mktemp("classless"))
    sites.edit(folder / "mkdocs.yml", "pdfs: false", "pdfs: false\n      stored_as: /old/")
    sites.run(folder, "build", "--strict")
    with Host(folder / "site", "/new/") as host:
        yield host.url


def expect_own_fields(tab):
    expect(tab.get_by_text("Odds for Brida")).to_be_visible()
    open_form(tab)
    values = {"Grace": 8, "Maximum Guard": 6, "Brawn": 14, "Coins": 10, "Item 3": "3 candles"}
    for label, value in (values | {"Notes": "Owes the ferrier."}).items():
        expect(field(tab, label)).to_have_value(str(value))


def test_a_games_own_fields_in_storage(page, lanterns):
    expect_own_fields(restore(page, lanterns, "lanterns.json"))


def test_a_games_own_fields_in_a_link(page, lanterns):
    query = (STORED / "lanterns-link.txt").read_text(encoding="utf-8").strip()
    expect_own_fields(visit(page, lanterns + query))


def test_a_games_own_fields_in_a_file(page, lanterns):
    open_form(visit(page, lanterns))
    with page.expect_file_chooser() as chooser:
        press(page, "Import")
    chooser.value.set_files(STORED / "lanterns-export.json")
    expect_own_fields(page)
