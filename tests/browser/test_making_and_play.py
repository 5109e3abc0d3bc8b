"""Making a character and playing it, without stray copies, lines or messages."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.panel import KEY, award, fill, opened, shows, stored
from tests.support.playing import (
    LINK,
    clipboard,
    field,
    named,
    press,
    results,
    rolled_with,
    use_real_dice,
    visit,
)

FACES = "4 4 4 " * 6 + "5"


@pytest.fixture
def wren(page, host):
    fill(opened(page, host.url + "burglar/"), {"Name": "Wren", "Maximum": 20, "Hit points": 20})
    assert stored(page)[0]["hp"] == 20
    return page


def test_rolls_go_to_the_character_being_made(wren):
    use_real_dice(wren)
    press(wren, "New")
    named(wren, "Jay")
    for faces, score in ((FACES, 12), (FACES.replace("4", "5"), 15)):
        rolled_with(wren, wren.get_by_role("button", name="Roll a character"), faces)
        assert [(one["name"], one["str"]) for one in stored(wren)] == [("Wren", 10), ("Jay", score)]
        opened(wren, wren.url)


def test_a_played_character_stays_in_play_until_another_is_rolled(wren):
    use_real_dice(wren)
    before = stored(wren)
    press(wren, "Roll a character")
    press(wren, "Cancel")
    shows(opened(wren, wren.url), {"Name": "Wren"})
    rolled_with(wren, wren.get_by_role("button", name="Roll a character"), FACES)
    shows(wren, {"Name": "", "Strength": 12})
    assert stored(wren)[:-1] == before


def test_undoing_a_rolled_character_returns_to_the_one_before(wren):
    press(wren, "New")
    named(wren, "Jay")
    field(wren, "My character").select_option(label="Wren, level 3")
    before = stored(wren)
    press(wren, "Roll a character")
    shows(wren, {"Name": ""})
    assert len(stored(wren)) == 3
    press(opened(wren, wren.url), "Undo rolled character")
    shows(wren, {"Name": "Wren", "Hit points": 20})
    expect(wren.locator(".rp-news")).to_contain_text("Undone: Rolled a character.")
    expect(field(wren, "My character")).not_to_contain_text("Unnamed")
    assert stored(wren) == before


def test_each_prompt_takes_its_own_dice_and_a_typed_score_says_so(wren):
    use_real_dice(wren)
    press(wren, "Roll a character")
    for asked, faces in (
        ("For Strength: Roll 3d6", "1 2 3"),
        ("For Dexterity: Roll 3d6", "6 6 7"),
        ("A d6 cannot show 7", "6 6"),
        ("For Dexterity: Roll 1d6 more. So far you have typed 1 2 3 6 6.", "5"),
        ("For Constitution", "444 " * 4 + "5"),
    ):
        expect(wren.locator(".rp-tray form")).to_contain_text(asked)
        shows(wren, {"Faces": "6 6 7" if "cannot" in asked else ""})
        field(wren, "Faces").fill(faces)
        press(wren, "Use")
    shows(wren, {"Strength": 6, "Dexterity": 17, "Charisma": 12})

    line = wren.locator(".rp-rolled li").first
    expect(line).to_have_text("Strength 6 on 3d6 (1, 2, 3)Roll again")
    fill(wren, {"Strength": 15})
    expect(line).to_have_text("Strength set by handRoll")
    rolled_with(wren, line.get_by_role("button", name="Roll for Strength"), "2 2 3")
    expect(line).to_have_text("Strength 7 on 3d6 (2, 2, 3)Roll again")


def test_no_numbers_stand_under_a_deleted_name(wren):
    numbers = [field(wren, "Strength"), field(wren, "Hit points"), wren.locator(".rp-summary")]
    press(wren, "Delete")
    for one in numbers:
        expect(one).to_be_hidden()
    expect(wren.get_by_role("button", name="New", exact=True)).to_be_visible()
    press(wren, "Restore")
    for one in numbers:
        expect(one).to_be_visible()


def test_one_blow_is_one_line_whether_tapped_or_typed(wren):
    lose = wren.get_by_role("button", name="Lose a hit point")
    lose.evaluate("(button) => [1, 2, 3].forEach(() => button.click())")
    shows(wren, {"Hit points": 17})
    field(wren, "Hit points").select_text()
    field(wren, "Hit points").press_sequentially("12")
    lines = ["Hit points 20 → 17.", "Hit points 17 → 12."]
    for tab in (wren, visit(wren.context.new_page(), wren.url)):
        expect(results(tab).locator("p:last-child")).to_have_text(lines)


def test_ones_own_link_leads_to_ones_own_character(wren):
    press(wren, "Copy link")
    link = clipboard(wren)
    for left in (19, 18):
        assert len(stored(wren)) == 1
        press(visit(wren, link), "Lose a hit point")
        shows(wren, {"Hit points": left})
    assert [one["hp"] for one in stored(wren)] == [18]
    field(opened(wren, link), "My character").select_option(label="Wren (from a link, not kept)")
    press(wren, "Keep this character")
    expect(wren.get_by_text("Kept in this browser")).to_be_visible()
    assert [one["hp"] for one in stored(wren)] == [18, 20]


def test_a_link_open_in_two_tabs_is_one_character(page, host):
    tabs = [visit(tab, f"{host.url}{LINK}&hp=9") for tab in (page, page.context.new_page())]
    for tab in tabs:
        shows(tab, {"Hit points": 9})
    for tab, left in zip(tabs, (8, 7), strict=True):
        press(tab, "Lose a hit point")
        shows(tab, {"Hit points": left})
        expect(field(tabs[1], "My character")).to_contain_text("Unnamed, level 7")
    assert [one["hp"] for one in stored(tabs[1])] == [7]


def test_a_removed_classs_character_can_be_deleted(wren):
    stray = json.dumps({"version": 1, "class": "paladin", "name": "Ox", "level": 2})
    wren.evaluate("([key, text]) => localStorage[key] = text", [f"{KEY}1", stray])
    field(opened(wren, wren.url), "My character").select_option(label="Ox, level 2")
    expect(wren.locator("rp-character")).to_contain_text("There is no class “paladin”")
    press(wren, "Delete")
    assert [one["name"] for one in stored(wren)] == ["Wren"]
    expect(field(wren, "My character")).to_contain_text("Ox, level 2 (deleted)")


def test_a_message_has_no_older_one_beside_it_and_no_undo_but_its_own(wren):
    news = wren.locator(".rp-news")
    press(wren, "Copy link")
    clipboard(wren)
    award(wren, "lots")
    expect(news).to_contain_text("An award must be")
    expect(news.get_by_role("button")).to_be_hidden()
    expect(wren.get_by_text("Link copied")).to_be_hidden()
    award(wren, "10")
    expect(news.get_by_role("button")).to_have_text("Undo")
