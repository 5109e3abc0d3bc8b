"""The log, the options and the prompt for real dice, through an evening's play."""

import json

from playwright.sync_api import expect

from tests.support import sites
from tests.support.playing import (
    LINK,
    clipboard,
    field,
    press,
    results,
    rolled,
    task,
    use_real_dice,
    visit,
)
from tests.support.server import Host

PREFIX = "rulepress:/games/rules/:"


def roll_plain(page, dice):
    field(page, "Dice").fill(dice)
    field(page, "Dice").press("Enter")
    expect(results(page).last).to_contain_text(dice)


def leave_in_tab(page, host, **values):
    """As the first release kept things: in the tab, with no version."""
    page.goto(host.url + "authors/limits/")
    for name, value in values.items():
        page.evaluate(
            "(pair) => sessionStorage.setItem(...pair)", [PREFIX + name, json.dumps(value)]
        )


def test_the_log_and_options_are_shared_by_tabs_and_outlive_them(page, host):
    other = visit(page.context.new_page(), host.url)
    visit(page, host.url)
    roll_plain(page, "1d1+1")
    roll_plain(other, "1d1+2")
    use_real_dice(page)
    expect(field(other, "Type in real rolls")).to_be_checked()
    expect(results(page)).to_contain_text(["Total 2", "Total 3"])

    later = page.context.new_page()
    page.close()
    other.close()
    visit(later, host.url)
    press(later, "Log & options")
    expect(results(later)).to_contain_text(["Total 2", "Total 3"])
    expect(field(later, "Type in real rolls")).to_be_checked()

    later.get_by_role("button", name="Clear log").click()
    expect(results(later)).to_have_count(0)
    press(later, "Clear log")
    press(later, "Bring it back")
    expect(results(later)).to_contain_text(["Total 2", "Total 3"])
    press(later, "Clear log")
    expect(results(later)).to_have_count(0)
    visit(later, host.url)
    expect(results(later)).to_have_count(0)


def test_a_full_log_says_that_it_drops_the_oldest(page, host):
    entries = [{"title": f"Entry {count}", "text": f"Line {count}"} for count in range(2000)]
    leave_in_tab(page, host, log=entries, options={"modifier": 2})
    visit(page, host.url)
    expect(field(page, "Situational modifier")).to_have_value("2")
    expect(results(page)).to_have_count(50)
    visit(page, host.url)
    expect(field(page, "Situational modifier")).to_have_value("0")
    expect(page.get_by_text("drops the oldest")).to_have_count(0)
    roll_plain(page, "1d1")
    expect(page.get_by_text("The log is full at 2,000 entries")).to_be_visible()

    press(page, "Log & options")
    items = page.locator("[role=log] li")  # finding 2,000 by role is slow
    expect(items).to_have_count(2000)
    expect(items.last).to_be_in_viewport()
    press(page, "Copy log")
    lines = clipboard(page).splitlines()
    assert lines[:-1] == [entry["text"] for entry in entries[1:]]
    press(page, "Log & options")
    expect(items).to_have_count(50)


def test_an_entry_draws_the_parts_that_it_has(page, host):
    deepest = {"title": "Mood", "verdict": "<b>Wary</b>", "text": ""}
    entry = {
        "title": "Sneak",
        "dice": [{"sides": "F", "face": -1}, {"sides": 6, "face": 0}],
        "chance": "87%",
        "chance_of": "Chance of going unseen",
        "note": "It is dark.",
        "steps": [{"title": "Guard", "steps": [deepest], "text": ""}],
        "text": "",
    }
    leave_in_tab(page, host, log=[{"title": "Took 3 damage", "text": ""}, entry])
    page.reload()
    expect(results(page)).to_have_text(
        [
            "Took 3 damage",
            "Sneak −10Chance of going unseen: 87%. It is dark. Guard Mood <b>Wary</b>",
        ]
    )


def test_the_log_goes_on_where_it_cannot_be_stored(page, host):
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }")
    visit(page, host.url)
    roll_plain(page, "1d1+1")
    expect(page.get_by_text("will not store the log")).to_be_visible()
    roll_plain(page, "1d1+2")
    press(page, "Log & options")
    press(page, "Copy log")
    assert len(clipboard(page).splitlines()) == 2


def test_a_tap_takes_over_the_prompt_and_is_rolled_as_things_then_stand(page, host):
    visit(page, host.url + LINK)
    use_real_dice(page)
    prompt = page.locator(".rp-tray form")
    task(page, "Climb with a rope").get_by_role("button").click()
    expect(prompt).to_contain_text("Climb with a rope")
    task(page, "Listen through a door").get_by_role("button").click()
    expect(prompt).to_contain_text("Listen through a door")
    expect(page.get_by_text("Left unrolled")).to_contain_text("Climb with a rope")

    field(page, "Faces").fill("1 2 9")
    press(page, "Use")
    expect(prompt).to_contain_text("A d6 cannot show 9")
    field(page, "Situational modifier").fill("-4")
    field(page, "Faces").fill("1 2 3")
    result = rolled(page, page.get_by_role("button", name="Use", exact=True))
    expect(result).to_contain_text("Listen through a door")
    expect(result).to_contain_text("− 4 situation = 16")  # 6 + 12 + 4 − 2 − 4
    expect(prompt).to_be_hidden()


def test_the_tray_asks_what_a_roll_needs_and_advantage_lasts_one_check(page, starter):
    sites.without_pdfs(starter)
    sites.edit(
        starter / "rules/rulebook.toml",
        'dice = "2d10"\ntarget = 22',
        'dice = "d20"\ntarget = 22\nask = "Difficulty"\nadvantage = true',
    )
    sites.write(
        starter / "rules/classes/page.toml", 'format = 1\nname = "Page"\nhighest_level = 1\n'
    )
    sites.write(starter / "docs/page.md", '{{ character_panel("page") }}')
    sites.write(starter / "rules/claims.toml", "format = 1\nclaims = []\n")
    sites.run(starter, "build")
    with Host(starter / "site") as host:
        visit(page, host.url + "scout/")
        row = task(page, "mud or snow")  # 10 Wisdom + 1 bonus + 2 task
        chance = row.locator("[data-live=chance]")
        expect(chance).to_have_text("60%")
        field(page, "Difficulty").fill("24")
        expect(chance).to_have_text("50%")
        field(page, "Advantage").check()
        expect(chance).to_have_text("75%")
        expect(page.locator(".rp-included")).to_contain_text("advantage and Difficulty 24")

        rolled(page, page.get_by_role("button", name="Roll 1d6", exact=True))
        expect(field(page, "Advantage")).to_be_checked()
        expect(rolled(page, row.get_by_role("button")).locator(".rp-face")).to_have_count(2)
        expect(field(page, "Advantage")).not_to_be_checked()
        visit(page, host.url + "scout/")
        expect(chance).to_have_text("50%")
        visit(page, host.url + "page/")
        expect(field(page, "Difficulty")).to_be_hidden()
