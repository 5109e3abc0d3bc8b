"""A book of 300 pages, 200 tables and 2,500 dice: its build, its first roll and a table's roll."""

import compileall
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.builds import medians
from tests.benchmarks.page import cold_starts, open_page
from tests.benchmarks.results import Result, ratio
from tests.support import book, chromium, sites
from tests.support.server import Host

BUILDS = 3
STARTS = 9


def page_with(words):
    path = next(path for path, text in book.pages().items() if words in text)
    return path.removesuffix(".md") + "/"


def tap_times(playwright, address):
    browser = chromium.launch(playwright)
    page = open_page(browser, address)
    page.evaluate("probe.firstRoll")
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_timeout(3000)  # the browser is still optimising WebAssembly
    times = sorted(page.evaluate("probe.repeat(probe.tap, 100)"))
    browser.close()
    return times


def measure(scratch):
    for package in ("rules_src", "macros/rulepress_macros"):
        compileall.compile_dir(sites.ROOT / package, quiet=1)
    options = book.AS_IN_A_NEW_BOOK | {"pdfs": False}
    ours, plain = (
        book.write_book(scratch / "ours", **options),
        book.write_plain_site(scratch / "plain"),
    )
    (seconds, _), (plain_seconds, _) = medians(BUILDS, ours, plain)
    yield ratio(
        "300 pages: build without PDFs, to plain Material", seconds, plain_seconds, 1.15, "s"
    )

    bundled = sites.without_pdfs(sites.bundled_copy(scratch / "bundled"))
    sites.run(bundled, "build")
    names = page_with("| d100 |")
    with (
        sync_playwright() as playwright,
        Host(ours / "site", "/book/", compress=True) as large,
        Host(bundled / "site", "/book/", compress=True) as small,
    ):
        starts = cold_starts(playwright, large, names, small, STARTS)
        yield ratio("300 pages: first roll, cold, to the bundled site’s", *starts, 1.1, "s")
        times = tap_times(playwright, large.url + names)
        basis = f"95th percentile of 100, to the next frame; median {median(times):.0f} ms"
        yield Result("300 pages: tap to result on a table of 100 rows", times[94], 50, basis, " ms")
