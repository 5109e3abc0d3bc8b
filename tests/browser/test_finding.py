"""Finding a rule: search, the menu, and the links between pages."""

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.playing import press
from tests.support.server import Host

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
ON_VIEW = """() => {
  const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
  const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return document.activeElement === document.body || document.activeElement.contains(found);
}"""


@pytest.fixture
def phone(new_page):
    page = new_page(viewport=PHONE, is_mobile=True, has_touch=True, reduced_motion="reduce")
    page.add_init_script("delete Element.prototype.checkVisibility")  # as before iOS 17.4
    return page


def search(page, query):
    press(page, "Search")
    page.keyboard.insert_text(query)  # as when pasted: no key comes up
    expect(page.locator(".md-search-result__meta")).to_contain_text("matching")
    return page.locator(".md-search-result__item")


def menu(page):
    return page.get_by_role("navigation", name="Navigation")


@pytest.mark.parametrize(
    ("start", "at_site_url"), [("burglar/", False), ("burglar/", True), ("rulings/", False)]
)
def test_a_result_leads_to_its_heading_and_back_returns_to_the_place(
    phone, host, start, at_site_url
):
    if at_site_url:  # Material follows the links itself to a page that the sitemap lists
        listing = f"<urlset><url><loc>{host.url}{start}</loc></url></urlset>"
        host.faults["sitemap.xml"] = (200, "text/xml", listing.encode())
    phone.goto(host.url + start)
    for place in (300, 700):
        phone.evaluate("(place) => scrollTo(0, place)", place)
        result = search(phone, "stealth").locator("a[href$='#stealth']")
        phone.wait_for_timeout(600)  # Material pins the page 400 ms after search opens
        assert phone.evaluate("innerWidth") == PHONE["width"]
        result.tap()
        phone.set_viewport_size(PHONE | {"height": 900 - place // 5})  # the keyboard closes
        heading = phone.locator("h3#stealth")
        expect(heading).to_be_in_viewport()
        phone.wait_for_timeout(500)  # and lets go 100 ms after it closes
        assert 50 < heading.bounding_box()["y"] < 150
        phone.go_back()
        expect(phone).to_have_url(host.url + start)
        phone.wait_for_function("(place) => Math.abs(scrollY - place) < 2", arg=place)
        # Material closes search 125 ms after any move. This timer outlasts that one.
        phone.evaluate("new Promise((done) => setTimeout(done, 200))")


@pytest.mark.parametrize(
    ("query", "excerpt"),
    [
        ("weapons", "Weapons: Hand axe"),
        ("leather", "Armor: Leather"),
        ("alignment", "Alignment: Any"),
        ("hide in shadows", "Sneak or hide in heavy shadow or cover · −2 · 7+ · 91%"),
        ("inadequate tools", "Pick a lock with inadequate tools"),
        ("level", "level"),
    ],
)
def test_the_rule_comes_first_in_words(phone, host, query, excerpt):
    phone.goto(host.url + "print/")
    first = search(phone, query).first
    expect(first).to_contain_text(excerpt)
    assert "authors/" not in first.locator("a").first.get_attribute("href")


def test_search_finds_a_die_within_notation_and_the_manual_too(phone, host):
    phone.goto(host.url + "print/")
    found = search(phone, "d6")
    expect(found.filter(has_text="The ability roll")).not_to_have_count(0)
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("button", name="Search", exact=True)).to_be_focused()
    expect(search(phone, "install").first.locator("a[href$='#install']")).to_be_visible()


def test_the_open_menu_keeps_the_keyboard_on_what_can_be_seen(phone, host):
    phone.goto(host.url + "burglar/")
    press(phone, "Menu")
    expect(menu(phone).get_by_role("link", name="The ability roll")).to_be_focused()
    section = menu(phone).get_by_text("For authors")
    met = set()
    for _ in range(25):
        phone.keyboard.press("Tab")
        assert phone.evaluate(ON_VIEW)
        met.add(phone.evaluate("document.activeElement.textContent"))
    assert {"Home", "For authors"} <= met
    section.press("Enter")
    phone.keyboard.press("Tab")
    phone.keyboard.press("Enter")
    expect(phone).to_have_url(host.url + "authors/")
    expect(phone.locator("h1")).to_be_focused()

    press(phone, "Menu")
    phone.keyboard.press("Escape")
    expect(phone.get_by_role("button", name="Menu")).to_be_focused()
    phone.get_by_role("link", name="Previous: Print").click()
    expect(phone.locator("h1")).to_have_text("Print")


def test_a_large_book_s_menu_fills_in_a_section_when_it_is_opened(phone, tmp_path):
    folder = sites.starter(tmp_path / "book")
    sites.without_pdfs(folder)
    config = folder / "mkdocs.yml"
    config.write_text(config.read_text().partition("\nnav:")[0])
    for realm in ("marsh", "peaks"):
        for count in range(51):
            sites.write(folder / f"docs/beasts/{realm}/{count}.md", f"# {realm} beast {count}\n")
    sites.run(folder, "build")
    assert "beast 7" not in (folder / "site/scout/index.html").read_text(encoding="utf-8")
    with Host(folder / "site", "/book/") as host:
        phone.goto(host.url + "scout/")
        press(phone, "Menu")
        for section in ("Beasts", "Peaks"):
            menu(phone).get_by_text(section, exact=True).click()
        menu(phone).get_by_role("link", name="peaks beast 9").click()
        expect(phone).to_have_url(host.url + "beasts/peaks/9/")
        expect(phone.locator("h1")).to_have_text("peaks beast 9")
        press(phone, "Menu")
        expect(menu(phone).locator(".rp-here")).to_be_in_viewport()
        press(phone, "Close")
        expect(phone.get_by_label("Where this page lies").get_by_role("link")).to_have_text(
            ["Beasts", "Peaks"]
        )
        found = search(phone, "marsh 12").first
        expect(found.locator("h1")).to_have_text("marsh beast 12")
        expect(found.locator("[data-within]")).to_have_attribute("data-within", "Beasts / Marsh")


@pytest.fixture(scope="module")
def bestiary(tmp_path_factory):
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("bestiary") / "book"))
    config = folder / "mkdocs.yml"
    config.write_text(config.read_text().partition("\nnav:")[0])
    for count in range(210):
        sites.write(folder / f"docs/lore/horde/{count:03}.md", f"# Beast {count}\n")
    sites.run(folder, "build")
    with Host(folder / "site", "/book/") as host:
        yield host


def is_uncovered(link):
    return link.evaluate(
        """(link) => {
          const { x, y, width, height } = link.getBoundingClientRect();
          const at = (share) => document.elementFromPoint(x + width / 2, y + height * share);
          return at(0.1) === link && at(0.9) === link;
        }"""
    )


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_a_long_menu_shows_this_page_under_one_heading(new_page, bestiary, viewport):
    page = new_page(viewport=viewport, reduced_motion="reduce")
    page.goto(bestiary.url + "lore/horde/120/")
    for name in ("Beast 120", "Beast 121"):
        expect(page.locator("h1")).to_have_text(name)
        if viewport is PHONE:
            press(page, "Menu")
        here = menu(page).get_by_role("link", name=name)
        expect(here).to_be_in_viewport(ratio=0.9)
        assert is_uncovered(here)
        expect(menu(page).get_by_text("Horde", exact=True)).to_be_in_viewport()
        expect(menu(page).get_by_text("Lore", exact=True)).not_to_be_in_viewport()
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Next:").click()


def test_a_long_section_is_filled_in_as_the_reader_scrolls(new_page, bestiary):
    page = new_page(viewport=LAPTOP)
    page.goto(bestiary.url + "lore/horde/120/")
    beasts = menu(page).get_by_role("link", name="Beast ")
    expect(beasts).to_have_text([f"Beast {count}" for count in range(70, 171)])
    menu(page).get_by_role("link", name="Beast 120").hover()
    for distance, count in ((-9000, 171), (90000, 210)):
        page.mouse.wheel(0, distance)
        expect(beasts).to_have_count(count)
    expect(beasts).to_have_text([f"Beast {count}" for count in range(210)])
    beasts.last.click()
    expect(page).to_have_url(bestiary.url + "lore/horde/209/")


def test_an_existing_site_keeps_its_sticky_tabs_and_repository_link(new_page, starter):
    sites.without_pdfs(starter)
    sites.edit(
        starter / "mkdocs.yml",
        "theme:\n",
        "repo_url: https://github.com/example/rules\n"
        "theme:\n  features: [navigation.tabs, navigation.tabs.sticky]\n",
    )
    sites.run(starter, "build")
    with Host(starter / "site") as host:
        page = new_page(viewport=LAPTOP)  # which fails the test if GitHub is called
        page.goto(host.url + "scout/")
        page.mouse.wheel(0, 900)
        page.wait_for_function("scrollY > 0")
        header = page.get_by_role("banner")
        expect(header.get_by_role("link", name="GitHub")).to_be_in_viewport()
        header.get_by_role("link", name="Print").click()
        expect(header.locator(".md-tabs__item--active")).to_have_text("Print")
