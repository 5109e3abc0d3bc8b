"""Pins are made anywhere in a book, with or without Python, and each order is carried out once."""

import json

import pytest
from playwright.sync_api import expect

from rulepress.boards.pins import MOST_PINS
from rulepress.history import MOST_APPLIED
from tests.support import boards, sites
from tests.support.server import Host

SUPPLIES = """# Supplies

## Gear

| Item | Cost |
|--|--|
| Rope | 1 gp |

### Haggling

| d4 | Price |
|--|--|
| 1-3 | As listed |
| 4 | 2d6 silver pieces less |

## Traps

Pit: a fall of {pit} damage. {dart}Blade: a cut of 1d4 damage.

## Copied

![[marsh#Wading]]

See [deep water](marsh.md#deep-water).
"""
LONG = "# Long\n\n" + "".join(f"## Part {number}\n\nWords.\n\n" for number in range(40))
ROOM = """## {0}

### Treasure

Gold of the {0}.

| Item | Cost |
|--|--|
| {0} key | 1 gp |

#### Guard

"""
SECOND_TABLE = "And later:\n\n| Item | Cost |\n|--|--|\n| Lamp | 2 gp |\n\n"
EDITIONS = {
    "rooms": ROOM.format("Hall") + ROOM.format("Crypt"),
    "more-rooms": "".join(map(ROOM.format, ["Gate", "Hall", "Crypt"])) + SECOND_TABLE,
    "other-rooms": ROOM.format("Hall") + ROOM.format("Well"),
}
WAITING = "Object.keys(localStorage).filter((key) => key.includes(':board-waiting:'))"


@pytest.fixture(scope="module")
def pin_site(tmp_path_factory):
    """`corrected` is `supplies` as a later edition has it."""
    folder = boards.book(tmp_path_factory.mktemp("pinning") / "book")
    dart = "Dart: a sting of 1d4 damage. "
    sites.write(folder / "docs/supplies.md", SUPPLIES.format(pit="7 (2d6)", dart=dart))
    sites.write(folder / "docs/corrected.md", SUPPLIES.format(pit="9 (2d8)", dart=""))
    sites.write(folder / "docs/long.md", LONG)
    for name, rooms in EDITIONS.items():
        sites.write(folder / f"docs/{name}.md", f"# Rooms\n\n{rooms}")
    sites.run(folder, "build")
    return folder / "site"


@pytest.fixture
def url(pin_site):
    with Host(pin_site, "/games/rules/") as host:
        yield host.url


def pin(within, name):
    return within.get_by_role("button", name=f"Pin {name}", exact=True)


def pins_when_settled(page):
    page.wait_for_function(f"() => !{WAITING}.length")
    return boards.things(boards.stored(page), "pin")


def has_python(page):
    return any("search" not in one.url for one in page.workers)


def second_tab(page, address):
    other = page.context.new_page()
    other.goto(address)
    return other


def test_things_are_pinned_from_a_page_a_preview_and_a_list(page, url):
    page.goto(f"{url}supplies/")
    pin(page, "Supplies").dblclick()
    expect(pin(page, "Supplies")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("heading", name="Supplies", exact=True)).to_have_text("Supplies")
    pin(page, "Gear").click()
    page.get_by_role("button", name="Undo").click()
    expect(pin(page, "Gear")).to_have_attribute("aria-pressed", "false")
    pin(page, "Gear (table)").click()
    pin(page, "Deep water").click()
    page.get_by_role("link", name="deep water", exact=True).hover()
    expect(pin(page.get_by_role("dialog", name="Preview"), "Deep water")).to_have_attribute(
        "aria-pressed", "true"
    )
    page.goto(f"{url}bestiary/")
    row = pin(page.locator(".rp-list-table"), "Bog newt")
    row.click()
    expect(page.locator(".rp-list-entry")).to_have_count(0)
    page.locator("rp-list").get_by_role("link", name="Toll-keeper").click()
    pin(page.locator(".rp-list-entry"), "Toll-keeper").click()
    expect(pin(page.locator("h2"), "Toll-keeper")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Open the board").click()
    expect(page.locator("rp-board")).to_contain_text("1 gp")
    assert [one["address"] for one in pins_when_settled(page)] == [
        "supplies/",
        "supplies/#table-gear-item-cost",
        "marsh/#deep-water",
        "bestiary/#bog-newt",
        "bestiary/#toll-keeper",
    ]


def test_a_section_its_one_table_and_its_result_share_a_pin(page, url):
    page.goto(f"{url}supplies/")
    pin(page, "Haggling").click()
    expect(pin(page, "Haggling (table)")).to_have_count(0)
    page.get_by_role("button", name="Roll d4").click()
    expect(pin(page.locator(".rp-tray"), "Haggling")).to_have_attribute("aria-pressed", "true")
    page.locator("article").get_by_role("button", name="Roll 2d6").first.click()
    page.locator(".rp-tray li").nth(1).locator("rp-pin-slot > button").click()
    board = boards.open_board(page, url)
    expect(board.locator(".rp-pinned").nth(1)).to_contain_text("2d6 silver pieces less")
    expect(board.locator(".rp-pinned").nth(1)).not_to_contain_text("As listed")


def test_a_long_page_gives_its_pins_one_stop_and_prints_none(page, url):
    page.goto(f"{url}long/")
    pin(page, "Long").focus()
    assert page.locator("rp-pin-slot > button:not([tabindex='-1'])").count() == 1
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(pin(page, "Part 1")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Enter")
    expect(pin(page, "Part 1")).to_have_attribute("aria-pressed", "false")
    assert not has_python(page)
    page.emulate_media(media="print")
    expect(page.locator("rp-pin-slot > button:visible")).to_have_count(0)


def test_a_pinned_roll_follows_a_correction_but_never_becomes_its_neighbour(page, url):
    page.goto(f"{url}supplies/")
    for place in (0, 1):
        page.locator("p", has_text="Pit:").get_by_role("button").nth(place).click()
        page.locator(".rp-tray li").nth(place).locator("rp-pin-slot > button").click()
    pit, dart = (
        {"address": "corrected/#traps", "roll": one["roll"], "title": one["title"]}
        for one in pins_when_settled(page)
    )
    board = boards.open_board(page, url, boards.record(pit, dart))
    expect(board).to_contain_text("no longer")
    expect(board.locator(".rp-pinned-roll")).to_have_text(["2d8"])


def test_a_pin_among_repeated_headings_keeps_to_its_own_or_warns(page, url):
    page.goto(f"{url}rooms/")
    pin(page, "Treasure").last.click()
    pin(page, "Treasure (table)").last.click()
    page.goto(f"{url}board/")
    made = pins_when_settled(page)

    def in_edition(name):
        return [
            {key: one[key] for key in ("bearings", "title")}
            | {"address": one["address"].replace("rooms", name)}
            for one in made
        ]

    entry = {key: in_edition("more-rooms")[0][key] for key in ("address", "bearings")}
    pins = [*in_edition("more-rooms"), in_edition("other-rooms")[0]]
    board = boards.open_board(page, url, boards.record(*pins, fighter=[{"name": "Rat", **entry}]))
    shown = board.locator(".rp-pin-contents")
    expect(shown).to_contain_text(["Gold of the Crypt", "Crypt key", "was pinned as “Treasure”"])
    expect(board.locator(".rp-pin-missing")).to_have_count(1)
    for link in (board.locator(".rp-pin-foot a").first, board.locator(".rp-name")):
        expect(link).to_have_attribute("href", f"{url}more-rooms/#treasure_2")

    page.goto(f"{url}more-rooms/")
    hall, crypt = pin(page, "Treasure").nth(1), pin(page, "Treasure").nth(2)
    expect(crypt).to_have_attribute("aria-pressed", "true")
    hall.click()  # which now has the address that the crypt's was pinned at
    page.goto(f"{url}board/")
    assert len(pins_when_settled(page)) == 4
    expect(shown.last).to_contain_text("Gold of the Hall")


def test_a_pin_that_another_tab_cannot_store_is_told_in_the_tab_that_made_it(page, url):
    board = boards.open_board(page, url, boards.record("marsh/#wading"))
    page.evaluate("""() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, text) {
        if (key.includes(":board:") && text.length > this.getItem(key).length) {
          throw new DOMException("", "QuotaExceededError");
        }
        setItem.call(this, key, text);
      };
    }""")
    reader = second_tab(page, f"{url}long/")
    pin(reader, "Part 3").click()
    page.wait_for_function(f"() => {WAITING}.length || document.querySelector('[data-notice]')")
    pins_when_settled(page)
    told = "Not pinned: “Part 3”. This browser’s storage is full."
    expect(reader.locator(".rp-notices")).to_contain_text(told)
    expect(board.locator(".rp-pinned")).to_have_count(1)


def test_an_order_from_a_tab_without_python_is_carried_out_once(page, url):
    boards.open_board(page, url, boards.record("marsh/#wading"))
    reader = second_tab(page, f"{url}long/")
    pin(reader, "Part 3").click()
    expect(page.locator("rp-board")).to_contain_text("Words.")
    assert [one["title"] for one in pins_when_settled(page)] == ["marsh/#wading", "Part 3"]
    assert not has_python(reader)
    # The board has since lost the pin, and every memory of its order.
    later = [f"later-{at}" for at in range(MOST_APPLIED)]
    boards.seed(page, boards.record() | {"_applied": later})
    expect(pin(reader, "Part 3")).to_have_attribute("aria-pressed", "false")
    reader.get_by_role("textbox", name="Any dice").fill("d6")
    reader.get_by_role("button", name="Roll what is typed").click()
    pin(reader, "Part 4").click()
    expect(reader.locator(".rp-tray li")).to_have_count(1)
    page.close()
    pin(reader, "Part 5").click()
    assert [one["title"] for one in pins_when_settled(reader)] == ["Part 4", "Part 5"]


def test_two_tabs_that_take_up_one_order_roll_and_log_it_once(page, url):
    page.goto(url)
    boards.seed(page, boards.record())
    value = {"name": "Newt", "address": "", "how_many": 1, "dice": "1d8", "is_rolled": True}
    operations = [{"id": f"1-{at}", "kind": "add_fighters", "value": value} for at in range(6)]
    other = second_tab(page, url)
    for tab in (page, other):
        tab.goto(f"{url}marsh/")
        tab.wait_for_selector(".rp-tray[data-ready]")
    orders = [{"format": 1, "target": "0", "operation": one, "isLeft": True} for one in operations]
    # A third tab leaves them, so that the two hear at the same moment.
    third = second_tab(page, f"{url}long/")
    start = boards.key_of(page, "board-waiting:")
    third.evaluate(
        "(pairs) => pairs.forEach(([key, text]) => localStorage.setItem(key, text))",
        [[start + one["operation"]["id"], json.dumps(one)] for one in orders],
    )
    for tab in (page, other):
        tab.wait_for_function(f"() => !{WAITING}.length")
    assert len(boards.things(boards.stored(page), "fighter")) == len(orders)
    page.get_by_role("button", name="Roll 1d4").click()
    expect(other.locator(".rp-tray li").last).to_contain_text("1d4")
    expect(other.locator(".rp-tray li", has_text="Newt")).to_have_count(len(orders))


def test_a_pin_that_is_refused_is_told_in_the_tab_that_made_it(page, url):
    page.goto(f"{url}marsh/")
    boards.seed(page, boards.record(*({"note": "Full"} for _ in range(MOST_PINS))))
    reader = second_tab(page, f"{url}long/")
    pin(reader, "Part 3").click()
    told = f"Not pinned: “Part 3”. A board holds {MOST_PINS} pins."
    expect(reader.locator(".rp-notices")).to_contain_text(told)
    expect(pin(reader, "Part 3")).to_have_attribute("aria-pressed", "false")
    reader.reload()
    expect(reader.locator(".rp-notices")).to_contain_text(told)
