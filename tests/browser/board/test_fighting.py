"""A fight on the board's page, as a GM runs it."""

import re

import pytest
from playwright.sync_api import expect

from rulepress.boards.fighters import LONGEST_CONDITIONS
from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import boards, panel
from tests.support.playing import field, named, press, rolled, rolled_with, use_real_dice, visit

NEWT = {"kind": "Bog newt", "address": "bestiary/#bog-newt", "hit_points": 4, "maximum": 4}


@pytest.fixture(scope="module")
def site(board_site):
    return board_site


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def points(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}: .* hit points$"))


def strike(page, name, amount, way="Damage"):
    points(page, name).click()
    page.keyboard.type(amount)
    press(page, way)


def logged(page, words):
    return page.locator("[role=log] li").filter(has_text=words)


def test_a_fight_of_creatures_is_shown_without_waking_python(page, host):
    visit(page, f"{host.url}marsh/")
    boards.seed(page, boards.record("bestiary/#bog-newt", fighter=[{"name": "Newt", **NEWT}]))
    page.evaluate("asked = []; void (Worker.prototype.postMessage = (one) => asked.push(one))")
    page.locator("a.rp-to-board").click()
    expect(page.locator(".rp-attacks")).to_contain_text("1d4")
    expect(page.locator("rp-pins")).to_contain_text("duckweed")
    press(page, "Initiative")
    expect(field(page, "Dice for the order")).to_have_value("d10")
    assert [one for one in page.evaluate("asked") if "action" in one] == []


def test_a_fight_by_hand_with_real_dice(page, host):
    visit(page, f"{host.url}board/")
    use_real_dice(page)
    press(page, "Add to the fight")
    page.keyboard.type("<b>Rat")
    field(page, "How many").fill("3")
    field(page, "Hit points each").fill("d6+1")
    rolled_with(page, button(page, "Add"), "2 6 4")
    expect(points(page, ".*")).to_have_text(["3/3", "7/7", "5/5"])
    names, turn = page.locator(".rp-name"), page.locator("rp-fight [aria-current] .rp-name")

    press(page, "Initiative")
    expect(field(page, "Dice for the order")).to_have_value("d10")
    rolled_with(page, button(page, "Roll for everyone"), "5 2 9")
    expect(names).to_have_text(["<b>Rat 3", "<b>Rat 1", "<b>Rat 2"])
    strike(page, "<b>Rat 1", "8")
    expect(page.locator(".rp-fallen")).to_contain_text("Fallen")
    button(page, "<b>Rat 2 −1").dblclick()
    expect(logged(page, "Rat 2 takes")).to_have_text(re.compile("takes 2 damage: 7 → 5"))
    expect(turn).to_have_text("<b>Rat 3")
    button(page, "Next turn").dblclick()
    expect(turn).to_have_text("<b>Rat 2")

    points(page, "<b>Rat 2").click()
    expect(field(page, "Note")).to_have_attribute("maxlength", str(LONGEST_CONDITIONS))
    field(page, "Note").fill("prone")
    press(page, "Move up")
    expect(names).to_have_text(["<b>Rat 3", "<b>Rat 2", "<b>Rat 1"])
    expect(button(page, "Move up")).to_be_focused()
    button(page, "Remove").dblclick()
    expect(page.locator(".rp-rounds")).to_contain_text("Round 2<b>Rat 3")
    expect(names).to_have_count(2)
    press(page, "Undo")
    expect(page.locator("rp-fight [aria-current]")).to_contain_text("<b>Rat 2prone")
    press(page, "Clear the fallen")
    expect(names).to_have_count(2)
    press(page, "End the fight")
    expect(page.locator("rp-fight")).to_be_hidden()


def test_a_characters_hit_points_stay_in_its_own_record(page, host):
    visit(page, f"{host.url}scout/")
    named(page, "Ada")
    boards.open_board(page, host.url)
    press(page, "Add to the fight")
    press(page, "Add Ada, level 1")
    press(page, "Roll hit points for Ada")
    expect(points(page, "Ada")).to_have_text(re.compile(r"^(\d+)/\1$"))
    expect(button(page, "Roll hit points for Ada")).to_be_hidden()
    press(page, "Undo")
    expect(points(page, "Ada")).to_have_text("Hit points")
    points(page, "Ada").click()
    field(page, "Maximum").fill("9")
    page.keyboard.press("Enter")
    expect(points(page, "Ada")).to_have_text("9/9")
    page.keyboard.press("Escape")
    strike(page, "Ada", "4")
    expect(points(page, "Ada")).to_have_text("5/9")
    expect(logged(page, "9 → 5")).to_have_count(1)
    assert [one["hp"] for one in panel.stored(page)] == [5]
    strike(page, "Ada", "30", "Heal")
    expect(points(page, "Ada")).to_have_text("9/9")
    press(page, "Undo")
    expect(points(page, "Ada")).to_have_text("5/9")

    sheet = visit(page.context.new_page(), f"{host.url}scout/")
    sheet.locator("rp-character [data-action=remove]").dispatch_event("click")
    expect(page.locator("rp-fight li")).to_contain_text("This character has been deleted.")


def test_twenty_fit_a_phone_and_each_attacks_under_its_own_name(page, host):
    newts = [{"name": f"Bog newt {place}", **NEWT} for place in range(1, 21)]
    newts[1] |= {"hit_points": 0, "address": "bestiary/#gone"}
    boards.open_board(page, host.url, boards.record(fighter=newts))
    rows = page.locator("rp-fight li")
    expect(rows).to_have_count(20)
    expect(rows.locator(".rp-leading:visible")).to_have_text(["Level 1 · Armour 11"] * 2)
    expect(rows.locator(".rp-die:visible")).to_have_count(0)
    assert page.locator("rp-fight ol").bounding_box()["height"] < 20 * 48
    points(page, "Bog newt 2").click()
    expect(rows.nth(1)).to_contain_text("Its entry is no longer in the book.")
    points(page, "Bog newt 3").click()
    attacks = rows.nth(2).get_by_role("button", name=re.compile("^Roll"))
    expect(attacks).to_have_text(["d20+2", "1d4"])
    expect(rolled(page, attacks.first)).to_contain_text(re.compile("Bog newt 3: .*Bite"))
    press(page, "Next turn")
    expect(rows.first).to_have_attribute("aria-current", "step")
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    assert page.locator("rp-fight").locator(TARGETS).evaluate_all(TOO_SMALL) == []
    rows.first.get_by_role("link").hover()
    expect(page.get_by_text("takes any ankle for a fish")).to_be_visible()


def test_a_kind_that_is_not_pinned_prints_its_figures_and_attacks_once(page, host):
    newts = [{"name": f"Bog newt {place}", **NEWT} for place in (1, 2)]
    boards.open_board(page, host.url, boards.record(fighter=newts))
    expect(page.locator(".rp-leading").first).to_contain_text("Armour 11")
    press(page, "Print the board")
    line = page.get_by_role("dialog").locator("p").filter(has_text="Armour")
    expect(line).to_have_text(
        re.compile(r"^Bog newt · Level 1 · Armour 11 · .*Bite.*d20\+2.* 1d4$")
    )
