"""Moves and saves, made from the words of a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import moves, sites
from tests.support.panel import fill, opened
from tests.support.playing import (
    field,
    go_by_menu,
    named,
    press,
    results,
    rolled,
    use_real_dice,
    visit,
)
from tests.support.server import Host

CHANCES = "Strong hit: 23% (139/600). Weak hit: 44% (131/300). Miss: 33% (199/600)."
FORD = """# Ford

- With speed: roll +edge.
- Hurt, roll +heart or +iron, whichever is higher.

## Newt

Its gaze calls for a **STR** save, and its bite does 1d6 damage.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pages = {"index.md": "# Hero\n\n{{ character_panel() }}\n", "ford.md": FORD}
    folder = moves.write(tmp_path_factory.mktemp("moves"), pages, up_to="save STAT", find_dice=True)
    sites.run(folder, "build", "--strict")
    return folder / "site"


def phrase(page, words):
    return page.locator("article").get_by_role("button", name=words)


def form(page):
    return page.locator(".rp-move")


def make_odo(page, host):
    named(opened(page, host.url), "Odo")
    fill(page, {"Edge": 2, "Strength": 12})


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_with_no_character_the_score_is_asked_for_by_keyboard(new_page, host, scheme):
    page = visit(new_page(color_scheme=scheme, reduced_motion="reduce"), host.url + "ford/")
    phrase(page, "+edge").press("Enter")
    expect(field(page, "Edge")).to_be_focused()
    page.keyboard.press("Enter")
    expect(form(page).locator(".rp-warning")).to_have_text("Give the score for Edge.")
    page.keyboard.type("2")
    expect(form(page)).to_contain_text(CHANCES)
    page.keyboard.press("Enter")
    expect(results(page)).to_have_count(1)
    expect(results(page)).to_contain_text(CHANCES)
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    assert page.locator(TARGETS).evaluate_all(TOO_SMALL) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.keyboard.press("Escape")
    expect(form(page)).to_have_count(0)
    expect(phrase(page, "+edge")).to_be_focused()


def test_a_character_from_another_tab_rolls_once_for_a_double_tap(page, host):
    phrase(visit(page, host.url + "ford/"), "+edge").click()
    expect(field(page, "Edge")).to_have_value("")
    make_odo(page.context.new_page(), host)
    expect(field(page, "Edge")).to_have_value("2")
    phrase(page, "+edge").dblclick()
    expect(results(page).last).to_contain_text(CHANCES)
    expect(results(page).last).to_contain_text("Odo: Ford (roll +edge)")
    expect(rolled(page, phrase(page, "1d6"))).to_contain_text("1d6")
    expect(results(page).filter(has_text=CHANCES)).to_have_count(1)
    expect(form(page)).to_have_count(0)


def test_a_monster_saves_with_its_own_score_and_real_dice(page, host):
    make_odo(page, host)
    go_by_menu(page, "Ford")
    expect(rolled(page, phrase(page, "STR save"))).to_contain_text("(3/5)")
    field(page, "Strength").fill("4")
    expect(form(page)).to_contain_text("(1/5)")
    use_real_dice(page)
    press(page, "Easier by one")
    phrase(page, "STR save").click()
    expect(field(page, "Strength")).to_be_focused()
    expect(form(page)).to_contain_text("(1/4)")
    page.keyboard.press("Enter")
    field(page, "Faces").fill("5")
    result = rolled(page, page.get_by_role("button", name="Use", exact=True))
    expect(result.locator("[data-success=true]")).to_be_visible()
    expect(result).not_to_contain_text("Odo")
    press(page, "Use my character")
    expect(field(page, "Strength")).to_have_value("12")


def test_a_move_is_made_offline(new_page, host):
    page = visit(new_page(service_workers="allow"), host.url + "ford/")
    expect(page.locator(".rp-tray")).to_contain_text("kept for offline use")
    page.context.set_offline(True)
    phrase(visit(page, host.url + "ford/"), "+heart or +iron").click()
    field(page, "Heart").fill("1")
    field(page, "Iron").fill("2")
    expect(rolled(page, form(page).get_by_role("button", name="Roll"))).to_contain_text(CHANCES)


def test_a_typed_plus_tells_a_modifier_from_a_score(page, tmp_path):
    sites.write(
        tmp_path / "notes/index.md", "# Drake\n\nMake a DC 21 Dexterity (Acrobatics) check."
    )
    sites.run(tmp_path, "new", "book", "--from", "notes", "--recipe", "trial")
    sites.run(sites.without_pdfs(tmp_path / "book"), "build")
    with Host(tmp_path / "book/site", "/") as host:
        phrase(visit(page, host.url), "Acrobatics").click()
        field(page, "Dexterity score").press_sequentially("+5")
        expect(form(page)).to_contain_text("25%")  # 16 or more
        field(page, "Dexterity score").fill("27")
        expect(form(page)).to_contain_text("40%")  # +8, so 13 or more
