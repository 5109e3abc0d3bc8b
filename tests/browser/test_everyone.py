import pytest
from playwright.sync_api import expect

from tests.support.playing import field, press, results, rolled, task, visit
from tests.support.sites import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = (
    "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => [id, "
    "nodes[0].html, nodes[0].failureSummary]))"
)
TARGETS = (
    "button, select, textarea, summary, .rp-field input, .rp-check, .rp-bar input, "
    "a.rp-button, label.md-header__button"
)
TOO_SMALL = """(targets) => targets
  .filter((one) => one.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
  .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML.slice(0, 120))"""


def addresses(site):
    return sorted(
        path.relative_to(site).as_posix().removesuffix("index.html")
        for path in site.rglob("index.html")
    )


def swap_to(page, address):
    """Python starts once, as it does for a reader."""
    page.evaluate(
        """(address) => new Promise((done) => {
          const old = document.querySelector("h1");
          document$.subscribe(() => {
            if (document.querySelector("h1") !== old) requestAnimationFrame(() => setTimeout(done));
          });
          history.pushState(null, "", address);
          location$.next(new URL(address));
        })""",
        address,
    )


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_every_page_passes_axe_and_fits_its_screen(new_page, host, site, scheme, width):
    page = new_page(
        color_scheme=scheme, viewport={"width": width, "height": 800}, reduced_motion="reduce"
    )
    visit(page, host.url + "burglar/")
    page.add_script_tag(path=AXE)
    result = rolled(page, task(page, "trapped lock").get_by_role("button"))
    assert (
        result.locator(".rp-face").first.evaluate("(die) => getComputedStyle(die).animationName")
        == "none"
    )
    faults = {}

    def inspect(name):
        page.evaluate("document.querySelectorAll('details').forEach((one) => one.open = true)")
        overflow = page.evaluate("document.documentElement.scrollWidth") > width
        found = page.evaluate(VIOLATIONS) + (
            page.locator(TARGETS).evaluate_all(TOO_SMALL) if width < 400 else []
        )
        if found or overflow:
            faults[name] = found or "scrolls sideways"

    for button in ("Play view", "Log & options"):
        press(page, button)
        inspect(button)
        press(page, button)
    press(page, "Hide the result")
    for address in addresses(site):
        swap_to(page, host.url + address)
        if address == "odds/":
            page.wait_for_selector(".rp-lab-results table")
        inspect(address)
    assert not faults, "\n".join(f"{name}: {found}" for name, found in faults.items())


def test_by_keyboard_alone(page, host):
    visit(page, host.url)
    page.get_by_role("button", name="Menu").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="The Burglar")).to_be_focused()
    button = task(page, "Climb with a rope").get_by_role("button")
    for _ in range(90):
        page.keyboard.press("Tab")
        if button.evaluate("(one) => one === document.activeElement"):
            break
    page.keyboard.press("Space")
    expect(results(page)).to_contain_text(["Climb with a rope"])
    expect(button).to_be_focused()


def test_pages_read_without_javascript(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url + "burglar/")
    expect(task(page, "trapped lock")).to_contain_text("50%")
    expect(page.get_by_text("9d6−9")).to_be_visible()
    expect(field(page, "Dexterity")).to_be_hidden()
    page.get_by_title("Menu").click()
    page.locator(".md-sidebar--primary").get_by_role("link", name="The odds").click()
    expect(page.locator(".rp-picture svg").first).to_be_visible()
