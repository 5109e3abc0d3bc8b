import json

import pytest
from playwright.sync_api import expect

from tests.support import boards
from tests.support.server import Host

BOARD = boards.record(
    {"address": "marsh/#wading", "title": "Wading", "note": "The guide lies"},
    {"note": "Café at dusk"},
    name="<i>Fen",
    counter=[{"name": "Alarm", "count": 3, "segments": 6}],
)
EVERY_BOARD = """() => Object.keys(localStorage).sort().filter((key) => key.includes(":board:"))
  .map((key) => JSON.parse(localStorage[key]))"""
FULL = """() => {
  Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }
}"""


@pytest.fixture
def url(board_site):
    with Host(board_site, "/games/rules/") as host:
        yield host.url


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def told(page, words):
    expect(page.locator(".rp-notices")).to_contain_text(words)


def names(page):
    return [board["name"] for board in page.evaluate(EVERY_BOARD)]


def copied_link(page):
    press(page, "Copy link")
    told(page, "Link copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_link_arrives_once_and_overwrites_nothing(new_page, url):
    sender, player = new_page(), new_page()
    boards.open_board(sender, url, BOARD)
    press(sender, "Share or import")
    expect(sender.locator("rp-board-sharing")).to_contain_text("its name, “<i>Fen”")
    link = copied_link(sender)
    assert link.startswith(f"{url}board/#board=1.")

    own = boards.record("marsh/", name="Mine")
    boards.open_board(player, url, own)
    player.goto(link[:-20])  # the page is open, so only its fragment changes
    told(player, "cut short")
    player.goto(link)
    told(player, "“<i>Fen” has arrived")
    expect(player).to_have_url(f"{url}board/")
    mine, arrived = player.evaluate(EVERY_BOARD)
    assert mine == own
    assert [(pin["title"], pin["note"]) for pin in boards.things(arrived, "pin")] == [
        ("Wading", "")
    ]
    assert boards.things(arrived, "counter") == []

    press(player, "Add a counter or clock")
    press(player, "Add counter")
    expect(player.locator("rp-counters li")).to_have_count(1)
    player.goto(url)
    player.goto(link)
    told(player, "have changed it since")
    assert names(player) == ["Mine", "<i>Fen"]
    press(player, "Add it as it was sent")
    expect(player.locator("rp-counters li")).to_have_count(0)
    player.go_back()
    player.go_forward()
    expect(player.get_by_role("button", name="Add a counter or clock")).to_be_visible()
    assert names(player) == ["Mine", "<i>Fen", "<i>Fen (2)"]


def test_a_link_waits_until_there_is_room(page, url):
    boards.open_board(page, url, BOARD)
    press(page, "Share or import")
    link = copied_link(page)
    for number in range(1, 50):
        boards.seed(page, boards.record(name=f"Board {number}"), str(number))
    page.goto(link)
    told(page, "no room")
    assert (len(names(page)), page.url) == (50, link)


def test_a_backup_has_what_full_storage_would_not_take(page, url, tmp_path):
    boards.open_board(page, url, BOARD)
    page.evaluate(FULL)
    press(page, "Alarm +1")
    told(page, "storage is full")
    press(page, "Share or import")
    with page.expect_download() as download:
        press(page, "Export boards")
    text = download.value.path().read_text(encoding="utf-8")
    (saved,) = json.loads(text)["boards"]
    assert saved["counters"] == [{"name": "Alarm", "count": 4, "segments": 6}]

    page.reload()
    file = tmp_path / "boards.json"
    for encoding, news in (
        ("utf-16", "has arrived"),
        ("cp1252", "UTF-8"),
        ("utf-8-sig", "already"),
    ):
        file.write_text(text, encoding=encoding, newline="\r\n")
        page.locator("rp-board-sharing [type=file]").set_input_files(file)
        told(page, news)
    _, restored = page.evaluate(EVERY_BOARD)
    notes = [pin["note"] for pin in boards.things(restored, "pin")]
    assert notes == ["The guide lies", "Café at dusk"]


def test_the_tables_options_wait_to_be_accepted(new_page, host):
    sender, player = new_page(), new_page()
    boards.open_board(sender, host.url)
    press(sender, "Log & options")
    sender.locator("#rp-more [data-option=alternative_dice]").check()
    sender.get_by_label("Type in real rolls").check()
    press(sender, "Log & options")
    press(sender, "Share or import")
    sender.get_by_label("The table’s options: “Use d20”").check()
    link = copied_link(sender)

    swap = player.locator("#rp-more [data-option=alternative_dice]")
    player.goto(link)
    told(player, "That turns on “Use d20”.")
    press(player, "Keep my own")
    expect(swap).not_to_be_checked()
    player.goto(link)
    told(player, "That turns on")
    player.reload()
    told(player, "That turns on")
    expect(swap).not_to_be_checked()
    press(player, "Accept")
    expect(swap).to_be_checked()
    expect(player.locator("[data-option=typed]")).not_to_be_checked()
    expect(player).to_have_url(f"{host.url}board/")
    assert names(player) == []


def test_a_link_is_copied_where_only_the_tap_itself_may_copy(page, url):
    boards.open_board(page, url, BOARD)
    page.evaluate("""() => {
      for (const name of ["write", "writeText"]) {
        const real = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = (what) =>
          window.event?.type === "click" ? real(what) : Promise.reject(new Error());
      }
    }""")
    press(page, "Share or import")
    assert copied_link(page).startswith(f"{url}board/#board=1.")
