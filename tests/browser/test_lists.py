"""A list of entries, as a reader uses it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import bestiary, sites
from tests.support.playing import field, go_by_menu, press, rolled
from tests.support.server import Host

WIDE = {"width": 1280, "height": 800}
AWKWARD = "<b>Imp</b> & co"
BEASTS = {
    "Wolf pack": ("30 (12d4)", "2", "Forest", "Howls at dusk"),
    "Élan": ("9 (2d8)", "1/4", "Forest", "Flees a wolf"),
    "Wolf": ("11 (2d10)", "1/2", "Hills", "Howls"),
    "Kraken": ("1,200", "20", "Sea", "Sleeps"),
    "Shade": ("varies", None, "Hills", "Waits"),
    "Rat": ("2 (1d4)", "1/8", "Sewer", "Gnaws"),
}
RULEBOOK = """\
format = 1

[lists.beasts]
from = ["beasts.md"]
columns = ["HP", "Threat", "Home"]
filters = ["HP", "Threat", "Home"]
optional = ["Threat"]

[lists.wares]
from = ["wares.md"]
columns = ["Price", "Maker", "Note"]
filters = ["Price", "Maker"]

[lists.hires]
from = ["hires.md"]
columns = ["Wage", "Level"]
filters = ["Wage", "Level"]
units = { cp = 1, gp = 100 }

[lists.charms]
tag = "charm"
filters = ["Tags"]
"""
WARES = 620
CHARMS = {"Knot": "cord, sea", "Shell": "sea", "Braid": "cord"}


def beast(name, values):
    lines = zip(("HP", "Threat", "Home", "Habit"), values, strict=True)
    return f"## {name}\n\n" + "".join(f"**{label}** {text}\n\n" for label, text in lines if text)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    wares = [
        f"| Ware {n} | {n} | Guild {n % 20} | Sold by the dozen in town |" for n in range(WARES)
    ]
    wares[0] = "| &lt;b&gt;Imp&lt;/b&gt; &amp; co | 0 | &lt;i&gt;Nobody | Free |"
    pages = {
        "index.md": "# Home\n\nNothing is listed here.\n",
        "list.md": '# The list\n\n{{ entry_list("beasts") }}\n\n## Notes\n\nSee [below](#notes).\n',
        "two.md": '# Two\n\n{{ entry_list("beasts") }}\n\n{{ entry_list("beasts") }}\n',
        "shop.md": '# Shop\n\n{{ entry_list("wares") }}\n',
        "charms.md": '# Charms\n\n{{ entry_list("charms") }}\n',
        "inn.md": '# Inn\n\n{{ entry_list("hires") }}\n',
        "hires.md": "# Hires\n\n| Name | Wage | Level |\n|--|--|--|\n"
        "| Bär | 2 gp | 3 to 7 |\n| Cook | 5 cp | 4 |\n| Page | 1 gp | 1 |\n| Sage | — | 9 |\n",
        "beasts.md": "# Beasts\n\n" + "".join(beast(*one) for one in BEASTS.items()),
        "wares.md": "# Wares\n\n| Name | Price | Maker | Note |\n|--|--|--|--|\n"
        + "\n".join(wares),
    }
    for name, tags in CHARMS.items():
        pages[f"charm/{name}.md"] = f"---\ntags: [charm, {tags}]\n---\n# {name}\n\nIt is lucky.\n"
    folder = bestiary.write_book(tmp_path_factory.mktemp("lists"), pages, RULEBOOK)
    sites.run(folder, "build")
    return folder / "site"


def opened(page, address):
    """Python never arrives, since a list must not wait for it."""
    page.route("**/python-*/**", lambda route: None)
    page.goto(address)
    page.wait_for_selector("rp-list:defined")
    return page


def names(within):
    return within.locator(".rp-list-table > tbody > tr > td:first-child > a")


def tick(page, value):
    return page.get_by_role("checkbox", name=re.compile(rf"^{re.escape(value)} ?\("))


def entry(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_typing_filters_by_any_field_and_puts_names_first(page, host):
    box = field(opened(page, host.url + "list/"), "Filter Beasts")
    steps = page.evaluate("history.length")
    for typed, shown in {
        "WOLF": ["Wolf", "Wolf pack", "Élan"],
        "elan": ["Élan"],
        "howls forest": ["Wolf pack"],
        "unicorn": [],
    }.items():
        box.fill(typed)
        expect(names(page)).to_have_text(shown)
        expect(page.get_by_text(f"{len(shown)} of 6 shown")).to_be_visible()
    expect(page.get_by_text("Nothing matches.")).to_be_visible()
    expect(page.get_by_role("button", name="Roll one")).to_be_disabled()
    press(page, "Clear all")
    expect(names(page)).to_have_text([*BEASTS])
    assert (page.url, page.evaluate("history.length")) == (host.url + "list/", steps)


def test_a_range_takes_numbers_as_people_type_them(page, host):
    press(opened(page, host.url + "list/"), "Filters")
    for label, least, most, shown in [
        ("Threat", "1/4", "½", ["Élan", "Wolf"]),
        ("Threat", "", "0,25", ["Élan", "Rat"]),
        ("Threat", "1 1/2", "", ["Wolf pack", "Kraken"]),
        ("HP", "−3", "9", ["Élan", "Rat"]),
        ("HP", "1,000", "", ["Kraken"]),
        ("HP", "lots", "", [*BEASTS]),
    ]:
        field(page, "Filter Beasts").fill(" ")
        press(page, "Clear all")
        field(page, f"{label} from").fill(least)
        field(page, f"{label} to").fill(most)
        expect(names(page)).to_have_text(shown)
    expect(page.get_by_text("Type a number, such as 3 or 1/4.")).to_be_visible()


def test_ticks_widen_one_filter_and_are_counted_within_the_others(page, host):
    press(opened(page, host.url + "list/"), "Filters")
    tick(page, "Forest").check()
    tick(page, "Hills").check()
    expect(names(page)).to_have_text(["Wolf pack", "Élan", "Wolf", "Shade"])
    field(page, "HP to").fill("11")
    expect(names(page)).to_have_text(["Élan", "Wolf"])
    homes = page.get_by_role("group", name="Home").locator(".rp-list-ticks label")
    expect(homes).to_have_text(["Forest(1)", "Hills(1)", "Sea(0)", "Sewer(1)"])
    expect(tick(page, "Sea")).to_be_disabled()
    expect(page.get_by_text("You can type 1/8.")).to_be_visible()
    press(page, "Remove Home: Forest")
    expect(names(page)).to_have_text(["Wolf"])
    expect(tick(page, "Forest")).not_to_be_checked()


def test_a_range_knows_units_and_spans_and_counts_what_it_cannot_judge(page, host):
    press(opened(page, host.url + "inn/?hires.Level=4"), "Filters")
    expect(names(page)).to_have_text(["Bär", "Cook"])
    press(page, "Clear all")
    field(page, "Wage from").fill("100")
    expect(names(page)).to_have_text(["Bär", "Page"])
    expect(page.get_by_role("group", name="Wage").locator(".rp-list-range")).to_contain_text("cp")
    expect(page.get_by_text("1 entry is left out")).to_be_visible()
    field(page, "Filter Hires").fill("baer")
    expect(names(page)).to_have_text(["Bär"])
    expect(page.get_by_text("1 entry is left out")).to_be_hidden()


def test_on_a_phone_back_closes_the_entry_and_closing_leaves_no_step(page, host):
    page.goto(host.url + "beasts/")
    address = host.url + "list/?beasts.Home=Hills"
    opened(page, address)
    for close in (page.go_back, lambda: press(page, "Close")):
        names(page).first.click()
        expect(entry(page, "Wolf")).to_contain_text("Howls")
        page.evaluate("addEventListener('rp-back', () => window.isBack = true); isBack = false")
        close()
        page.wait_for_function("isBack")
        expect(entry(page, "Wolf")).to_have_count(0)
        expect(page).to_have_url(address)
    page.go_back()
    expect(page).to_have_url(host.url + "beasts/")


def test_the_headings_that_sort_a_narrow_list_stand_in_columns(new_page, host):
    page = opened(new_page(viewport={"width": 260, "height": 800}), host.url + "shop/")
    headings = page.locator("[data-layout=stacked] th")
    expect(headings).to_have_count(4)
    assert len({round(one.bounding_box()["width"]) for one in headings.all()}) == 1
    expect(headings.nth(1)).to_have_css("text-align", "start")


def test_a_reader_can_ask_for_every_tick(page, host):
    press(opened(page, host.url + "charms/"), "Filters")
    tick(page, "cord").check()
    tick(page, "sea").check()
    expect(names(page)).to_have_count(3)
    field(page, "Only entries with every tick").check()
    page.reload()
    expect(names(page)).to_have_text(["Knot"])


def test_columns_sort_as_numbers_with_words_and_blanks_last(new_page, host):
    page = opened(new_page(viewport=WIDE), host.url + "list/")
    for heading, way, shown in [
        ("HP", "ascending", ["Rat", "Élan", "Wolf", "Wolf pack", "Kraken", "Shade"]),
        ("Threat", "ascending", ["Rat", "Élan", "Wolf", "Wolf pack", "Kraken", "Shade"]),
        ("Threat", "descending", ["Kraken", "Wolf pack", "Wolf", "Élan", "Rat", "Shade"]),
        ("Name", "ascending", ["Élan", "Kraken", "Rat", "Shade", "Wolf", "Wolf pack"]),
    ]:
        press(page, heading)
        expect(names(page)).to_have_text(shown)
        expect(page.locator("[aria-sort]")).to_have_text([heading])
        expect(page.locator("[aria-sort]")).to_have_attribute("aria-sort", way)


def test_the_address_restores_it_for_a_link_and_for_back(new_page, host):
    page = opened(new_page(viewport=WIDE), host.url + "list/")
    field(page, "Filter Beasts").fill("wolf")
    press(page, "Filters")
    field(page, "Threat from").fill("1/4")
    tick(page, "Forest").check()
    press(page, "HP")
    names(page).last.click()
    query = "beasts.Threat=1/4..&beasts.Home=Forest&beasts-find=wolf&beasts-sort=HP"
    address = f"{host.url}list/?{query}&beasts-open=Wolf+pack"
    expect(page).to_have_url(address)
    page.get_by_role("link", name="below").click()
    expect(page).to_have_url(f"{address}#notes")
    page.get_by_role("link", name="Go to its page").click()
    expect(page).to_have_url(f"{host.url}beasts/#wolf-pack")
    expect(page.locator("rp-list")).to_have_count(0)
    page.go_back()
    for one in (page, opened(new_page(), address)):
        expect(names(one)).to_have_text(["Élan", "Wolf pack"])
        expect(field(one, "Filter Beasts")).to_have_value("wolf")
        expect(entry(one, "Wolf pack")).to_contain_text("Howls at dusk")


def test_back_returns_to_the_row_although_the_page_comes_late(page, host):
    opened(page, host.url + "shop/?wares.Price=..200")
    names(page).nth(150).click()
    expect(entry(page, "Ware 150")).to_contain_text("Guild 10")
    go_by_menu(page, "The list")
    held = []
    page.route("**/shop/?*", lambda route: held.append(route))
    page.evaluate("history.back()")
    page.wait_for_function("location.search && Math.abs(history.state.y - scrollY) < 1")
    held.pop().continue_()
    expect(entry(page, "Ware 150")).to_be_in_viewport()


def test_two_lists_on_a_page_keep_apart(page, host):
    first, second = opened(page, host.url + "two/?level=3").locator("rp-list").all()
    field(first, "Filter Beasts").fill("rat")
    field(second, "Filter Beasts").fill("sea")
    page.reload()
    expect(names(first)).to_have_text(["Rat"])
    expect(names(second)).to_have_text(["Kraken"])
    assert "level=3" in page.url


def test_an_entry_opens_beneath_its_row_or_beside_it_and_rolls_offline(new_page, host):
    page = new_page(service_workers="allow")
    page.goto(host.url + "shop/")
    page.wait_for_selector("[data-notice=kept]")
    host.reachable = False
    page.goto(host.url + "list/")
    page.wait_for_selector("rp-list:defined")
    page.get_by_role("cell", name="Sewer").click()
    rat, row = entry(page, "Rat"), page.locator("tr[aria-current]")
    expect(rolled(page, rat.get_by_role("button", name=re.compile("^Roll")))).to_contain_text("d4")
    assert rat.bounding_box()["y"] > row.bounding_box()["y"]
    page.set_viewport_size(WIDE)
    page.wait_for_selector("rp-list[data-wide]")
    assert rat.bounding_box()["x"] > row.bounding_box()["x"] + row.bounding_box()["width"]


def test_a_roll_picks_among_those_shown(page, host):
    opened(page, host.url + "list/?beasts.Home=Hills")
    for chance, name in ((0, "Wolf"), (0.49, "Wolf"), (0.5, "Shade"), (0.999, "Shade")):
        page.evaluate("(chance) => { Math.random = () => chance }", chance)
        page.get_by_role("button", name="Roll one").click()
        expect(entry(page, name)).to_contain_text(BEASTS[name][-1])


def test_it_is_worked_by_keyboard(new_page, host):
    page = opened(new_page(viewport=WIDE), host.url + "list/")
    field(page, "Filter Beasts").press_sequentially("wolf")
    page.keyboard.press("Enter")
    expect(entry(page, "Wolf")).to_be_focused()
    page.keyboard.press("Escape")
    expect(names(page).first).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(entry(page, "Wolf pack")).to_be_focused()


def test_a_long_list_offers_its_other_rows_and_values_and_prints_as_filtered(page, host):
    opened(page, host.url + "shop/")
    expect(names(page).first).to_have_text(AWKWARD)
    expect(names(page)).to_have_count(100)
    press(page, f"Show all {WARES}")
    expect(names(page)).to_have_count(WARES)
    press(page, "Filters")
    expect(page.get_by_role("checkbox")).to_have_count(8)
    press(page, "Show all 21")
    expect(tick(page, "<i>Nobody")).to_be_visible()
    field(page, "Price from").fill("10")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert names(page).count() == WARES - 10
    expect(page.get_by_text("Price: 10 or more")).to_be_visible()
    expect(field(page, "Filter Wares")).to_be_hidden()


def test_a_held_key_keeps_within_safari_s_changes_of_address(page, host):
    box = field(opened(page, host.url + "list/"), "Filter Beasts")
    changes = box.evaluate("""(box) => {
      let changes = 0;
      const replace = history.replaceState.bind(history);
      history.replaceState = (...given) => (changes++, replace(...given));
      for (let typed = 1; typed <= 150; typed++) {
        box.value = `wolf${typed}`;
        box.dispatchEvent(new Event("input", { bubbles: true }));
      }
      return changes;
    }""")
    assert 0 < changes < 100
    expect(page).to_have_url(re.compile("=wolf150$"))


def test_without_scripts_it_is_a_table_of_links(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url + "list/")
    expect(names(page)).to_have_text([*BEASTS])
    expect(page.locator("rp-list").locator("button, input")).to_have_count(0)
    expect(names(page).first).to_have_css("word-break", "normal")
    names(page).last.click()
    expect(page).to_have_url(host.url + "beasts/#rat")


def test_only_a_page_with_a_list_fetches_its_scripts(page, site):
    with Host(site, "/book/") as host:
        page.goto(host.url)
        page.wait_for_load_state("networkidle")
        assert not [name for name, _ in host.sent if "/list-" in name]
        page.goto(host.url + "list/")
        page.wait_for_selector("rp-list:defined")
        assert [name for name, _ in host.sent if "/list-" in name]


def test_the_search_has_each_entry_once(site):
    passages = json.loads((site / "search" / "search_index.json").read_text(encoding="utf-8"))[
        "docs"
    ]
    assert [one["location"] for one in passages if "Kraken" in str(one)] == ["beasts/#kraken"]


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_it_passes_axe_and_fits_its_screen(new_page, host, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    for address in ("list/?beasts.Home=Hills&beasts-sort=HP", "shop/?wares.Price=..5"):
        press(opened(page, host.url + address), "Filters")
        names(page).first.click()
        page.wait_for_selector(".rp-list-entry rp-excerpt")
        page.add_script_tag(path=AXE)
        assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("rp-list").locator(TARGETS).evaluate_all(TOO_SMALL) == []
