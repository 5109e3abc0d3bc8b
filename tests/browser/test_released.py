"""What readers hold: format 1 characters in links, files and storage, and links to the lab."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.released.copies import BOOKS, burglar_site
from tests.support.playing import visit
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
