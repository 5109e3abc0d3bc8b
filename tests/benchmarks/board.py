"""A board of 30 pins and 20 fighters: opening it, and a tap in the fight."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.reference import CREATURES, percentile, settled
from tests.benchmarks.results import Result
from tests.support import bestiary, boards, chromium, sites
from tests.support.server import Host

PAGES, PINS_ON_A_PAGE, FIGHTERS = 10, 3, 20
OPENINGS, TAPS = 9, 100
STRIKES = """(times) => {
  let turn = 0;
  return probe.repeat(() => probe.strike(turn++ % 2 ? "heal" : "damage"), times);
}"""


def full_board(folder):
    places = []
    for number in range(1, PAGES + 1):
        lines = (folder / f"docs/creatures/{number}.md").read_text(encoding="utf-8").splitlines()
        names = [line[3:] for line in lines if line.startswith("## ")][:PINS_ON_A_PAGE]
        places += [(one, f"creatures/{number}/#{one.lower().replace(' ', '-')}") for one in names]
    pins = [{"title": name, "address": address} for name, address in places]
    fighters = [
        {"name": name, "address": address, "hit_points": 9, "maximum": 9}
        for name, address in places[:FIGHTERS]
    ]
    return boards.record(*pins, fighter=fighters)


def opening(page, address):
    """From a page loaded afresh, so that none of the pinned pages has been parsed."""
    page.goto(address)
    page.evaluate("probe.firstRoll")
    page.wait_for_timeout(2000)
    link = page.locator("a[href$='board/']").first
    counts = f"{PAGES * PINS_ON_A_PAGE}, {FIGHTERS}"
    return link.evaluate(f"(link) => probe.openBoard(link, {counts})")


def measure(scratch):
    folder = bestiary.write_bestiary(scratch / "book", entries=400)
    sites.run(folder, "build")
    with sync_playwright() as playwright, Host(folder / "site", "/book/", compress=True) as host:
        browser = chromium.launch(playwright)
        page = settled(browser, host.url + CREATURES)
        boards.seed(page, full_board(folder))
        times = [opening(page, host.url + CREATURES) for _ in range(OPENINGS)]
        basis = f"median of {OPENINGS}; slowest {max(times):.0f} ms"
        yield Result("30 pins and 20 fighters: opening the board", median(times), 300, basis, " ms")
        page.evaluate(STRIKES, 2 * TAPS)  # fills the history
        yield percentile("30 pins and 20 fighters: a tap", page.evaluate(STRIKES, TAPS), 50)
        browser.close()
