"""Creatures reach the fight from a table's result, a pin, a preview and a list."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, VIOLATIONS
from tests.support import boards, sites
from tests.support.playing import field, press, rolled_with, use_real_dice, visit

ROAD = """# The road

Beware the [toll-keeper](bestiary.md#toll-keeper).

## Road encounters

| d4 | Encounter |
|--|--|
| 1 | 1d4 bog newts and 2 (1d3) gallows crows |
| 2 | A lantern widow |
| 3 | 1d4-1 bog newts |
| 4 | A map of [the marsh](marsh.md) |
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    book = boards.book(tmp_path_factory.mktemp("enlisting") / "book")
    sites.write(book / "docs/road.md", ROAD)
    sites.edit(book / "docs/bestiary.md", "**HP** 13 (3d8)", "**HP** 3 to 7")
    sites.run(book, "build")
    return book / "site"


def fighters(page):
    return [(one["name"], one["maximum"]) for one in boards.things(boards.stored(page), "fighter")]


def test_a_result_offers_each_kind_once_and_asks_where_it_gives_no_count(page, host):
    visit(page, f"{host.url}road/")
    use_real_dice(page)
    die = page.locator("rp-table").get_by_role("button", name="Roll").first
    notices = page.locator(".rp-notices")
    for faces in ("4", "3 1"):  # no creature, and none of one
        expect(rolled_with(page, die, faces).locator(".rp-to-the-fight")).to_have_count(0)

    result = rolled_with(page, die, "1 3")
    result.get_by_role("button", name="Add to the fight: 3 × Bog newt").dblclick()
    expect(field(page, "Number or dice")).to_have_value("3")
    page.keyboard.press("Enter")
    expect(notices).to_contain_text("Bog newt 1 to Bog newt 3 joined the fight.")
    expect(page.get_by_role("button", name="Add again: 3 × Bog newt")).to_be_focused()
    expect(notices.get_by_role("link")).to_have_attribute("href", f"{host.url}board/")
    press(page, "Add to the fight: 2 × Gallows crow")
    notices.get_by_role("button", name="Add", exact=True).click()
    expect(notices).to_contain_text("Gallows crow 1 and Gallows crow 2 joined")
    assert [points for _, points in fighters(page)] == [4, 4, 4, 3, 3]
    notices.get_by_role("button", name="Undo").click()
    expect(notices).to_contain_text("Undone")
    assert len(fighters(page)) == 3

    rolled_with(page, die, "2").get_by_role("button", name="Add to the fight").click()
    expect(field(page, "Number or dice")).to_be_focused()
    expect(field(page, "Number or dice")).to_have_value("")
    page.keyboard.type("1\n")
    expect(notices).to_contain_text("Lantern widow joined the fight.")
    assert fighters(page)[3:] == [("Lantern widow", 0)]


def test_a_pin_takes_dice_and_its_choice_of_rolling_lasts(page, host):
    board = boards.open_board(page, host.url, boards.record("bestiary/#bog-newt"))
    page.wait_for_selector(".rp-tray[data-ready]")
    use_real_dice(page)
    press(page, "Add to the fight: Bog newt")
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    form = board.locator(".rp-enlisting")
    form.get_by_label("Number or dice").fill("lots")
    page.keyboard.press("Enter")
    expect(board.locator(".rp-news")).to_contain_text("How many")
    form.get_by_label("Number or dice").fill("1d4")
    form.get_by_label("Hit points").select_option(label="Rolled: 1d8")
    rolled_with(page, form.get_by_role("button", name="Add"), "2 7 1")
    assert fighters(page) == [("Bog newt 1", 7), ("Bog newt 2", 1)]

    visit(page, f"{host.url}road/")
    result = rolled_with(
        page, page.locator("rp-table").get_by_role("button", name="Roll").first, "3 2"
    )
    result.get_by_role("button", name="Add to the fight").click()
    rolled_with(page, page.get_by_role("button", name="Add", exact=True), "6")
    assert fighters(page)[2:] == [("Bog newt 3", 6)]


def test_a_preview_and_a_lists_open_entry_offer_it_too(page, host):
    page.goto(f"{host.url}road/")
    page.get_by_role("link", name="toll-keeper").hover()
    press(page, "Add to the fight: Toll-keeper")
    page.locator(".rp-preview").get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".rp-notices")).to_contain_text("Toll-keeper joined the fight.")

    page.goto(f"{host.url}bestiary/")
    page.locator("rp-list").get_by_role("link", name="Thatch lurker").click()
    press(page, "Add to the fight: Thatch lurker")
    page.keyboard.type("2\n")
    expect(page.locator(".rp-notices")).to_contain_text("Hit points: 22 each.")
    assert [points for _, points in fighters(page)] == [9, 22, 22]
