"""The manual's recipes, in a browser."""

from playwright.sync_api import expect

from tests.support import recipes, sites
from tests.support.panel import fill, opened, shows, stored
from tests.support.playing import field, press, rolled, task, visit
from tests.support.server import Host


def test_a_classless_character_is_rolled_packed_and_followed_to_other_pages(page, tmp_path):
    with Host(recipes.built(recipes.write("lanterns", tmp_path))) as host:
        opened(page, host.url).get_by_role("button", name="Roll a character").dblclick()
        expect(field(page, "Item 3")).to_be_visible()
        (first,) = stored(page)
        assert first["name"] in ("Ansel", "Brida", "Corm", "Dessa")
        expect(page.locator(".rp-rolled")).to_contain_text(f"Coins {first['coins']} on 2d6")
        fill(page, {"Name": "Odo", "Coins": 99})
        press(page, "Roll again: Coins")
        expect(field(page, "Coins")).not_to_have_value("99")

        press(page, f"Remove {first['gear'][2]['name']}")
        fill(page, {"Add to Gear": "Bulky door"})
        press(page, "Add: Gear")
        expect(page.get_by_text("Slots: 3 of 10")).to_be_visible()
        fill(page, {"Slots: Lantern": 9, "Item 1": "Great lantern"})
        expect(page.get_by_text("Too much is carried")).to_be_visible()
        assert stored(page)[0]["gear"][0] == {"id": 1, "name": "Great lantern", "size": 9}

        fill(page, {"Maximum Brawn": 9, "Brawn": 9})
        press(page, "Lower Brawn")
        shows(page, {"Brawn": 8})
        visit(page, host.url + "saves/")
        expect(page.get_by_text("Odds for Odo")).to_be_visible()
        expect(task(page, "Brawn save")).to_contain_text("≤8 on d2040%")
        expect(rolled(page, task(page, "Brawn save").get_by_role("button"))).to_contain_text("Odo")


def test_an_ancestry_moves_the_odds_and_no_key_collides_with_a_control(page, tmp_path):
    book = recipes.write("barrows", tmp_path)
    attributes = 'str = "Strength", dex = "Dexterity", con = "Constitution", cha = "Charisma"'
    awkward = 'preview = "Foresight", character = "Virtue", award = "Fame"'
    added = f"format = 1\nattributes = {{ {attributes}, {awkward} }}"
    sites.edit(book / "rules/rulebook.toml", "format = 1", added)
    with Host(recipes.built(book)) as host:
        fill(opened(page, host.url), {"Foresight": 4, "Virtue": 5, "Fame": 6})
        field(page, "Ancestry").select_option("Delver")
        expect(task(page, "Poison")).to_contain_text("11+ on d2050%")
        field(page, "Shield").check()
        expect(page.locator(".rp-summary")).to_contain_text("Armour class11")
        (warden,) = stored(page)
        assert [warden[key] for key in ("preview", "character", "award", "level")] == [4, 5, 6, 1]
