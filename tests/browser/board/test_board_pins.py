"""The board's page: pins shown whole and live, arranged, undone, and kept in several boards."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import boards
from tests.support.playing import field, named, press, rolled, visit
from tests.support.server import Host

NEWT, TABLE, WADING = "bestiary/#bog-newt", "marsh/#marsh-encounters", "marsh/#wading"


@pytest.fixture
def host(board_site):
    with Host(board_site, "/games/rules/") as server:
        yield server


def titles(page):
    return page.locator(".rp-pin-head h2")


def pin(page, title):
    return page.locator(".rp-pinned").filter(has=page.get_by_role("button", name=title, exact=True))


def settled(page):
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes('waiting'))")


def test_pins_are_shown_and_arranged_before_python_starts_and_then_roll(page, host):
    named(visit(page, host.url + "scout/"), "Wren")
    boards.seed(page, boards.record(NEWT, TABLE, "scout/#rolls", WADING))
    host.gate.clear()
    boards.open_board(page, host.url)
    expect(titles(page)).to_have_text(["Bog newt", "Marsh encounters", "Rolls", "Wading"])
    expect(pin(page, "Wading")).to_contain_text("Whoever wears mail sinks.")
    page.evaluate("window.shown = [...document.querySelectorAll('rp-pins rp-excerpt')]")
    page.get_by_role("button", name="Move Marsh encounters up").press("Enter")
    expect(page.get_by_role("button", name="Move Marsh encounters up")).to_be_focused()
    pin(page, "Bog newt").get_by_role("button", name="Bog newt", exact=True).press("Enter")
    expect(titles(page)).to_have_text(["Marsh encounters", "Bog newt", "Rolls", "Wading"])
    expect(page.get_by_text("under the duckweed")).to_be_hidden()
    host.gate.set()
    settled(page)
    kept = boards.things(boards.stored(page), "pin")
    assert [(one["address"], one.get("is_folded")) for one in kept[:2]] == [
        (TABLE, False),
        (NEWT, True),
    ]
    assert page.evaluate("shown.length === 4 && shown.every((one) => one.isConnected)")
    table = pin(page, "Marsh encounters")
    expect(rolled(page, table.get_by_role("button", name="Roll d4"))).to_contain_text("Marsh")
    table.get_by_role("button", name="Options").click()  # a moved table must not listen twice
    expect(table.get_by_role("button", name="Options")).to_have_attribute("aria-expanded", "true")
    expect(pin(page, "Rolls")).to_contain_text("Wren")


def test_the_controls_take_one_row_and_a_wide_window_has_two_columns(page, host):
    page.set_viewport_size({"width": 390, "height": 800})
    boards.open_board(page, host.url, boards.record(NEWT, TABLE))
    expect(titles(page)).to_have_text(["Bog newt", "Marsh encounters"])
    tools = page.locator(".rp-board-tools").get_by_role("button")
    expect(tools).to_have_text(["Fight", "Counter", "Note", "Print", "Share"])
    assert len({one.bounding_box()["y"] for one in tools.all()}) == 1
    assert titles(page).first.bounding_box()["y"] < 800 / 3
    page.set_viewport_size({"width": 1280, "height": 800})
    assert len({one.bounding_box()["y"] for one in titles(page).all()}) == 1


def test_a_double_tap_removes_one_and_notes_and_steps_can_be_undone(page, host):
    newt = {"address": NEWT, "title": "Bog newt"}
    boards.open_board(page, host.url, boards.record(newt, TABLE, WADING))
    press(page, "Add a note to Bog newt")
    page.keyboard.type("<b>Wet</b>")
    settled(page)
    page.get_by_role("button", name="Remove Bog newt").dblclick()
    expect(page.locator(".rp-news")).to_contain_text("Removed “Bog newt”.")
    expect(titles(page)).to_have_text(["Marsh encounters", "Wading"])
    press(page, "Undo")
    expect(field(page, "Note on Bog newt")).to_have_value("<b>Wet</b>")
    press(page, "Add a note")
    page.keyboard.type("Bell")
    settled(page)
    page.reload()
    expect(page.get_by_role("textbox", name="Note", exact=True)).to_have_value("Bell")
    page.locator(".rp-history summary").click()
    expect(page.locator(".rp-history li")).to_have_count(3)
    page.locator(".rp-history li").last.get_by_role("button").click()
    expect(field(page, "Note on Bog newt")).to_be_hidden()
    page.add_script_tag(path=AXE)
    assert not (faults := page.evaluate(VIOLATIONS)), faults
    assert not (small := page.locator("rp-board").locator(TARGETS).evaluate_all(TOO_SMALL)), small
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_pin_that_cannot_be_shown_says_why_and_is_kept(page, host, board_site):
    gone = ["marsh/#quicksand", "desert/", "javascript:void 0", {"address": WADING, "roll": "{}"}]
    rebuilt = (board_site / "scout/index.html").read_text(encoding="utf-8")
    host.cached["scout/"] = rebuilt.replace(
        "version&quot;:&quot;", "version&quot;:&quot;0"
    ).encode()
    page.route("**/bestiary/", lambda route: route.abort())
    boards.open_board(page, host.url, boards.record(*gone, "scout/#rolls", NEWT, "board/"))
    said = ["no longer in the book"] * 4 + ["has been updated", "may be offline", "own page"]
    expect(page.locator(".rp-pin-contents")).to_contain_text(said)
    expect(page.locator("rp-pins [href^=javascript]")).to_have_count(0)
    expect(page.locator(".rp-pinned").first.get_by_role("link")).to_have_count(0)
    page.unroute("**/bestiary/")
    press(page, "Try again")
    expect(page.get_by_text("under the duckweed")).to_be_visible()
    assert len(boards.things(boards.stored(page), "pin")) == 7


def test_boards_are_made_named_deleted_and_restored(page, host):
    boards.open_board(page, host.url, boards.record(NEWT))
    chooser = page.get_by_role("combobox", name="Board")
    press(page, "Boards")
    press(page, "New board")
    page.keyboard.type("Friday\n")
    expect(page.locator(".rp-news")).to_contain_text("Named the board “Friday”.")
    expect(page.get_by_role("heading", level=1)).to_have_text("Friday")
    expect(page.get_by_text("Nothing is pinned yet")).to_be_visible()
    chooser.select_option(label="Tonight")
    page.get_by_role("button", name="Delete board").dblclick()
    expect(chooser.locator("option")).to_have_text(["Friday"])
    press(page, "Undo")
    expect(titles(page)).to_have_text(["Bog newt"])
    for left in (["Friday"], ["Tonight"]):  # the last gives way to an empty one
        press(page, "Delete board")
        expect(chooser.locator("option")).to_have_text(left)
    expect(titles(page)).to_have_count(0)
    page.get_by_text("Deleted boards", exact=True).click()
    press(page, "Restore Tonight")
    expect(titles(page)).to_have_text(["Bog newt"])


def test_a_damaged_or_newer_board_is_not_written_over_and_full_storage_says_so(page, host):
    boards.open_board(page, host.url, boards.record(NEWT) | {"version": 2})
    expect(page.get_by_text("another version of the site")).to_be_visible()
    expect(page.locator("rp-pins")).to_be_hidden()
    boards.open_board(page, host.url, '"torn"')
    expect(page.get_by_text("is damaged")).to_be_visible()
    press(page, "Add a note")
    settled(page)
    assert boards.stored(page) == "torn"
    page.evaluate(
        "() => { Storage.prototype.setItem = () => "
        "{ throw new DOMException('', 'QuotaExceededError') } }"
    )
    press(page, "Add a note")
    expect(page.get_by_text("storage is full")).to_contain_text("boards")
    expect(titles(page)).to_have_count(2)
