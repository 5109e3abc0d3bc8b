import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import sites
from tests.support.playing import field, press, results, rolled, rolled_with, use_real_dice, visit
from tests.support.random_tables import book

NAMES = "\n".join(f"| {row} | Name {row} | {row + 50} | Name {row + 50} |" for row in range(1, 51))
PAGES = {
    "index.md": f"""# Bog newt

4 HP, claws (d8+d8), bite (d4/d6).

## Catch

Roll 2d4 at dawn.

| Roll | Pool | River |
|--|--|--|
| 2-4 | 1d4 eels | A pike |
| 5-7 | Weed | A boat with [flotsam](shore.md#flotsam-d2) |
| 8 | \\<img src=x> | A boot |

## Names (d100)

| | | | |
|--|--|--|--|
{NAMES}
""",
    "shore.md": "# Shore\n\n## Flotsam (d2)\n\n1. A cork\n2. A bell\n",
    "toll.md": "# Toll\n\nRoll d4 + oars.\n\n| d4 | Toll |\n|--|--|\n| 2-3 | Egg |\n| 4-8 | Hen |\n"
    "\n1. Then roll d2:\n\n    1. Smiles\n    2. Frowns\n",
    "all.md": '# All\n\n{{ random_table("Catch") }}\n\n{{ random_tables() }}\n',
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = book(tmp_path_factory.mktemp("fens"), PAGES, '[dice_forms]\n"dX+dX" = "2dXkh1"\n')
    sites.run(folder, "build", "--strict")
    return folder / "site"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def marked(page):
    return page.locator(".rp-random [aria-current]")


def test_tables_and_dice_roll_where_they_stand(page, host):
    use_real_dice(visit(page, host.url))
    expect(rolled_with(page, button(page, "Roll d8+d8"), "3 7")).to_contain_text("Bog newt: claws")
    expect(results(page).last).to_contain_text("Total 7")
    expect(rolled_with(page, button(page, "Roll d4"), "2")).to_contain_text("2 on d4")

    catch = button(page, "Roll 2d4 on Catch")
    result = rolled_with(page, catch, "3 3 2")
    expect(result).to_contain_text("56% (9/16)")
    expect(result).to_contain_text("A bell")
    expect(marked(page)).to_have_text(["5-7", "Weed", "A boat with flotsam"])

    field(page, "Columns of Catch").select_option("Pool")
    expect(rolled_with(page, button(page, "Roll 2d4"), "4 4")).to_contain_text("<img src=x>")
    expect(marked(page)).to_have_text(["8", "<img src=x>"])

    press(page, "Options for Catch")
    field(page, "Show chances").check()
    chances = page.locator(".rp-chance")
    expect(chances).to_have_text(["38% (3/8)", "56% (9/16)", "6% (1/16)"])
    field(page, "Modifier").fill("-3")
    expect(chances).to_have_text(["94% (15/16)", "6% (1/16)", "0%"])
    field(page, "How many").fill("2")
    expect(rolled_with(page, catch, "1 1 3 4 4")).to_contain_text("3 (1d4) eels")
    expect(marked(page)).to_have_count(4)


def test_a_long_table_keeps_roll_under_the_finger(page, host):
    visit(page, host.url)
    roll = button(page, "Roll d100 on Names")
    roll.scroll_into_view_if_needed()
    place = roll.bounding_box()
    roll.dblclick()
    expect(results(page)).to_have_count(2)
    expect(marked(page)).to_have_count(2)
    assert roll.bounding_box() == place
    use_real_dice(page)
    rolled_with(page, roll, "00")
    press(page, "Show the row that came up")
    expect(marked(page).last).to_have_text("Name 100")
    expect(marked(page).last).to_be_in_viewport()
    expect(roll).to_be_in_viewport()


def test_the_index_filters_and_rolls_even_after_a_failed_download(page, host):
    page.route("**/tables-*.json", lambda route: route.abort())
    visit(page, host.url + "all/")
    field(page, "Filter tables").fill("SHORE flot")
    expect(page.locator("rp-table-index").get_by_role("listitem")).to_have_count(1)
    press(page, "Roll d2 on Flotsam")
    expect(page.get_by_text("This table could not be loaded")).to_be_visible()
    page.unroute("**/tables-*.json")
    expect(rolled(page, button(page, "Roll d2 on Flotsam"))).to_contain_text("50% (1/2)")
    rolled(page, button(page, "Roll 2d4 on Catch"))
    expect(marked(page)).to_have_count(3)


@pytest.mark.parametrize(("path", "scheme"), [("", "light"), ("all/", "dark")])
def test_they_pass_axe_and_print_as_plain_tables(new_page, host, path, scheme):
    page = visit(new_page(color_scheme=scheme, reduced_motion="reduce"), host.url + path)
    press(page, "Options for Catch")
    field(page, "Show chances").check()
    rolled(page, button(page, "Roll 2d4 on Catch").first)
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    assert page.locator(TARGETS).evaluate_all(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.emulate_media(media="print")
    expect(page.locator("article :is(.rp-button, input, select):visible")).to_have_count(0)
    expect(page.get_by_role("cell", name="A pike")).to_be_visible()


def test_without_javascript_only_the_book_is_left(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url)
    text = page.locator("article").inner_text()
    assert "4 HP, claws (d8+d8), bite (d4/d6)." in text
    assert "Name 100" in text
    assert "Options" not in text


def test_a_table_asks_for_what_is_added_and_a_nested_list_keeps_its_numbers(page, host):
    visit(page, f"{host.url}toll/")
    expect(page.locator(".rp-random > ol")).to_have_css("list-style-type", "decimal")
    page.locator("rp-table .rp-roll").first.click()
    modifier = page.locator("rp-table [name=modifier]")
    expect(modifier).to_be_focused()
    modifier.fill("3")
    modifier.press("Enter")
    expect(marked(page)).to_have_text(["4-8", "Hen"])
