"""The 404 page is a whole page of the site, at any depth and under any path."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import go_by_menu, press, rolled, task
from tests.support.server import Host


@pytest.mark.parametrize(("prefix", "path"), [("/", "thief"), ("/games/rules/", "old/thief/?a=1")])
def test_the_menu_leads_to_a_page_that_rolls(page, site, prefix, path):
    with Host(site, prefix) as host:
        assert page.goto(host.url + path).status == 404
        expect(page.get_by_role("article").locator("h1")).to_have_text("Page not found")
        expect(page.locator("h1")).to_have_css("font-family", re.compile("Libertinus"))
        assert page.url == host.url + path
        go_by_menu(page, "The Burglar")
        assert page.url == host.url + "burglar/"
        rolled(page, task(page, "trapped lock").get_by_role("button"))


def test_search_finds_a_rule(page, host):
    page.goto(host.url + "a/b/c.html")
    press(page, "Search")
    page.get_by_role("textbox", name="Search").press_sequentially("stealth")
    page.locator(".md-search-result a[href*='/burglar/']").first.click()
    rolled(page, task(page, "trapped lock").get_by_role("button"))


def test_with_no_scripts_it_still_says_what_happened(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url + "thief/")
    expect(page.locator("h1")).to_have_text("Page not found")
