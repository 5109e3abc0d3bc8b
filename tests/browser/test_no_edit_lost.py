"""Ways to lose an edit in an evening's play."""

import pytest
from playwright.sync_api import expect

from tests.support.panel import award, fill, opened, shows, stored
from tests.support.playing import (
    LINK,
    editing,
    field,
    named,
    press,
    results,
    rolled,
    task,
    use_real_dice,
    visit,
)


@pytest.fixture
def wren(page, host):
    opened(page, host.url + "burglar/")
    fill(page, {"Name": "Wren", "Level": 1, "Dexterity": 10, "Maximum": 8, "Hit points": 8})
    assert stored(page)[0]["hp"] == 8
    return page


@pytest.fixture
def other(wren):
    """A second tab on the same character."""
    tab = opened(wren.context.new_page(), wren.url)
    shows(tab, {"Name": "Wren", "Hit points": 8})
    return tab


def test_a_prompt_for_dice_holds_no_stale_copy(wren, other):
    use_real_dice(wren)
    award(wren, "1,750")
    expect(wren.get_by_text("For hit points: Roll 1d6")).to_be_visible()
    for _ in range(3):
        press(other, "Lose a hit point")
    award(other, "100")
    shows(wren, {"XP": 100, "Hit points": 5})
    field(wren, "Faces").fill("3")
    press(wren, "Use")
    shows(other, {"XP": 1850, "Level": 2, "Hit points": 7, "Maximum": 10})

    press(other, "Lose a hit point")
    shows(wren, {"Hit points": 6})
    editing(visit(wren, wren.url)).get_by_text("History").click()
    wren.get_by_role("button", name="Undo XP award").first.click()
    shows(other, {"XP": 100, "Level": 1, "Hit points": 4, "Maximum": 8})
    expect(results(wren).filter(has_text="Now level 2").first).to_contain_text("Undone")


def test_two_tabs_keep_each_others_edits(wren, other):
    field(other, "Strength").fill("17")
    field(wren, "Wisdom").fill("5")
    shows(wren, {"Strength": 17})
    shows(other, {"Wisdom": 5})
    for tab, total in ((wren, 100), (other, 200)):
        award(tab, "100")
        shows(wren, {"XP": total})
    press(wren, "Undo")
    expect(wren.get_by_text("can no longer be undone")).to_be_visible()
    press(other, "New")
    named(other, "Second")
    assert [(one["name"], one["str"], one["wis"]) for one in stored(other)] == [
        ("Wren", 17, 5),
        ("Second", 10, 11),
    ]


def test_news_goes_once_another_tab_has_made_it_old(wren, other):
    press(wren, "Lose a hit point")
    press(wren, "Undo")
    expect(wren.locator(".rp-news")).to_contain_text("Undone: Hit points 8 → 7")
    press(other, "Regain a hit point")
    shows(wren, {"Hit points": 9})
    expect(wren.locator(".rp-news")).not_to_contain_text("Undone")


def test_writes_that_cross_are_both_kept(wren, other):
    tapping = """() => {
        const button = document.querySelector("[aria-label='Regain a hit point']");
        const start = Math.ceil(Date.now() / 1000 + 1) * 1000 - Date.now();
        for (let tap = 0; tap < 15; tap++) setTimeout(() => button.click(), start + 40 * tap);
    }"""
    for tab in (wren, other):
        tab.evaluate(tapping)
    for tab in (wren, other):
        shows(tab, {"Hit points": 38})


def test_a_deleted_character_is_one_character_and_can_come_back(wren, other):
    press(wren, "New")
    named(wren, "Second")
    field(wren, "My character").select_option(label="Wren, level 1")
    wren.get_by_role("button", name="Delete").dblclick()
    assert [one["name"] for one in stored(wren)] == ["Second"]
    expect(other.get_by_text("Wren was deleted, so the page shows the sample")).to_be_visible()
    field(wren, "My character").select_option(label="Second, level 1")
    opened(wren, wren.url)
    field(wren, "My character").select_option(label="Wren, level 1 (deleted)")
    press(wren, "Restore")
    shows(other, {"Name": "Wren"})
    expect(rolled(other, task(other, "known trap").get_by_role("button"))).to_contain_text("Wren")


def test_undoing_an_import_spares_whoever_was_edited_since(wren, new_page):
    with wren.expect_download() as download:
        press(wren, "Export")
    friend = opened(new_page(), wren.url)
    friend.locator("[type=file]").set_input_files(download.value.path())
    expect(friend.get_by_text("Imported 1 character")).to_be_visible()
    second_tab = opened(friend.context.new_page(), wren.url)
    fill(second_tab, {"Strength": 4})
    shows(friend, {"Strength": 4})
    press(friend, "Undo")
    expect(friend.get_by_text("edited since the import stay")).to_be_visible()
    assert [one["str"] for one in stored(friend)] == [4]


def test_text_outlives_its_limit_and_a_reload_while_python_loads(page, host):
    page.context.route("**/*.wasm*", lambda route: None)  # never answered
    page.goto(host.url + "burglar/")
    fill(editing(page), {"Name": "Early", "Background": "x" * 3_998})
    page.reload()
    shows(page, {"Name": "Early"})
    page.context.unroute_all(behavior="ignoreErrors")
    opened(page, page.url)
    field(page, "Background").press("Control+End")
    field(page, "Background").press_sequentially("abcd")
    expect(page.get_by_text("at most 4,000 characters")).to_be_visible()
    field(page, "Name").focus()
    shows(page, {"Background": "x" * 3_998 + "abcd"})
    assert [(one["name"], one["background"][-3:]) for one in stored(page)] == [("Early", "xab")]


def test_a_links_character_is_kept_once_it_is_changed(page, host):
    award(opened(page, host.url + LINK), "100")
    shows(page, {"XP": 62_115})
    visit(page, host.url + "burglar/")
    shows(page, {"XP": 62_115, "Dexterity": 16})


def test_nothing_moves_under_a_finger(wren):
    fill(wren, {"Hit points": 9})
    press(wren, "Play view")
    expect(wren.get_by_text("above the maximum")).to_be_visible()
    expect(wren.locator(".rp-summary")).to_contain_text("XP0")
    box = wren.get_by_role("button", name="Lose a hit point").bounding_box()
    for left in (8, 7, 6, 5):
        wren.mouse.click(box["x"] + 20, box["y"] + 20)
        shows(wren, {"Hit points": left})
    expect(wren.get_by_text("above the maximum")).to_be_hidden()
    assert wren.get_by_role("button", name="Lose a hit point").bounding_box() == box
    expect(field(wren, "Encumbered")).not_to_be_checked()


def test_an_award_whose_die_never_comes_is_not_dropped_in_silence(wren):
    use_real_dice(wren)
    for xp, leave in (
        ("2000", task(wren, "known trap").get_by_role("button").click),
        ("3000", wren.reload),
    ):
        award(wren, xp)
        expect(wren.get_by_text("For hit points")).to_be_visible()
        leave()
        expect(wren.get_by_text(f"The award of {xp} XP was not added")).to_be_visible()


def test_a_guest_kept_before_python_is_ready_outlives_the_page(wren, host):
    wren.context.route("**/python.bin", lambda route: None)  # it never comes
    wren.goto(f"{host.url}{LINK}&name=Pike")
    press(wren, "Keep this character")
    wren.goto("about:blank")
    wren.context.unroute("**/python.bin")
    visit(wren, host.url + "burglar/")
    assert sorted(one["name"] for one in stored(wren)) == ["Pike", "Wren"]
