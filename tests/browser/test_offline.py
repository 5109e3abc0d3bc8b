"""Keeping the site on the device, on each kind of host, and what the home-screen app does."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import fight, sites
from tests.support.playing import LINK, field, go_by_menu, named, press, rolled, task, visit
from tests.support.server import Host, ItchHost, RewritingHost, TidyHost

ODD_NAMES = ("D&D (old)", "Épée 100%", "v1.2 +1")
ALL_KEPT = "The whole site is kept for offline use."


def kept(new_page, address, notice="Pages and dice are kept for offline use."):
    page = visit(new_page(service_workers="allow"), address)
    expect(page.locator(".rp-tray")).to_contain_text(notice)
    return page


def fetches(page, address):
    return page.evaluate("(address) => fetch(address).then(({ ok }) => ok, () => false)", address)


def names_sent(host):
    return [address.removeprefix(host.prefix) for address, _ in host.sent]


@pytest.fixture(scope="module")
def odd_books(tmp_path_factory):
    """One book with awkward page names and a large picture, built with each kind of address."""
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("odd") / "book"))
    for name in ODD_NAMES:
        sites.write(folder / "docs" / f"{name}.md", f"# {name}\n")
    noise = random.Random(1).randbytes(60_000).hex()
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><!--{}--></svg>'
    sites.write(folder / "docs" / "map.svg", picture.format(noise))
    sites.write(folder / "docs" / "dot.svg", picture.format(""))
    sites.write(folder / "docs" / "atlas.md", "# Atlas\n\n![The map](map.svg)\n")
    sites.run(folder, "build")
    folders = shutil.move(folder / "site", folder / "folders")
    manual = (sites.ROOT / "docs" / "authors" / "publishing.md").read_text(encoding="utf-8")
    for_itch = re.search(r"## itch\.io.*?```yaml.*?\n(.*?)```", manual, re.DOTALL)[1]
    sites.write(folder / "mkdocs.yml", for_itch)
    sites.run(sites.without_pdfs(folder), "build", "--zip")
    shutil.unpack_archive(folder / "site.zip", folder / "files")
    return {"/": folders, ".html": folder / "files"}


def test_all_that_a_page_rolls_is_rolled_offline(new_page, fight_site):
    with Host(fight_site) as host:
        page = new_page(service_workers="allow")
        page.goto(host.url)
        field(page, "Any dice").click()
        expect(page.locator(".rp-tray")).to_contain_text("kept for offline use.")
        host.reachable = False
        visit(page, host.url + "goblin/")
        field(page, "Any dice").fill("1d1+6")
        for name, words in fight.ROLLS.items():
            result = rolled(page, page.get_by_role("button", name=name, exact=True))
            expect(result).to_contain_text(words)


def test_pages_and_dice_are_kept_first_and_pdfs_when_wanted(new_page, host):
    page = kept(new_page, host.url)
    errors = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in errors["installabilityErrors"]} <= {"in-incognito"}
    assert not [name for name in names_sent(host) if name.endswith(".pdf")]
    assert names_sent(host).count(next(n for n in names_sent(host) if "python.bin" in n)) == 1
    opened, unopened = (f"{host.url}print/booklet-{paper}.pdf" for paper in ("a4", "letter"))
    page.evaluate("(address) => fetch(address).then((response) => response.blob())", opened)

    host.reachable = False
    visit(page, host.url + LINK)
    result = rolled(page, task(page, "trapped lock").get_by_role("button"))
    expect(result).to_contain_text("16 Dexterity")
    go_by_menu(page, "Rulings")
    assert fetches(page, opened)
    page.get_by_role("button", name="Keep PDFs and pictures too").click()
    expect(page.locator(".rp-tray")).to_contain_text("Some files could not be kept")
    page.goto(unopened)
    expect(page.locator("h1")).to_have_text("You are offline")
    page.get_by_role("link", name="Back to the rules").click()

    host.reachable = True
    page.get_by_role("button", name="Keep PDFs and pictures too").click()
    expect(page.locator(".rp-offline")).to_have_text("The whole site is kept for offline use.")
    host.reachable = False
    assert fetches(page, unopened)


@pytest.mark.parametrize(
    ("kind", "ending", "shown"),
    [
        (Host, "/", "/"),
        (TidyHost, "/", "/"),
        (TidyHost, ".html", ""),
        (ItchHost, ".html", ".html"),
        (RewritingHost, ".html", ""),
    ],
)
def test_every_page_is_kept_whatever_its_name_and_host(new_page, odd_books, kind, ending, shown):
    with kind(odd_books[ending], "/html/1234/") as host:
        page = kept(new_page, f"{host.url}index.html")
        manifest = page.evaluate("fetch('manifest.webmanifest').then((one) => one.json())")
        host.reachable = False
        for name in ODD_NAMES:
            for spelling in {ending, shown}:
                page.goto(host.url + name.replace("%", "%25") + spelling)
                expect(page.locator("h1")).to_have_text(name)
        page.goto(host.url + "D%26D%20%28old%29" + ending)
        go_by_menu(page, "Scout")
        rolled(page, page.get_by_role("button", name="Roll: Follow a trail over"))
        host.reachable = True
        assert sites.fetch(host.url + manifest["start_url"].strip("."))


def test_the_book_plays_inside_another_sites_frame(page, odd_books, tmp_path):
    with ItchHost(odd_books[".html"], "/html/1234/") as host, Host(tmp_path) as shop:
        frame = f'<iframe src="{host.url}index.html" width="340" height="700"></iframe>'
        sites.write(tmp_path / "index.html", frame)
        page.goto(shop.url)
        book = page.frame_locator("iframe")
        rolled(book, book.get_by_role("button", name="Roll: Task roll"))
        go_by_menu(book, "Scout")
        rolled(book, book.get_by_role("button", name="Roll: Follow a trail over"))


def test_a_character_outlives_an_upload_that_moves_the_book(page, odd_books):
    with ItchHost(odd_books[".html"], "/html/1234/") as host:
        named(visit(page, host.url + "scout.html"), "Wren")
        host.prefix = "/html/5678/"
        visit(page, host.url.replace("1234", "5678") + "scout.html")
        result = rolled(page, page.get_by_role("button", name="Roll: Follow a trail over"))
        expect(result).to_contain_text("Wren")


def test_a_large_picture_is_kept_once_it_is_seen(new_page, odd_books):
    with Host(odd_books["/"]) as host:
        page = kept(new_page, host.url)
        assert "dot.svg" in names_sent(host) and "map.svg" not in names_sent(host)
        page.goto(host.url + "atlas/")
        expect(page.locator(".rp-offline")).to_have_text("The whole site is kept for offline use.")
        host.reachable = False
        assert fetches(page, host.url + "map.svg")


def test_a_broken_download_says_so_and_goes_on_from_where_it_stopped(new_page, odd_books):
    with Host(odd_books[".html"]) as host:
        host.faults["scout.html"] = (500, "text/plain", b"")
        host.faults["atlas.html"] = (403, "text/plain", b"")
        page = visit(new_page(service_workers="allow"), host.url)
        expect(page.locator(".rp-offline")).to_contain_text("could not be kept")
        del host.faults["scout.html"]
        host.sent.clear()
        press(page, "Try again")
        expect(page.locator(".rp-offline")).to_contain_text("but 1 page did not arrive")
        assert {name for name in names_sent(host) if ".html" in name} == {
            "scout.html",
            "atlas.html",
        }
        host.reachable = False
        visit(page, host.url + "scout.html")


def test_a_reader_who_is_saving_data_is_asked_first(new_page, odd_books):
    with Host(odd_books["/"]) as host:
        page = new_page(service_workers="allow")
        page.add_init_script(
            "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
        )
        page.goto(host.url)
        rolled(page, page.get_by_role("button", name="Roll: Task roll"))
        page.wait_for_timeout(1500)
        assert "service-worker.js" not in names_sent(host)
        press(page, "Keep for offline use")
        expect(page.locator(".rp-offline")).to_contain_text("Pages and dice are kept")


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_new_build_never_mixes_with_the_old(new_page, two_builds, service_workers):
    old, new = two_builds
    with Host(old) as host:
        page = visit(new_page(service_workers=service_workers), host.url)
        roll = page.get_by_role("button", name="Roll: Task roll")
        if service_workers == "allow":
            page.wait_for_function("navigator.serviceWorker.controller")
            host.root = new
            host.sent.clear()
            visit(page, host.url)
            expect(page.get_by_text("A total of 22 or more")).to_be_visible()
            expect(rolled(page, roll)).to_contain_text("needing 22")
            press(page, "Reload")
            expect(page.get_by_text("A total of 23 or more")).to_be_visible()
            assert not [name for name in names_sent(host) if "/python-" in name]
            keys = "caches.keys().then(([name]) => caches.open(name)).then((one) => one.keys())"
            addresses = page.evaluate(f"{keys}.then((all) => all.map(({{ url }}) => url))")
            assert len([one for one in addresses if "/book.bin" in one]) == 1
        else:
            host.root = new
            with page.expect_event("load"):
                go_by_menu(page, "Scout")
            roll = page.get_by_role("button", name="Roll: Follow a trail over")
        page.wait_for_selector(".rp-tray[data-ready]")
        expect(rolled(page, roll)).to_contain_text("needing 23")


def update(page):
    """Look for a new build now, and give the state that its worker comes to."""
    return page.evaluate(
        """async () => {
          const registration = await (await navigator.serviceWorker.ready).update();
          const worker = registration.installing ?? registration.waiting;
          while (worker.state === "installing") {
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
          }
          return worker.state;
        }"""
    )


def take_update(page):
    with page.expect_event("load"):
        press(page, "Reload")
    expect(page.get_by_text("A total of 23 or more")).to_be_visible()


def text_at(page, address):
    return page.evaluate("(address) => fetch(address).then((one) => one.text())", address)


@pytest.mark.parametrize("kind", [Host, RewritingHost])
def test_an_old_page_is_never_kept_as_the_new_one(new_page, two_builds, kind):
    old, new = two_builds
    with kind(old) as host:
        page = kept(new_page, host.url, ALL_KEPT)
        host.root = new
        host.faults["index.html"] = (200, "text/html", (old / "index.html").read_bytes())
        assert update(page) == "redundant"
        host.faults.clear()
        take_update(visit(page, host.url))
        host.reachable = False
        visit(page, host.url)
        result = rolled(page, page.get_by_role("button", name="Roll: Task roll"))
        expect(result).to_contain_text("needing 23")


@pytest.fixture
def offered(new_page, two_builds):
    """A kept page, for which a newer build waits."""
    old, new = two_builds
    with Host(old) as host:
        page = kept(new_page, host.url, ALL_KEPT)
        host.root = new
        assert update(page) == "installed"
        yield page


def test_a_second_look_for_updates_does_not_spoil_a_tap_on_the_offer(offered):
    page = offered
    page.add_init_script(
        """
        const workers = navigator.serviceWorker;
        workers.register = () => new Promise((resolve) => {
          window.finishLooking = async () => resolve(await workers.ready);
        });
        """
    )
    visit(page, page.url).wait_for_function("'finishLooking' in window")
    page.get_by_role("button", name="Reload").hover()
    page.mouse.down()
    page.evaluate("finishLooking()")
    page.mouse.up()
    expect(page.get_by_text("A total of 23 or more")).to_be_visible()


def test_requests_that_follow_the_tap_do_not_hold_up_the_new_build(offered):
    offered.evaluate(
        """() => addEventListener("click", () => {
          for (let delay = 0; delay < 200; delay += 5) setTimeout(fetch, delay, "tolls.txt");
        })"""
    )
    take_update(offered)


def test_a_page_that_went_round_the_worker_still_reloads_at_the_tap(new_page, two_builds):
    old, new = two_builds
    with Host(old) as host:
        other_tab = kept(new_page, host.url, ALL_KEPT)
        page = visit(other_tab.context.new_page(), host.url)
        with page.expect_event("load"):
            page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
        assert page.evaluate("navigator.serviceWorker.controller") is None
        host.root = new
        assert update(page) == "installed"
        take_update(page)


def test_an_update_goes_round_a_cache_that_holds_wrong_files(new_page, two_builds):
    old, new = two_builds
    with Host(old) as host:
        page = kept(new_page, host.url, ALL_KEPT)
        host.root = new
        host.cached = {name: (old / name).read_bytes() for name in ("index.html", "tolls.txt")}
        assert update(page) == "installed"
        host.reachable = False
        take_update(page)
        assert text_at(page, "tolls.txt") == "Twopence"


def test_a_file_in_doubt_serves_only_until_the_host_has_the_right_one(new_page, two_builds):
    with Host(two_builds[1]) as host:
        host.faults["tolls.txt"] = (200, "text/plain", b"One penny")
        page = kept(new_page, host.url, ALL_KEPT)
        host.faults.clear()
        host.reachable = False
        assert text_at(page, "tolls.txt") == "One penny"
        host.reachable = True
        assert text_at(page, "tolls.txt") == "Twopence"


def test_a_page_is_never_kept_in_place_of_the_rules(new_page, two_builds):
    old, new = two_builds
    with Host(old) as host:
        page = kept(new_page, host.url, ALL_KEPT)
        host.root = new
        host.faults["book.bin"] = (200, "text/html", (old / "index.html").read_bytes())
        assert update(page) == "redundant"
        host.faults.clear()
        assert update(page) == "installed"
        take_update(page)
        result = rolled(page, page.get_by_role("button", name="Roll: Task roll"))
        expect(result).to_contain_text("needing 23")


@pytest.fixture(scope="module")
def two_builds(tmp_path_factory):
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("twice") / "book"))
    sites.write(folder / "docs" / "tolls.txt", "One penny")
    sites.run(folder, "build")
    sites.write(folder / "docs" / "tolls.txt", "Twopence")
    old = shutil.move(folder / "site", folder / "old")
    sites.edit(folder / "rules" / "rulebook.toml", "target = 22", "target = 23")
    sites.run(folder, "build")
    return old, folder / "site"


def test_a_pdf_never_replaces_the_home_screen_app(page, host):
    page.add_init_script(
        """
        navigator.standalone = true;
        navigator.canShare = () => !window.cannotShare;
        navigator.share = async ({ files: [file] }) => {
          window.shared = [file.name, file.type, await file.slice(0, 5).text()];
        };
        """
    )
    page.goto(host.url + "print/")
    link = page.locator("a[href$='booklet-a4.pdf']")
    link.dblclick()
    press(page, "Print, save or send")
    shared = page.wait_for_function("window.shared").json_value()
    assert shared == ["booklet-a4.pdf", "application/pdf", "%PDF-"]
    page.evaluate("window.cannotShare = true")
    with page.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == "booklet-a4.pdf"
    host.reachable = False
    link.click()
    expect(page.locator(".rp-tray")).to_contain_text("could not be fetched")
    assert page.url == host.url + "print/"
