"""The odds lab: its address, its charts and its printing."""

import pytest
from playwright.sync_api import expect

from tests.released.copies import burglar_site
from tests.support.playing import field, press, rolled, visit
from tests.support.reading import article, pdf_pages, rows, words
from tests.support.server import Host

PAGE = """# Labs

{{ odds_lab("3d6") }}

{{ odds_lab("d4") }}

!!! note
    {{ distribution_chart("2-in-6", "5-in-6", "d1000") }}

{{ distribution_table("2-in-6", "5-in-6") }}
"""


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    return burglar_site(tmp_path_factory.mktemp("labs"), PAGE)


@pytest.fixture
def address(labs):
    with Host(labs) as host:
        yield host.url + "burglar/"


def test_the_macros_show_chances_and_own_up_to_grouping(labs):
    built = article(labs, "burglar")
    assert [words(one) for one in built.select(".admonition > figure figcaption")] == [
        "Chance of success",
        "d1000: chance of each group of 2 totals",
    ]
    assert rows(built.table) == [["2-in-6", "33.33%", "66.67%"], ["5-in-6", "83.33%", "16.67%"]]


def test_the_address_follows_edits(page, new_page, address):
    visit(page, f"{address}?dice=2d6&dice=d20&from=chat")
    first, second = page.locator("rp-lab").all()
    field(first, "Dice").fill("4dF")
    field(first, "Second").fill("")
    field(first, "Third").fill("d8+1")
    field(first, "Show").select_option("at_most")
    assert "from=chat" in page.url
    page.reload()
    for lab in (first, visit(new_page(), page.url).locator("rp-lab").first):
        expect(lab.get_by_role("columnheader")).to_have_text(["At most", "4dF", "d8+1"])
        expect(field(lab, "Third")).to_have_value("d8+1")

    field(second, "Dice").fill("d12")
    fresh = field(visit(new_page(), page.url), "Dice")
    assert [one.input_value() for one in fresh.all()] == ["3d6", "d12"]


@pytest.mark.parametrize("more", ["", "&view=exactly"])
def test_a_plus_in_an_address_is_a_plus_or_a_space_as_the_dice_need(page, address, more):
    visit(page, f"{address}?dice=2d6+3&dice=d8+%2B+1&dice=2%23d100+gp{more}")
    lab = page.locator("rp-lab").first
    expect(lab.locator("output").first).to_contain_text("plus 3. Mean 10")
    typed = [one.input_value() for one in lab.locator("[name=dice]").all()]
    assert typed == ["2d6+3", "d8 + 1", "2#d100 gp", ""]


def test_a_link_opens_at_its_results(page, address):
    visit(page, f"{address}?dice=3d6&dice=d20&dice=2d10&dice=4d6kh3&view=at_least")
    expect(page.locator("rp-lab .rp-chart").first).to_be_in_viewport(ratio=1)


def test_comparisons_are_chances_and_print(page, address, tmp_path):
    visit(page, f"{address}?dice=2-in-6&dice=5-in-6&dice=2%23d100+gp")
    lab = page.locator("rp-lab").first
    expect(lab.locator(".rp-lab-bar")).to_have_text(["2-in-633%", "5-in-683%"])
    short, long = (bar.bounding_box()["width"] for bar in lab.locator("rect").all())
    assert long / short == pytest.approx(5 / 2, abs=0.05)
    result = rolled(page, lab.get_by_role("button", name="Roll the third"))
    expect(result).to_contain_text("Totals")

    def printed():
        page.pdf(path=tmp_path / "lab.pdf")
        return "".join(pdf_pages(tmp_path / "lab.pdf"))

    whole_page = printed()
    page.evaluate("void (window.print = () => {})")  # the PDF stands in for the printer
    lab.get_by_role("button", name="Print").click()
    alone = printed()
    for text in (whole_page, alone):
        for part in ("thetotalis5orless", "5-in-683.33%16.67%", "991.00%1001.00%"):
            assert part in text
        assert "Copylink" not in text
    assert ("Labs" in whole_page, "Labs" in alone) == (True, False)
    press(page, "Close")
    expect(lab.get_by_role("img", name="exactly each total")).to_be_visible()
