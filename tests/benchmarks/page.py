"""The real site in Chromium, beside a plain embed of the same module."""

import re
import shutil
import zipfile
from functools import partial
from itertools import takewhile
from pathlib import Path
from pickle import dump
from statistics import median

from playwright.sync_api import sync_playwright

from rulepress.files import load_rulebook
from tests.benchmarks.results import Result, interleaved, ratio
from tests.support import chromium, sites
from tests.support.server import Host, PlainHost

HERE = Path(__file__).parent
RUNTIME = re.compile(r"/(python-\w+|rules-\w+|plain)/|/worker\.js")


def publish(scratch):
    folder = sites.bundled_copy(scratch / "book")
    sites.run(folder, "build")
    plain = folder / "site" / "plain"
    shutil.copytree(sites.ROOT / "macros/runtime/node_modules/pyodide", plain)
    shutil.copy(HERE / "plain.html", plain / "index.html")
    with zipfile.ZipFile(plain / "module.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (sites.ROOT / "rules_src").rglob("*.py"):
            if path.parent.name != "files":
                archive.write(path, path.relative_to(sites.ROOT / "rules_src"))
    with (plain / "book.pickle").open("wb") as file:
        dump(load_rulebook(), file)
    return folder / "site"


def open_page(browser, address):
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.add_init_script(path=HERE / "probe.js")
    page.wait_for_timeout(3000)  # a new window keeps the browser itself busy for a while
    page.goto(address, wait_until="commit")
    return page


def first_roll(playwright, host, path):
    """A new browser each time, so that nothing is cached or compiled."""
    browser = chromium.launch(playwright)
    host.sent.clear()
    result = open_page(browser, host.url + path).evaluate("probe.firstRoll")
    # By name, since the service worker may by now be checking the same files.
    runtime = (size for name, size in dict(host.sent).items() if RUNTIME.search(name))
    result["megabytes"] = sum(runtime) / 1e6
    browser.close()
    return result


def cold_starts(playwright, host, path, bundled, rounds):
    """Seconds to the first roll on a book's page, and on the Burglar's."""
    sides = ((host, path), (bundled, "burglar/"))
    runs = interleaved(rounds, *(partial(first_roll, playwright, *side) for side in sides))
    return [median(one["seconds"] for one in run) for run in runs]


def starts(playwright, site, rounds, bits_per_second=None):
    with Host(site, "/book/", compress=True, bits_per_second=bits_per_second) as host:
        runs = interleaved(
            rounds,
            *(partial(first_roll, playwright, host, path) for path in ("burglar/", "plain/")),
        )
    return [{key: median(one[key] for one in run) for key in run[0]} for run in runs]


def offline_ready(playwright, site):
    browser = chromium.launch(playwright)
    with Host(site, "/book/", compress=True) as host:
        page = open_page(browser, host.url + "burglar/")
        page.wait_for_selector("[data-notice=kept]", timeout=120_000)
        # Nothing is kept until the worker has been fetched, which follows the first roll.
        start = [name for name, _ in host.sent].index("/book/service-worker.js")
        sent = sum(size for _, size in host.sent[start:])
        basis = f"{len(host.sent) - start} requests, gzipped"
    browser.close()
    return Result("Sent beyond the first roll, until offline-ready", sent / 1e3, 1500, basis, " kB")


def on_a_plain_host(playwright, site):
    browser = chromium.launch(playwright)
    with PlainHost(site, "/book/") as host:
        page = open_page(browser, host.url + "burglar/")
        page.evaluate("probe.firstRoll")
        before = takewhile(lambda one: one[0] != "/book/service-worker.js", host.sent)
        sent = sum(size for _, size in before)
    browser.close()
    basis = "the whole page, from a host that refuses .wasm"
    return Result("Sent for the first roll, with no compression", sent / 1e3, 5000, basis, " kB")


def in_play(playwright, site):
    browser = chromium.launch(playwright, "--enable-blink-features=ForceEagerMeasureMemory")
    with Host(site, "/book/") as host:
        host.headers = {
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Embedder-Policy": "require-corp",
        }
        page = open_page(browser, host.url)
        page.evaluate("probe.firstRoll")
        page.get_by_role("link", name="the Burglar’s page").click()
        page.wait_for_selector("rp-character")
        page.evaluate("navigator.serviceWorker.ready.then(() => probe.tap())")
        page.wait_for_timeout(3000)  # "once loaded": the browser is still optimising WebAssembly
        yield Result(
            "Restarts of Python on moving to another page",
            page.evaluate("probe.pythons") - 1,
            0,
            "under a sub-path",
            "",
        )
        for name, step in (
            ("Tap to result", "tap"),
            ("Level change to 20 new chances", "changeLevel"),
        ):
            times = sorted(page.evaluate(f"probe.repeat(probe.{step}, 100)"))
            yield Result(
                name,
                times[94],
                50,
                f"95th percentile of 100, to the next frame; median {median(times):.0f} ms",
                " ms",
            )
        session = page.context.new_cdp_session(page)
        usage = []
        for rolls in (1_000, 9_000):
            page.evaluate(f"probe.play({rolls})")
            page.wait_for_timeout(1000)
            session.send("HeapProfiler.collectGarbage")
            total = page.evaluate(
                "performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)"
            )
            usage.append(
                (
                    total / 1e6,
                    session.send("Runtime.getHeapUsage")["usedSize"] / 1e6,
                    session.send("Memory.getDOMCounters")["nodes"] / 1000,
                )
            )
        names = (
            ("Memory (Python, JavaScript, DOM)", "MB"),
            ("The page’s JavaScript heap alone", "MB"),
            ("DOM nodes alone", "thousand"),
        )
        for (name, unit), before, after in zip(names, *usage, strict=True):
            yield ratio(f"{name}, at 10,000 rolls to 1,000", after, before, 1.1, unit)
    browser.close()


def measure(scratch):
    site = publish(scratch)
    with sync_playwright() as playwright:
        ours, plain = starts(playwright, site, 21)  # bound by the processor, so noisy
        yield ratio(
            "First roll, cold, to the plain embed", ours["seconds"], plain["seconds"], 0.35, "s"
        )
        yield ratio(
            "Runtime bytes sent, gzipped", ours["megabytes"], plain["megabytes"], 0.85, "MB"
        )
        yield Result(
            "Longest freeze while Python starts",
            ours["freeze"],
            50,
            f"plain embed {plain['freeze']:.0f} ms",
            " ms",
        )
        ours, plain = starts(playwright, site, 5, 10_000_000)
        yield ratio("First roll, cold, at 10 Mbit/s", ours["seconds"], plain["seconds"], 0.6, "s")
        yield from in_play(playwright, site)
        yield offline_ready(playwright, site)
        yield on_a_plain_host(playwright, site)
