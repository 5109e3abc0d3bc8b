"""Using the site as a reader does."""

from playwright.sync_api import expect

LINK = "burglar/?level=7&str=9&dex=16&con=10&int=12&wis=11&cha=8"


def visit(page, address):
    page.goto(address)
    page.wait_for_selector(".rp-tray[data-ready]")
    return page


def field(page, label):
    return page.get_by_label(label, exact=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def task(page, name):
    return page.get_by_role("row").filter(has_text=name)


def results(page):
    return page.get_by_role("log").get_by_role("listitem")


def rolled(page, button):
    """Tap, and return the new result."""
    count = results(page).count()
    button.click()
    expect(results(page)).to_have_count(count + 1)
    return results(page).last


def use_real_dice(page):
    press(page, "Log & options")
    field(page, "Type in real rolls").check()
    press(page, "Log & options")


def rolled_with(page, button, faces):
    button.click()
    field(page, "Faces").fill(faces)
    return rolled(page, page.get_by_role("button", name="Use", exact=True))


def go_by_menu(page, name):
    press(page, "Menu")
    page.locator(".md-sidebar--primary").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)


def clipboard(page):
    expect(page.get_by_text("copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def editing(page):
    """Unfold the character's form, if it is folded."""
    button = page.get_by_role("button", name="Edit character")
    if button.get_attribute("aria-expanded") == "false":
        button.click()
    return page


def named(page, name):
    """Type a name, and wait until the character is stored."""
    editing(page)
    field(page, "Name").fill(name)
    expect(field(page, "My character").locator(":checked")).to_contain_text(name)
