"""`make tour`: one visit to the bundled site, in real Firefox and in WebKit.

Its name keeps it out of `make test`, which needs neither browser.
"""

import pytest
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import fight, moves, other_browsers, sites
from tests.support.server import Host

IN_VIEW = """
const { top } = document.getElementById(location.hash.slice(1))?.getBoundingClientRect() ?? {};
return top >= 0 && top < innerHeight / 2;
"""


class Reader:
    """Uses the page by what its controls say, and waits for each to be there."""

    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException])

    def until(self, condition, what):
        try:
            return self._wait.until(lambda _: condition())
        except TimeoutException:
            tray = self.driver.find_element(By.CLASS_NAME, "rp-tray").text
            pytest.fail(f"Waited in vain for {what} at {self.driver.current_url}. Tray: {tray}")

    def shown(self, path):
        def first():
            found = self.driver.find_elements(By.XPATH, path)
            return next((one for one in found if one.is_displayed()), None)

        return self.until(first, path)

    def click(self, path):
        element = self.shown(path)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        # A menu that is sliding in would take the click at a place that it has left.
        still = "return !document.getAnimations().some((one) => one.playState == 'running')"
        self.until(lambda: self.driver.execute_script(still), "the page to be still")
        element.click()
        return element

    def press(self, name):
        self.click(f'//button[normalize-space()="{name}" or @aria-label="{name}"]')

    def field(self, label):
        return self.click(f'//label[normalize-space()="{label}"]//input')

    def sees(self, text, within="//body"):
        self.shown(f'{within}[contains(., "{text}")]')

    def open(self, address):
        """Not `driver.get` or `refresh`, which can go round the service worker."""
        self.driver.execute_script("window.left = true; location.assign(arguments[0])", address)
        arrived = "return !window.left && document.readyState == 'complete'"
        self.until(lambda: self.driver.execute_script(arrived), address)

    def go_by_menu(self, name):
        self.press("Menu")
        self.click(f'//*[contains(@class, "md-sidebar--primary")]//a[normalize-space()="{name}"]')
        self.sees(name, "//h1")

    def roll(self, button):
        """The text of the new result."""
        results = (By.CSS_SELECTOR, "[role=log] li")
        self.shown("//*[@data-ready]")
        before = self.driver.find_elements(*results)
        # By key, since WebKit lets the page shift under a click while the panel takes in an edit.
        self.shown(button).send_keys(Keys.ENTER)
        self.until(lambda: self.driver.find_elements(*results)[-1:] != before[-1:], "a result")
        return self.driver.find_elements(*results)[-1].get_property("textContent")


def pick_a_lock(reader):
    return reader.roll('//tr[contains(., "trapped lock")]//button')


def roll_on_the_first_page(reader):
    assert "needing" in reader.roll('//button[normalize-space()="Roll it"]')


def make_a_character(reader):
    reader.go_by_menu("The Burglar")
    reader.press("Edit character")
    reader.field("Name").send_keys("Wren")
    # A click must select the old number, or typing 7 over 3 makes level 37.
    for label, typed in (("Level", "7"), ("Dexterity", "16")):
        number = reader.field(label)
        number.send_keys(typed)
        assert number.get_property("value") == typed
    reader.sees("Wren", "//rp-character")
    assert "16 Dexterity + 6 class bonus" in pick_a_lock(reader)
    modifier = reader.click('//input[@aria-label="Situational modifier"]')
    modifier.send_keys("2")
    assert modifier.get_property("value") == "2"


def preview_a_ruling(reader):
    link = reader.shown('//a[@class="ruling"]')
    reader.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", link)
    ActionChains(reader.driver).move_to_element(link).perform()
    reader.sees("Each level adds its roll", '//*[@class="rp-preview"]')
    link.send_keys(Keys.ESCAPE)
    reader.until(lambda: not reader.driver.find_elements(By.ID, "rp-preview"), "it to close")


def compare_dice(reader):
    reader.go_by_menu("The odds")
    dice = reader.field("Dice")
    dice.clear()
    dice.send_keys("3d6+10>=20", Keys.ENTER)
    reader.sees("63%", "//rp-lab")


def search(reader):
    reader.press("Search")
    reader.click('//input[@name="query"]').send_keys("stealth")
    reader.click('//*[contains(@class, "md-search-result")]//a[contains(@href, "#stealth")]')
    reader.until(lambda: reader.driver.execute_script(IN_VIEW), "the rule to be in view")


def run_a_fight(reader):
    reader.field("Any dice").send_keys("1d1+6")
    for name, words in fight.ROLLS.items():
        assert words in reader.roll(f'//button[@aria-label="{name}" or .="{name}"]')
    reader.field("Any dice")
    reader.press("Roll 1d1+6 again")
    reader.shown('//*[@role="log"]//li[last()][preceding-sibling::li[contains(., "1d1+6")]]')


@pytest.mark.parametrize("browser", [other_browsers.firefox, other_browsers.webkit])
def test_the_tour(browser, host, fight_site):
    with browser() as driver:
        reader = Reader(driver)
        driver.get(host.url + "no/such/page")
        reader.sees("Page not found", "//article")
        reader.click('//a[.="the first page"]')
        roll_on_the_first_page(reader)
        reader.sees("Pages and dice are kept for offline use.")
        make_a_character(reader)
        compare_dice(reader)
        search(reader)

        host.reachable = False
        reader.open(host.url + "burglar/")
        reader.sees("Wren", "//rp-character")
        assert "16 Dexterity + 6 class bonus" in pick_a_lock(reader)
        preview_a_ruling(reader)
        reader.go_by_menu("Rulings")

        with Host(fight_site) as other:
            driver.get(other.url + "goblin/")
            reader.sees("kept for offline use.")
            other.reachable = False
            reader.open(other.url + "goblin/")
            run_a_fight(reader)


@pytest.mark.parametrize("browser", [other_browsers.firefox, other_browsers.webkit])
def test_a_list_is_used_offline(browser, tmp_path):
    folder = sites.without_pdfs(sites.starter(tmp_path / "book"))
    sites.run(folder, "build")
    with browser() as driver, Host(folder / "site") as host:
        reader = Reader(driver)
        driver.get(host.url + "bestiary/")
        reader.sees("kept for offline use.")
        host.reachable = False
        reader.open(host.url + "bestiary/?creatures.Habitat=Marsh")
        reader.sees("2 of 6 shown", "//rp-list")
        reader.click('//rp-list//input[@type="search"]').send_keys("newt", Keys.ENTER)
        assert "1d4" in reader.roll('//section[@aria-label="Bog newt"]//button[.="1d4"]')


@pytest.mark.parametrize("browser", [other_browsers.firefox, other_browsers.webkit])
def test_a_move_is_made_offline(browser, tmp_path):
    pages = {"index.md": "# Ford\n\nWith speed, roll +edge.\n"}
    sites.run(moves.write(tmp_path, pages, up_to="STAT save"), "build")
    with browser() as driver, Host(tmp_path / "site") as host:
        reader = Reader(driver)
        driver.get(host.url)
        reader.sees("kept for offline use.")
        host.reachable = False
        reader.open(host.url)
        reader.press("Roll +edge")
        reader.field("Edge").send_keys("2")
        assert "(139/600)" in reader.roll('//form//button[.="Roll"]')


@pytest.mark.parametrize("browser", [other_browsers.firefox, other_browsers.webkit])
def test_an_evening_is_run_from_the_board_offline(browser, board_site):
    with browser() as driver, Host(board_site) as host:
        reader = Reader(driver)
        driver.get(host.url + "marsh/")
        reader.sees("kept for offline use.")
        host.reachable = False
        reader.open(host.url + "marsh/")
        reader.press("Pin Wading")
        reader.open(host.url + "bestiary/")
        reader.click('//rp-list//input[@type="search"]').send_keys("newt", Keys.ENTER)
        reader.press("Pin Bog newt")
        reader.open(host.url + "board/")
        reader.sees("Whoever wears mail sinks.", "//rp-pins")
        assert "3d6" in reader.roll('//rp-pins//button[.="3d6"]')
        reader.shown('//button[@data-part="rp-fight"]').send_keys(Keys.ENTER)
        reader.field("Name").send_keys("Rat")
        reader.field("Hit points each").send_keys("5", Keys.ENTER)
        reader.shown('//button[@aria-label="Rat −1"]').send_keys(Keys.ENTER)
        reader.sees("4/5", "//rp-fight")
        reader.open(host.url + "board/")
        reader.sees("4/5", "//rp-fight")
        reader.sees("takes any ankle for a fish", "//rp-pins")
