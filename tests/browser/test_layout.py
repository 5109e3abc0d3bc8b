"""The pages as they are set, on a phone and on a laptop."""

from playwright.sync_api import expect

from tests.support.playing import LINK, press, rolled, visit

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 800}
# The cells of a table's last row that its pinned first cell half hides.
HALF_HIDDEN = """(frame) => {
  const [label, ...cells] = [...frame.querySelectorAll("tr")].at(-1).cells;
  const edge = label.getBoundingClientRect().right;
  return cells.filter((cell) => {
    const { left, right } = cell.getBoundingClientRect();
    return left < edge - 2 && right > edge + 2;
  }).map((cell) => cell.textContent);
}"""
BROKEN_WORDS = r"""(cells) => cells.flatMap((cell) => [...cell.childNodes]).flatMap((text) =>
  [...(text.data ?? "").matchAll(/\w+/g)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map((word) => word[0]))"""


def hint(frame):
    return frame.evaluate(
        """(frame) => {
          const { content, visibility } = getComputedStyle(frame, "::after");
          return visibility === "visible" ? content : "none";
        }"""
    )


def test_the_writeup_comes_before_the_controls(new_page, host):
    page = new_page(viewport=PHONE)
    for address in ("burglar/", LINK):
        visit(page, host.url + address)
        expect(page.locator("body")).not_to_have_attribute("data-stale", "")
        assert page.get_by_role("heading", name="Advancement").bounding_box()["y"] < 1000


def test_a_table_that_scrolls_says_so_and_keeps_its_row_labels(new_page, host):
    page = visit(new_page(viewport=PHONE), host.url + "odds/")
    lab = page.locator("rp-lab .rp-scroll")
    expect(lab).to_have_attribute("data-more", "below")
    assert "Scroll down" in hint(lab)

    frame = page.locator(".rp-scroll").filter(has_text="d100 roll-under")
    frame.scroll_into_view_if_needed()
    assert "Scroll sideways" in hint(frame)
    for distance in (35, 70, 105, 5000):
        frame.evaluate("(frame, left) => frame.scrollTo({ left })", distance)
        assert frame.evaluate("(frame) => frame.scrollLeft") > 0
        assert frame.evaluate(HALF_HIDDEN) == []
        expect(frame.get_by_role("rowheader").last).to_be_in_viewport(ratio=0.99)
    expect(frame.locator("td").last).to_be_in_viewport(ratio=0.95)
    expect(frame).to_have_attribute("data-more", "left")
    assert hint(frame) == "none"


def test_code_in_a_markdown_table_keeps_its_words_whole(new_page, host):
    page = new_page(viewport=PHONE)
    for address in ("authors/macros/", "authors/characters/"):
        page.goto(host.url + address)
        expect(page.locator(".md-typeset__scrollwrap[data-more~=right]").first).to_be_visible()
        assert page.locator("td code").evaluate_all(BROKEN_WORDS) == []


def test_on_a_laptop_charts_fill_the_column_and_the_tray_covers_nothing(new_page, host):
    page = visit(new_page(viewport=LAPTOP), host.url + "burglar/")
    column = page.locator("article").bounding_box()
    assert page.locator(".rp-picture svg").bounding_box()["width"] > 0.98 * column["width"]

    rolled(page, page.get_by_role("button", name="Roll Save 15"))
    page.locator(".md-sidebar--primary").get_by_role("link", name="Rulings").click()
    expect(page.locator("h1")).to_have_text("Rulings")
    press(page, "Log & options")
    tray = page.locator(".rp-tray").bounding_box()
    assert column["x"] + column["width"] <= tray["x"]
    contents = page.locator(".md-sidebar--secondary")
    contents.locator(".md-sidebar__scrollwrap").evaluate("(list) => list.scrollTo(0, 9999)")
    last = contents.get_by_role("link").last.bounding_box()
    assert last["y"] + last["height"] <= tray["y"]
