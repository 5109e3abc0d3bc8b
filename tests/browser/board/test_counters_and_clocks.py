from playwright.sync_api import expect

from tests.support import boards
from tests.support.server import Host


def test_counters_and_clocks_are_kept_during_play(page, board_site):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    with Host(board_site, "/") as host:
        area = boards.open_board(page, host.url).locator("rp-counters")
        for name, kind in (("<b>Alarm", "Add clock of 6"), ("Torches", "Add counter")):
            button("Add a counter or clock").click()
            page.keyboard.type(name)
            button(kind).dblclick()
            expect(button(f"Remove {name}")).to_be_visible()
        expect(area.locator("li")).to_have_count(2)

        button("<b>Alarm +1").click(click_count=3)
        clock = area.get_by_role("img", name="3 of 6")
        expect(clock.locator("path")).to_have_count(6)
        expect(clock.locator(".rp-filled")).to_have_count(3)
        expect(page.get_by_role("log").locator("li", has_text="→")).to_have_count(1)

        torches = area.get_by_role("spinbutton", name="Torches")
        torches.click()
        page.keyboard.type("12")
        button("Torches −1").click()
        expect(torches).to_have_value("11")
        torches.fill("1.5")
        torches.press("Enter")
        expect(page.get_by_text("must be a whole number").first).to_be_visible()
        expect(torches).to_have_value("11")

        button("Remove <b>Alarm").dblclick()
        expect(clock).to_have_count(0)
        page.reload()
        expect(torches).to_have_value("11")
        expect(area.locator("li")).to_have_count(1)
