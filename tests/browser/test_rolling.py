import json
import re
from collections import Counter

from playwright.sync_api import expect

from rulepress import requests as rules_module
from tests.support.playing import (
    LINK,
    clipboard,
    field,
    go_by_menu,
    press,
    results,
    rolled,
    rolled_with,
    task,
    use_real_dice,
    visit,
)

# Starts the site's own worker a second time, and talks to it as the page does.
ASK = """(requests) => new Promise((resolve, reject) => {
  const answers = [];
  const worker = rulepressWorker.take(({ data }) => {
    if (data.failed) reject(new Error(data.failed));
    if (data.ready) for (const request of requests) worker.postMessage(JSON.stringify(request));
    if (data.answer && answers.push(JSON.parse(data.answer)) === requests.length) resolve(answers);
  }, reject);
})"""


def test_the_first_screen_rolls_and_python_lives_from_page_to_page(page, host):
    visit(page, host.url)
    button = page.get_by_role("button", name="Roll it")
    expect(button).to_be_in_viewport(ratio=1)
    result = rolled(page, button)
    expect(result).to_be_in_viewport(ratio=0.95)
    expect(result).to_contain_text("Chance: 50% (1/2)")
    pips = result.locator("circle").count()
    expect(result).to_contain_text(
        f"{pips} on 3d6 + 13 Dexterity + 2 class bonus − 6 task = {pips + 9}"
    )
    expect(result).to_contain_text("Success" if pips >= 11 else "Failure")

    go_by_menu(page, "The Burglar")
    expect(rolled(page, page.get_by_role("button", name="Roll Save 15"))).to_contain_text("30%")
    expect(rolled(page, page.get_by_role("button", name="Roll +2 hp"))).to_contain_text(
        "on 9d6 − 7"
    )
    page.go_back()
    rolled(page, button)
    assert sum(name.endswith("/python.bin") for name, _ in host.sent) == 1
    page.reload()
    expect(results(page)).to_have_count(4)
    press(page, "Log & options")
    press(page, "Copy log")
    assert len(clipboard(page).splitlines()) == 4


def test_the_page_and_cpython_agree(page, host, book):
    burglar = {
        "class": "burglar",
        "character": {"class": "burglar", "level": 20, "dex": 11, "name": "Zoë"},
    }
    requests = [
        {"action": "view", **burglar, "options": {"modifier": -9, "alternative_dice": True}},
        {"action": "sheet", **burglar},
        {
            "action": "roll_check",
            **burglar,
            "check": "stealth.open",
            "typed": "1 5 6",
            "options": {"criticals": True},
        },
        {
            "action": "roll_form",
            "mechanic": "saving_roll",
            "values": {"level": 9},
            "typed": "2 2 3 4",
        },
        {
            "action": "roll_form",
            "mechanic": "pool",
            "values": {"difficulty": 0, "skilled": True},
            "typed": "5 2",
        },
        *({"action": "form_odds", "mechanic": key, "values": {}} for key in book.mechanics),
        {
            "action": "lab",
            "expressions": ["4d6kh3", "2d6!", "30d6", "2d"],
            "view": "at_least",
            "fractions": True,
        },
        {
            "action": "change",
            **burglar,
            "operation": {"id": "1", "kind": "write", "key": "dexx", "value": "3"},
        },
        {"action": "import_file", "text": "{", "here": []},
        {"action": "export_file", "characters": [burglar["character"]]},
        {"action": "read_dice", "values": {"dice": "1000d1000"}},
    ]
    expected = json.loads(json.dumps([rules_module.answer(book, one) for one in requests]))
    assert visit(page, host.url).evaluate(ASK, requests) == expected


def test_python_outlives_a_request_that_crashes_it(page, host):
    requests = [{"action": "unknown"}, {"action": "roll_dice", "dice": "2d6", "typed": "3 4"}]
    crashed, next_roll = visit(page, host.url).evaluate(ASK, requests)
    assert "Reload the page" in crashed["error"]
    assert [die["face"] for die in next_roll["entry"]["dice"]] == [3, 4]


def test_the_dice_are_fair_and_differ_between_loads(page, host):
    def faces():
        answers = visit(page, host.url).evaluate(
            ASK, [{"action": "roll_dice", "dice": "100d6"}] * 60
        )
        return [die["face"] for answer in answers for die in answer["entry"]["dice"]]

    first, second = faces(), faces()
    assert first[:30] != second[:30]
    counts = Counter(first + second)
    # Chi-squared with five degrees of freedom passes 45 about once in seventy million runs.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 45


def test_options_count_in_the_chances_and_the_roll(page, host):
    visit(page, host.url + LINK)
    row = task(page, "Listen through a door")  # 12 + 4 − 2
    expect(row).to_contain_text("6+95%")
    field(page, "Situational modifier").fill("-4")
    expect(row).to_contain_text("10+63%")
    press(page, "Log & options")
    field(page, "Use d20").check()
    field(page, "Criticals").check()
    press(page, "Log & options")
    expect(row).to_contain_text("10+55%")
    use_real_dice(page)
    result = rolled_with(page, row.get_by_role("button"), "20")
    expect(result).to_contain_text("Critical success by 10")
    expect(result).to_contain_text("− 4 situation = 30")
    expect(field(page, "Situational modifier")).to_be_in_viewport()
    expect(rolled_with(page, row.get_by_role("button"), "9")).to_contain_text("− 4 situation")
    press(page, "Clear the modifier")
    expect(row).to_contain_text("6+75%")

    field(page, "Watcher’s Wisdom").fill("12")
    result = rolled_with(page, page.get_by_role("button", name="Roll against"), "10 13")
    expect(result).to_contain_text("Unseen")
    expect(result).to_contain_text("13 on d20 + 12 Wisdom + 0 bonus − 6 task = 19")


def test_the_pool_and_the_other_mechanics(page, host):
    visit(page, host.url + "d6-pool/")
    use_real_dice(page)
    field(page, "Skilled").check()
    roll = page.get_by_role("button", name="Roll: d6 pool")
    expect(page.locator("output").first).to_contain_text("56% (5/9)")
    expect(rolled_with(page, roll, "5 2").locator("[data-mark=success]")).to_have_count(1)
    field(page, "Difficulty").select_option(label="Not announced")
    expect(page.locator("output").first).to_contain_text("75% at 4, 56% at 5 and 31% at 6")
    expect(rolled_with(page, roll, "1 1")).to_contain_text("Botch")
    page.get_by_role("textbox", name="Background").fill("word " * 52)
    expect(page.get_by_text("2 words too many")).to_be_visible()

    go_by_menu(page, "Other mechanics")
    page.get_by_role("button", name="Roll: Saving roll").click()
    field(page, "Faces").fill("3 3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Roll 2d6 more")).to_be_visible()
    page.keyboard.type("1 4\n")
    expect(results(page).last).to_contain_text("11 on 2d6 with doubles + 10 score = 21")
    expect(
        rolled_with(page, page.get_by_role("button", name="Roll a new talent"), "4")
    ).to_contain_text("Talent level 14")


def test_the_lab(page, host):
    visit(page, host.url + "odds/")
    lab = page.locator("rp-lab")
    field(page, "Dice").fill("2d6")
    field(page, "Dice").press("Enter")
    expect(results(page).last).to_contain_text(re.compile(r"2d6.*Total \d+"))
    field(page, "Third").fill("<b>3d6</b>")
    expect(lab).to_contain_text("“<b>3d6</b>”, at character 1")
    field(page, "Third").fill("1000d1000")
    expect(lab).to_contain_text("too much work")
    field(page, "Third").fill("")
    field(page, "Show").select_option("at_least")
    field(page, "Fractions").check()
    press(page, "Copy link")
    visit(page, clipboard(page))
    expect(lab).to_contain_text("Mean 7, standard deviation 2.42")
    expect(lab.get_by_role("row").nth(10)).to_have_text("1016.67% 1/655.00% 11/20")
    expect(lab.locator("polyline")).to_have_count(2)
