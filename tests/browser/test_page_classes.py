"""A class that a page's level table makes, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_everyone import AXE, VIOLATIONS
from tests.rulepress_macros.pages.test_classes import BANDS, DELVER, built
from tests.support import sites
from tests.support.panel import fill, opened
from tests.support.playing import press, rolled, visit


@pytest.fixture
def site(tmp_path):
    book = sites.starter(tmp_path / "book")
    built(book, delver=DELVER, bands=f"# Listening\n\n{BANDS}")
    return book / "site"


def test_the_readers_row_is_marked_on_each_page_and_the_cells_roll(page, host):
    opened(page, host.url + "delver/")
    fill(page, {"Name": "Odo", "Level": 2})
    marked = page.locator("article tr[aria-current]")
    expect(marked).to_contain_text("2nd")
    entry = rolled(page, page.get_by_role("button", name="Roll Poison 13"))
    expect(entry).to_contain_text("40%")
    page.add_script_tag(path=AXE)
    assert page.evaluate(VIOLATIONS) == []
    press(page, "Play view")
    expect(page.locator(".rp-play")).to_contain_text("Listen")
    visit(page, host.url + "bands/")
    expect(page.get_by_text("Odds for Odo")).to_be_visible()
    expect(marked).to_contain_text("2+")
