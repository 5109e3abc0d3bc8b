import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, VIOLATIONS
from tests.support import previews
from tests.support.playing import results, rolled, rolled_with, use_real_dice, visit
from tests.support.server import Host

DESK = {"width": 1280, "height": 800}
DOUBLED_IDS = """[...document.querySelectorAll("[id]")].map(({ id }) => id)
  .filter((id, at, all) => all.indexOf(id) !== at)"""


@pytest.fixture(scope="module")
def moor(tmp_path_factory):
    with Host(previews.built(tmp_path_factory.mktemp("moor")), "/books/moor/") as server:
        yield server.url


@pytest.fixture
def desk(new_page, moor):
    page = new_page(viewport=DESK)
    page.goto(moor)
    return page


@pytest.fixture
def phone(new_page, moor):
    page = new_page(has_touch=True)
    page.goto(moor)
    return page


def link(within, name):
    return within.get_by_role("link", name=name, exact=True).last


def card(page):
    return page.get_by_role("dialog", name="Preview")


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_hover_shows_the_section_and_its_dice_roll_on_a_page_that_had_none(desk, moor):
    link(desk, "the wolf").hover()
    expect(card(desk)).to_contain_text("bite")
    expect(card(desk)).not_to_contain_text("Dire")
    die = card(desk).get_by_role("button", name="Roll d8")
    expect(rolled(desk, die)).to_contain_text("Wolf")
    desk.keyboard.press("Escape")
    expect(card(desk)).to_have_count(0)
    expect(link(desk, "the wolf")).to_be_focused()
    link(desk, "the road").hover()
    expect(card(desk)).to_contain_text("A light rain")
    desk.locator("h1").hover()
    expect(card(desk)).to_have_count(0)
    link(desk, "the road").click()
    expect(desk).to_have_url(moor + "road/#encounters")


def test_a_copy_has_its_pictures_tabs_and_footnotes_and_a_row_its_header(desk, moor):
    link(desk, "the ferry").hover()
    expect(card(desk)).to_contain_text("Unless it rains")
    expect(card(desk)).not_to_contain_text("Long ago")
    expect(card(desk).get_by_role("img")).to_have_js_property("naturalWidth", 9)
    card(desk).get_by_text("Winter").click()
    expect(card(desk).get_by_text("Thin ice")).to_be_visible()
    desk.keyboard.press("Escape")
    link(desk, "its fare").hover()
    cells = ["Boat", "Who", "Coins", "Barge", "Rider", "3"]
    expect(card(desk).locator("th, td")).to_have_text(cells)


def test_a_table_in_a_preview_leads_on_and_its_result_links_from_any_page(desk, moor):
    use_real_dice(desk)
    link(desk, "the road").hover()
    table = card(desk).get_by_role("button", name="Roll d6 on Encounters")
    expect(rolled_with(desk, table, "6 2")).to_contain_text("Sleet")
    wolves = link(rolled_with(desk, table, "1 3 4"), "wolves")
    expect(wolves).to_have_attribute("data-count", "7")
    expect(card(desk).locator("[aria-current]")).to_have_text(["1", "2d4 wolves"])

    desk.goto(moor + "lore/")
    desk.get_by_role("button", name="Log & options").click()
    link(results(desk).last, "wolves").hover()
    link(card(desk), "Go to Wolf").click()
    expect(desk).to_have_url(moor + "beasts/#wolf")
    expect(card(desk)).to_have_count(0)


def test_the_keyboard_goes_in_and_out_and_past(desk):
    link(desk, "the wolf").focus()
    desk.keyboard.press("Tab")
    expect(card(desk)).to_contain_text("Press the down arrow")
    desk.add_script_tag(path=AXE)
    assert desk.evaluate(VIOLATIONS) == []
    desk.keyboard.press("ArrowDown")
    expect(link(card(desk), "Go to Encounters")).to_be_focused()
    desk.keyboard.press("Shift+Tab")
    expect(link(desk, "the road")).to_be_focused()
    expect(card(desk)).to_have_count(0)
    desk.keyboard.press("Tab")
    expect(card(desk)).to_contain_text("dawn")
    assert desk.evaluate(VIOLATIONS) == []
    desk.keyboard.press("Tab")
    expect(link(desk, "its fare")).to_be_focused()


def test_a_tap_previews_and_back_or_a_tap_elsewhere_closes(phone, moor):
    link(phone, "the wolf").tap()
    result = rolled(phone, card(phone).get_by_role("button", name="Roll d8"))
    assert not overlap(card(phone), link(phone, "the wolf"))
    assert not overlap(card(phone), result)
    phone.go_back()
    expect(card(phone)).to_have_count(0)
    expect(phone).to_have_url(moor)
    link(phone, "the ferry").tap()
    expect(card(phone)).to_contain_text("dawn")
    phone.touchscreen.tap(3, 100)
    expect(card(phone)).to_have_count(0)


@pytest.mark.parametrize("name", ["the wolf", "Go to Wolf"])
def test_a_second_tap_goes_there_and_leaves_one_step_to_come_back(phone, moor, name):
    link(phone, "the road").tap()
    expect(card(phone)).to_be_visible()
    link(phone, "the wolf").tap()
    expect(card(phone)).to_contain_text("bite")
    link(phone, name).tap()
    expect(phone.locator("h1")).to_have_text("Beasts")
    expect(phone).to_have_url(moor + "beasts/#wolf")
    expect(card(phone)).to_have_count(0)
    phone.go_back()
    expect(phone.locator("h1")).to_have_text("The moor")
    phone.go_back()
    expect(phone).to_have_url("about:blank")


@pytest.mark.parametrize(
    ("name", "heading"), [("Spells", "Spells"), ("no preview", "Lore"), ("the roll call", "All")]
)
def test_a_tap_goes_straight_there_if_a_preview_would_be_in_the_way(phone, name, heading):
    link(phone.locator("article"), name).tap()
    expect(phone.locator("h1")).to_have_text(heading)


@pytest.mark.parametrize("fault", ["missing", "first page", "newer build"])
def test_a_tap_follows_the_link_if_its_page_cannot_be_used(phone, moor, fault):
    page = phone.request.get(moor + "beasts/").text()
    answer = {
        "missing": {"status": 404, "body": page},
        "first page": {"body": phone.request.get(moor).text()},
        "newer build": {"body": re.sub(r"(version\W+(?:quot|34)\W+(?:quot|34);)", r"\1x", page)},
    }[fault]
    phone.route("**/beasts/", lambda route: route.fulfill(**answer), times=1)
    link(phone, "the beasts").tap()
    expect(phone.locator("h1")).to_have_text("Beasts")


def test_an_ability_shows_the_readers_own_odds_on_another_page(new_page, host):
    page = visit(new_page(viewport=DESK), host.url + "burglar/")
    page.get_by_role("button", name="Edit character").click()
    page.get_by_label("Name", exact=True).fill("Wren")
    link(page.locator("p", has_text="Roll Stealth"), "Stealth").hover()
    expect(card(page)).to_contain_text("Wren")
    assert page.evaluate(DOUBLED_IDS) == []
    page.goto(host.url + "gm-screen/")
    link(page.locator("p"), "Perceive").hover()
    expect(card(page)).to_contain_text("Wren")
    result = rolled(page, card(page).get_by_role("button", name="Roll").first)
    expect(result).to_contain_text("Wren")
