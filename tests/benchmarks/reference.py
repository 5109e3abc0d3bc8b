"""A book of 2,000 entries: a keystroke in its list, a preview, its first roll and its bytes."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.page import cold_starts, open_page
from tests.benchmarks.results import Result, ratio
from tests.support import bestiary, chromium, sites
from tests.support.server import Host

STARTS = 7
TYPED = ("al ros", "r newt", "e mill", "o kiln")  # each first letter leaves most of the rows
PAUSE = 600  # milliseconds, in which the list draws the rows that the next key must clear away
CREATURES = "creatures/1/"


def percentile(name, times, target):
    basis = f"95th percentile of {len(times)}, to the paint; median {median(times):.0f} ms"
    return Result(name, sorted(times)[len(times) * 95 // 100 - 1], target, basis, " ms")


def settled(browser, address):
    page = open_page(browser, address)
    page.wait_for_selector("[data-notice=kept]", timeout=120_000)
    return page


def keystrokes(page):
    page.get_by_label("Filter Creatures").focus()
    page.evaluate("probe.timeKeys()")
    for words in TYPED:
        for key in (*words, *["Backspace"] * len(words)):
            page.keyboard.press(key)
            page.wait_for_timeout(PAUSE)
    return page.evaluate("Promise.all(probe.keystrokes)")


def previews(page):
    def shown(link):
        link.scroll_into_view_if_needed()
        taken = link.evaluate("(link) => probe.preview(link)")
        page.keyboard.press("Escape")
        page.wait_for_timeout(100)
        return taken

    links = page.locator("article p > a").all()
    return [[shown(link), shown(link)][1] for link in links]  # the first fetches its page


def list_data(browser, host):
    """Without the service worker, which keeps every page for offline use."""
    page = browser.new_page(service_workers="block")
    host.sent.clear()
    page.goto(host.url + CREATURES)
    page.wait_for_selector(".rp-tray[data-ready]")
    page.wait_for_load_state("networkidle")
    sent = sum(size for name, size in host.sent if "/list-" in name or "/list/" in name)
    basis = f"among {len(host.sent)} requests"
    return Result("2,000 entries: list data for a page with no list", sent, 0, basis, " bytes")


def measure(scratch):
    ours = bestiary.write_bestiary(scratch / "ours")
    bundled = sites.without_pdfs(sites.bundled_copy(scratch / "bundled"))
    for folder in (ours, bundled):
        sites.run(folder, "build")
    with (
        sync_playwright() as playwright,
        Host(ours / "site", "/book/", compress=True) as large,
        Host(bundled / "site", "/book/", compress=True) as small,
    ):
        browser = chromium.launch(playwright)
        yield list_data(browser, large)
        page = settled(browser, large.url + "list/")
        yield percentile("2,000 entries: keystroke to the filtered list", keystrokes(page), 50)
        page.goto(large.url + CREATURES)
        page.evaluate("probe.firstRoll")
        yield percentile("2,000 entries: a preview, once fetched", previews(page), 100)
        browser.close()
        starts = cold_starts(playwright, large, CREATURES, small, STARTS)
        yield ratio("2,000 entries: first roll, cold, to the bundled site’s", *starts, 1.1, "s")
