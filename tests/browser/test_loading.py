import json
import shutil
import subprocess
import zlib

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.playing import LINK, press, results, rolled, task, visit
from tests.support.server import Host, PlainHost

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


def test_the_search_s_index_waits_for_python_or_for_the_reader(page, host):
    def has_index():
        return any(name.endswith("search_index.json") for name, _ in host.sent)

    host.gate.clear()
    page.goto(host.url + LINK)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert not has_index()
    page.get_by_role("textbox", name="Search").fill("stealth")
    expect(page.locator(".md-search-result__link").first).to_contain_text("Stealth")
    host.gate.set()
    with page.expect_request("**/search_index.json"):
        page.goto(host.url)


def test_a_page_names_every_script_that_it_starts_with(page, host):
    page.goto(host.url + "rulings/", wait_until="networkidle")
    named = page.locator("script[src], [rel=modulepreload]").evaluate_all(
        "(all) => all.map((one) => new URL(one.src ?? one.href).pathname)"
    )
    scripts = {name for name, _ in host.sent if "/rulepress-" in name and name.endswith(".js")}
    assert any("/previews-" in name for name in scripts)
    assert scripts <= {*named}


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
        ("python.bin", (404, "text/plain", b""), "answered 404 for python.bin"),
        ("python.bin", PAGE, "python.bin arrived damaged"),
        ("python.bin", (200, "text/plain", zlib.compress(b"\0asm\x09\0\0\0")), "too old"),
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


def test_a_stalled_download_gives_the_cause_and_keeps_the_tap(page, host):
    page.clock.install()
    host.gate.clear()
    page.goto(host.url)
    press(page, "Roll it")
    expect(page.locator(".rp-tray")).to_contain_text("Your turn is next")
    page.clock.fast_forward(21_000)
    expect(page.locator(".rp-tray")).to_contain_text("the download stalled")
    host.gate.set()
    press(page, "Retry")
    expect(results(page)).to_have_count(1)


def test_a_policy_that_forbids_webassembly(page, host):
    host.headers["Content-Security-Policy"] = "script-src 'self' 'unsafe-inline'"
    page.goto(host.url)
    expect(page.locator(".rp-tray")).to_contain_text("wasm-unsafe-eval")


def test_a_policy_that_allows_only_the_site_and_webassembly(page, host):
    policy = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; img-src 'self' data:"
    host.headers["Content-Security-Policy"] = policy
    rolled(visit(page, host.url), page.get_by_role("button", name="Roll it"))


def test_the_roller_starts_within_five_megabytes_on_the_plainest_host(page, site):
    page.route("**/search_index.json", lambda _: None)  # it follows the start, whenever that is
    with PlainHost(site) as host:
        visit(page, host.url + LINK)
        rolled(page, task(page, "trapped lock").get_by_role("button"))
        assert sum(size for _, size in host.sent) < 5_000_000


@pytest.mark.parametrize(
    ("agent", "platform", "touches", "collects"),
    [
        ("Macintosh", "MacIntel", 0, True),
        ("iPhone OS 18_3", "iPhone", 5, False),
        ("Macintosh", "MacIntel", 5, False),  # an iPad, which passes itself off as a Mac
    ],
)
def test_ios_is_spared_the_garbage_collection_that_crashes_it(
    new_page, host, site, agent, platform, touches, collects
):
    """Pyodide compiles two small modules that use it, one in its loader and one in its glue."""
    spy = b"""
        self.small = [];
        WebAssembly.Module = new Proxy(WebAssembly.Module, {
          construct: (Module, [bytes]) => (small.push(bytes), new Module(bytes)),
        });
        WebAssembly.compile = new Proxy(WebAssembly.compile, {
          apply: (compile, _, [bytes]) => (small.push(bytes), compile(bytes)),
        });
    """
    source = next(site.glob("assets/rulepress-*/worker.js")).read_bytes()
    host.faults["worker.js"] = (200, "text/javascript", spy + source)
    page = new_page(user_agent=f"Mozilla/5.0 ({agent})")
    device = {"platform": {"value": platform}, "maxTouchPoints": {"value": touches}}
    page.add_init_script(f"Object.defineProperties(navigator, {json.dumps(device)})")
    rolled(visit(page, host.url), page.get_by_role("button", name="Roll it"))
    worker = next(one for one in page.workers if one.url.endswith("/worker.js"))
    compiled = worker.evaluate("small.map((bytes) => new TextDecoder().decode(bytes)).join()")
    assert ["JsvError_Check" in compiled, "trampoline_call" in compiled] == [collects] * 2


def test_a_checkout_edited_since_it_was_installed_rolls_as_edited(page, starter, tmp_path):
    copy = shutil.copytree(sites.ROOT / "rules_src", tmp_path / "edited") / "rulepress"
    sites.write(copy / "fresh.py", 'def start(_): return lambda _: \'{"error": "Edited."}\'')
    with (copy / "requests" / "__init__.py").open("a", encoding="utf-8") as entry:
        entry.write("from rulepress.fresh import start\n")
    environment = sites.QUIET | {"PYTHONPATH": str(copy.parent)}
    command = [sites.BIN / "rulepress", "build"]
    subprocess.run(command, cwd=sites.without_pdfs(starter), env=environment, check=True)
    with Host(starter / "site") as host:
        visit(page, host.url).get_by_role("button", name="Roll: Task roll").click()
        expect(page.locator("body")).to_contain_text("Edited.")


def test_a_page_opened_as_a_file(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.locator(".rp-tray")).to_contain_text("file://")
