import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.panel import KEY, award, opened, stored
from tests.support.playing import (
    LINK,
    clipboard,
    editing,
    field,
    named,
    press,
    rolled,
    rolled_with,
    task,
    use_real_dice,
    visit,
)
from tests.support.server import Host


def test_an_evening_of_play(page, host):
    opened(page, host.url + "burglar/")
    panel, lock = page.locator("rp-character"), task(page, "trapped lock")
    named(page, "Lightfoot")
    field(page, "Dexterity").fill("9")
    expect(panel).to_contain_text("needs Dexterity 10 or more")
    field(page, "Dexterity").fill("16")
    field(page, "Level").fill("1")
    expect(field(page, "XP")).to_have_value("0")
    expect(lock).to_contain_text("10+63%")
    field(page, "Maximum").fill("4")
    field(page, "Hit points").fill("3")

    use_real_dice(page)
    field(page, "Award").fill("1,600")
    rolled_with(page, page.get_by_role("button", name="Add XP"), "6")
    expect(panel).to_contain_text("Now level 2: Hit dice 1d6−1 → 2d6−2, Save 15 → 14")
    expect(field(page, "XP")).to_have_value("1840")
    expect(field(page, "Maximum")).to_have_value("9")
    expect(page.locator("tr[aria-current] th")).to_have_text(["2", "2"])
    expect(panel).to_contain_text("XP to next level1,660")
    press(page, "Undo")
    expect(field(page, "XP")).to_have_value("0")
    expect(field(page, "Hit points")).to_have_value("3")

    before = stored(page)
    field(page, "Look at").select_option("20")
    expect(lock).to_contain_text("cannot fail")
    expect(page.locator("tr[aria-current] th")).to_have_text(["13+", "13+"])
    assert stored(page) == before
    visit(page, page.url)
    expect(field(page, "Name")).to_have_value("Lightfoot")
    expect(lock).to_contain_text("10+63%")

    press(page, "Play view")
    expect(page.get_by_text("Rogues give up")).to_be_hidden()
    expect(panel.get_by_role("button", name="Roll: ")).to_have_count(21)
    assert panel.bounding_box()["height"] < 2.5 * page.viewport_size["height"]
    press(page, "Lose a hit point")
    expect(field(page, "Hit points")).to_have_value("2")
    result = rolled_with(page, panel.get_by_role("button", name="trapped lock"), "4 3 3")
    expect(result).to_contain_text("Success with nothing to spare")


def test_typing_key_by_key_loses_nothing(page, host):
    opened(page, host.url + "burglar/")
    field(page, "XP").fill("420,000")
    expect(field(page, "Level")).to_have_value("12")
    for label, keys in (("Level", "12"), ("Dexterity", "18"), ("Wisdom", "99")):
        field(page, label).select_text()
        field(page, label).press_sequentially(keys, delay=60)
    expect(page.get_by_text("Wisdom must be a whole number from 3 to 18")).to_be_visible()
    assert [(one["xp"], one["dex"], one["wis"]) for one in stored(page)] == [(420_000, 18, 11)]


def test_links_and_files_carry_a_character_and_overwrite_none(page, new_page, host, tmp_path):
    opened(page, host.url + "burglar/")
    page.get_by_label("Background").fill("A locksmith & a 100% liar.\nTwo lines.")
    field(page, "Encumbered").check()
    named(page, sites.AWKWARD)
    (mine,) = stored(page)
    press(page, "Copy link")
    friend = visit(new_page(), clipboard(page))
    press(friend, "Keep this character")
    expect(friend.get_by_text("Kept in this browser")).to_be_visible()
    assert stored(friend) == [mine]
    editing(friend)

    opened(page, host.url + LINK)
    expect(field(page, "Level")).to_have_value("7")
    assert stored(page) == [mine]
    opened(page, host.url + LINK.replace("dex=16", "dex=61"))
    expect(page.locator("rp-character")).to_contain_text(
        "Dexterity must be a whole number from 3 to 18, not “61”"
    )

    field(page, "My character").select_option(index=1)
    press(page, "Delete")
    with friend.expect_download() as download:
        press(friend, "Export")
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(page.get_by_text("Imported 1 character")).to_be_visible()
    assert stored(page) == [mine]
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(page.get_by_text("here already")).to_be_visible()
    page.locator("[type=file]").set_input_files(sites.write(tmp_path / "other.json", "[]"))
    expect(page.get_by_text("not a file of characters")).to_be_visible()


def test_the_panel_is_a_line_until_it_is_wanted(new_page, host):
    page = visit(new_page(viewport={"width": 390, "height": 844}), host.url + "burglar/")
    expect(page.locator("rp-character")).to_contain_text("Odds for a sample level 3 Burglar")
    assert page.locator("#advancement").bounding_box()["y"] < 1_000
    expect(field(page, "Hit points")).to_be_hidden()
    press(editing(page), "Roll 3d6 in order")
    expect(field(page, "Level")).to_have_value("1")
    named(page, "Wren")
    visit(page, page.url)
    expect(page.locator("rp-character")).to_contain_text("Odds for Wren, level 1 Burglar")
    expect(field(page, "Hit points")).to_be_visible()
    expect(field(page, "Name")).to_be_hidden()


def test_copies_have_labels_of_their_own(page, host):
    opened(page, host.url + "burglar/")
    named(page, "Lightfoot")
    with page.expect_download() as download:
        press(page, "Export")
    field(page, "Strength").fill("4")
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(page.get_by_text("Your other copy")).to_be_visible()
    choices = field(page, "My character").locator("option")
    expect(choices).to_have_text(["Sample Burglar", "Lightfoot, level 3", "Lightfoot, level 3 (2)"])
    award(page, "100")
    expect(field(page, "My character")).to_contain_text("3,500 XPLightfoot, level 3, 3,615 XP")


def test_safari_is_told_once_how_to_keep_characters(new_page, host):
    iphone = (
        "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604"
    )
    page = new_page(user_agent=iphone)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true, false)")
    for name, notices in (("Wren", 1), ("Jay", 0)):
        named(visit(page, host.url + "burglar/"), name)
        page.wait_for_function("window.asked")
        expect(page.get_by_text("after a week without a visit")).to_have_count(notices)


@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        (
            "Object.defineProperty(window, 'localStorage', { get() { throw new "
            "DOMException('', 'SecurityError') } })",
            "storage is blocked",
        ),
        (
            "Storage.prototype.setItem = () => { throw new DOMException('', "
            "'QuotaExceededError') }",
            "storage is full",
        ),
        (
            f"localStorage['{KEY}1'] = '{{'; sessionStorage['rulepress:/games/rules/:log'] = '[7]'",
            "corrupt",
        ),
    ],
    ids=["blocked", "full", "corrupt"],
)
def test_bad_storage_gets_a_message_and_play_goes_on(page, host, sabotage, message):
    page.add_init_script(sabotage)
    opened(page, host.url + "burglar/")
    field(page, "Dexterity").fill("18")
    expect(page.get_by_text(message)).to_be_visible()
    expect(rolled(page, task(page, "trapped lock").get_by_role("button"))).to_contain_text(
        "18 Dexterity"
    )


def test_classes_from_spreadsheets_play(page, homebrew):
    with Host(homebrew) as host:
        opened(page, host.url + "cutpurse/")
        expect(page).to_have_title(f"{sites.AWKWARD} - Book")
        expect(task(page, "Filch").last).to_contain_text("–")
        expect(task(page, "Filch").last.get_by_role("button")).to_be_disabled()
        field(page, "Level").fill("4")
        expect(task(page, "Filch").last).to_contain_text("cannot fail")
        expect(task(page, "Filch").last.get_by_role("button")).to_be_enabled()
        expect(page.locator(".rp-summary")).to_contain_text("Shadow")
        named(page, sites.AWKWARD)
        result = rolled(page, page.get_by_role("button", name="Roll: Listen"))
        expect(result).to_contain_text(f"{sites.AWKWARD}: Listen")
        expect(result).to_contain_text("67% (2/3)")
        visit(page, host.url + "hedge-witch/")
        expect(rolled(page, page.get_by_role("button", name="Roll 2+1"))).to_contain_text(
            "on 2d6 + 1"
        )
