import shutil

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.playing import LINK, go_by_menu, press, results, rolled, task, visit
from tests.support.server import Host

PAGE = (200, "text/html", b"<!doctype html>")


def fetched_runtime(host):
    return any("/python-" in name for name, _ in host.sent)


def test_text_does_not_wait_and_an_early_tap_is_honoured(page, host):
    host.gate.clear()
    page.goto(host.url + LINK)
    expect(page.get_by_role("progressbar")).to_be_visible()
    task(page, "trapped lock").get_by_role("button").click()
    host.gate.set()
    expect(results(page)).to_contain_text(["16 Dexterity + 6 class bonus"])
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_runtime_waits_until_it_is_wanted(page, host):
    page.goto(host.url + "rulings/", wait_until="networkidle")
    assert not fetched_runtime(host)
    page.add_init_script(
        "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
    )
    page.goto(host.url, wait_until="networkidle")
    assert not fetched_runtime(host)
    rolled(page, page.get_by_role("button", name="Roll it"))


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        ("pyodide.asm.wasm", (404, "text/plain", b""), "answered 404 for pyodide.asm.wasm"),
        ("pyodide.asm.wasm", PAGE, "must be application/wasm"),
        ("pyodide.asm.wasm", (200, "application/wasm", b"cut short"), "damaged"),
        ("stdlib.bin", PAGE, "stdlib.bin arrived damaged"),
        ("pyodide.js", PAGE, "not served as JavaScript"),
        ("worker.js", (403, "text/plain", b""), "worker.js is missing"),
        ("main.js", (404, "text/plain", b""), "scripts are missing"),
    ],
)
def test_a_broken_runtime_gives_the_cause_and_a_retry(page, host, file, fault, cause):
    host.faults[file] = fault
    page.goto(host.url)
    expect(page.locator(".rp-tray")).to_contain_text(cause)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    host.faults.clear()
    press(page, "Retry")
    page.wait_for_selector(".rp-tray[data-ready]")
    rolled(page, page.get_by_role("button", name="Roll it"))


def test_a_policy_that_forbids_webassembly(page, host):
    host.headers["Content-Security-Policy"] = "script-src 'self' 'unsafe-inline'"
    page.goto(host.url)
    expect(page.locator(".rp-tray")).to_contain_text("wasm-unsafe-eval")


def test_a_page_opened_as_a_file(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".rp-tray")).to_contain_text("file://")


def test_the_whole_site_works_offline_and_installs(new_page, host):
    page = visit(new_page(service_workers="allow"), host.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
        "installabilityErrors"
    ]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    host.reachable = False
    visit(page, host.url + LINK)
    expect(rolled(page, task(page, "trapped lock").get_by_role("button"))).to_contain_text(
        "16 Dexterity"
    )
    go_by_menu(page, "Rulings")
    assert page.evaluate("fetch('../print/booklet-a4.pdf').then(({ ok }) => ok)")


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_new_build_never_mixes_with_the_old(new_page, starter, service_workers):
    sites.run(sites.without_pdfs(starter), "build")
    old = shutil.copytree(starter / "site", starter / "old")
    sites.edit(starter / "rules" / "rulebook.toml", "target = 22", "target = 23")
    sites.run(starter, "build")
    with Host(old) as host:
        page = visit(new_page(service_workers=service_workers), host.url)
        roll = page.get_by_role("button", name="Roll: Task roll")
        if service_workers == "allow":
            page.wait_for_function("navigator.serviceWorker.controller")
            host.root = starter / "site"
            visit(page, host.url)
            expect(page.get_by_text("A total of 22 or more")).to_be_visible()
            expect(rolled(page, roll)).to_contain_text("needing 22")
            press(page, "Reload")
            expect(page.get_by_text("A total of 23 or more")).to_be_visible()
            assert len(page.evaluate("caches.keys()")) == 1
        else:
            host.root = starter / "site"
            with page.expect_event("load"):
                go_by_menu(page, "Scout")
            roll = page.get_by_role("button", name="Roll: Follow a trail over")
        page.wait_for_selector(".rp-tray[data-ready]")
        expect(rolled(page, roll)).to_contain_text("needing 23")
