"""The tray on every page: typed dice, the modifier, and attacks."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, TARGETS, TOO_SMALL, VIOLATIONS
from tests.support import fight
from tests.support.playing import (
    field,
    go_by_menu,
    press,
    results,
    rolled,
    rolled_with,
    use_real_dice,
    visit,
)
from tests.support.server import Host


@pytest.fixture(scope="module")
def site(fight_site):
    return fight_site


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def roll_typed(page, dice):
    field(page, "Any dice").fill(dice)
    return rolled(page, button(page, "Roll what is typed"))


def test_a_page_with_no_dice_rolls_what_is_typed_and_only_then_starts_python(page, host):
    page.goto(host.url, wait_until="networkidle")
    expect(field(page, "Any dice")).to_be_in_viewport()
    assert page.locator(".rp-tray").bounding_box()["height"] < 80
    assert not any("/python-" in name for name, _ in host.sent)

    for bonus in (1, 2, 3, 4, 5, 6, 4):
        expect(roll_typed(page, f"1d1+{bonus}")).to_contain_text(f"Total {bonus + 1}")
    field(page, "Any dice").fill("2d")
    page.keyboard.press("Enter")
    expect(page.locator(".rp-notices")).to_contain_text("“2d”")
    expect(field(page, "Any dice")).to_have_value("2d")

    visit(page, host.url + "goblin/")
    field(page, "Any dice").click()
    expect(page.locator(".rp-recent button")).to_have_text([f"1d1+{n}" for n in (4, 6, 5, 3, 2)])
    expect(rolled(page, button(page, "Roll 1d1+5 again"))).to_contain_text("Total 6")


def test_a_site_with_its_own_look_has_the_tray_only_where_it_rolls(page, tmp_path):
    with Host(fight.built(tmp_path, theme=False)) as host:
        expect(field(visit(page, host.url + "goblin/"), "Any dice")).to_be_visible()
        page.goto(host.url, wait_until="networkidle")
        expect(field(page, "Any dice")).to_be_hidden()


def test_the_modifier_is_used_up_by_dice_in_prose_typed_dice_and_tables(page, host):
    visit(page, host.url + "goblin/")
    field(page, "Any dice").fill("d12")
    for name in ("Roll 3d8", "Roll what is typed", "Roll d4 on Mood", "Roll +4 to hit"):
        press(page, "Harder by one")
        expect(rolled(page, button(page, name))).to_contain_text("− 1 situation")
        expect(field(page, "Situational modifier")).to_have_value("0")
        expect(rolled(page, button(page, name))).not_to_contain_text("situation")


def test_rolls_that_wait_together_share_out_the_modifier_and_advantage(page, host):
    page.goto(host.url + "goblin/")
    press(page, "Easier by one")
    field(page, "Advantage").check()
    field(page, "Target number").fill("15")
    names = ("Roll 1d6+2", "Roll +4 to hit", "Roll +4 to hit")
    buttons = [button(page, name).element_handle() for name in names]
    page.evaluate("(buttons) => buttons.forEach((one) => one.click())", buttons)
    expect(field(page, "Situational modifier")).to_have_value("0")
    expect(results(page)).to_have_count(3, timeout=60_000)
    texts = results(page).all_text_contents()
    assert ["situation" in text for text in texts] == [True, False, False]
    assert ["with advantage" in text for text in texts] == [False, True, False]
    assert ["needing" in text for text in texts] == [False, True, True]


def test_typed_dice_give_back_what_they_do_not_use(page, host):
    visit(page, host.url + "goblin/")
    press(page, "Easier by one")
    field(page, "Advantage").check()
    field(page, "Any dice").fill("2d")
    page.keyboard.press("Enter")
    expect(page.locator(".rp-notices")).to_contain_text("“2d”")
    expect(roll_typed(page, "5d6cs>=5")).to_contain_text("The modifier does not apply")
    expect(roll_typed(page, "d20+5")).to_contain_text("with advantage + 1 situation")
    expect(field(page, "Advantage")).not_to_be_checked()
    expect(field(page, "Situational modifier")).to_have_value("0")


@pytest.mark.parametrize("way", ["menu", "reload", "tab"])
def test_nothing_lies_in_wait(page, host, way):
    visit(page, host.url + "goblin/")
    press(page, "Easier by one")
    field(page, "Advantage").check()
    field(page, "Target number").fill("15")
    if way == "menu":
        go_by_menu(page, "Welcome")
        expect(field(page, "Target number")).to_be_hidden()
        go_by_menu(page, "Goblin")
    elif way == "reload":
        page.reload()
    else:
        page = visit(page.context.new_page(), page.url)
    result = rolled(page, button(page, "Roll +4 to hit"))
    expect(result).to_contain_text("on d20 + 4 = ")
    expect(result).not_to_contain_text("needing")
    expect(field(page, "Target number")).to_have_value("")


def test_a_fight_with_real_dice(page, host):
    use_real_dice(visit(page, host.url + "goblin/"))
    field(page, "Target number").fill("15")
    field(page, "Advantage").check()
    attack = button(page, "Roll +4 to hit")
    result = rolled_with(page, attack, "3 20")
    expect(result).to_contain_text("Hit · Natural 20")
    expect(result).to_contain_text("Chance of a hit: 75% (3/4)")
    expect(rolled_with(page, button(page, "Roll damage: 1d6+2"), "5")).to_contain_text("Total 7")
    expect(button(page, "Roll damage: 1d4")).to_be_in_viewport(ratio=1)
    expect(rolled_with(page, attack, "10")).to_contain_text("Miss")
    expect(results(page).last).to_contain_text("50% (1/2)")
    expect(rolled_with(page, button(page, "Roll d6+d6"), "2 6")).to_contain_text("2 and 6")

    page.goto(host.url)
    press(page, "Log & options")
    damage = button(page, "Roll damage: 1d4").first
    expect(rolled_with(page, damage, "3")).to_contain_text("3 on 1d4")


def test_a_double_tap_deals_damage_once_and_the_keyboard_keeps_its_place(page, host):
    visit(page, host.url + "goblin/")
    rolled(page, button(page, "Roll +4 to hit"))
    button(page, "Roll damage: 1d6+2").dblclick()
    poison = button(page, "Roll damage: 1d4")
    poison.press("Enter")
    expect(results(page).last).to_contain_text("on 1d4")
    expect(results(page)).to_have_count(3)
    expect(results(page).last).to_be_in_viewport(ratio=0.95)
    expect(poison).to_be_focused()

    rolled(page, button(page, "Roll 3d8"))
    page.get_by_role("log").press("Tab")
    expect(button(page, "Hide the result")).to_be_focused()


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1280)])
def test_the_tray_at_its_fullest_passes_axe(new_page, host, scheme, width):
    size = {"width": width, "height": 800}
    page = new_page(color_scheme=scheme, viewport=size, reduced_motion="reduce")
    roll_typed(visit(page, host.url + "goblin/"), "+".join(["1d6"] * 30))
    rolled(page, button(page, "Roll +4 to hit"))
    press(page, "Easier by one")
    field(page, "Any dice").click()
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    assert page.locator(".rp-tray").locator(TARGETS).evaluate_all(TOO_SMALL) == []
    assert page.locator(".rp-tray").evaluate("(tray) => tray.scrollWidth <= tray.clientWidth")


def test_an_attack_leaves_most_of_a_phone_to_the_page(new_page, host):
    page = visit(new_page(viewport={"width": 390, "height": 780}), host.url + "goblin/")
    field(page, "Target number").fill("15")
    title = rolled(page, button(page, "Roll +4 to hit")).locator(".rp-title")
    title.evaluate("(title) => title.append('of a very long name '.repeat(9))")
    assert title.bounding_box()["height"] < 25
    assert page.locator(".rp-tray").bounding_box()["height"] < 280
    press(page, "Log & options")
    assert title.bounding_box()["height"] > 50
