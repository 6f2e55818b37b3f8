"""A short game in WebKit, the engine of every browser on an iPhone.

Playwright's own WebKit cannot be installed from Debian, so these tests drive WebKitGTK with
Selenium. They need Debian's webkit2gtk-driver and a display, which xvfb-run provides:

    xvfb-run -a .venv/bin/pytest tests/browser/test_webkit.py

They use only the hooks that docs/interface.md promises.
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

# Selenium's own WebKitGTK class passes an argument that Selenium has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

TIMEOUT_SECONDS = 30
#: WebKitGTK's window cannot be narrower than 447 px.
PHONE_SIZE = (450, 900)


class Tab:
    """The browser's one tab. Each method waits for the page, which the script updates later."""

    def __init__(self, driver, site):
        self.driver = driver
        self._site = site

    def open(self, path):
        self.driver.get(self._site + path)

    def find(self, selector):
        return self._wait(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, selector):
        self.find("main:not([data-busy])")
        self.find(selector).click()

    def expect(self, *selectors):
        for selector in selectors:
            self.find(selector)

    def expect_dice(self, *faces):
        def has_faces():
            dice = self.driver.find_elements(By.CSS_SELECTOR, "#dice img")
            return tuple(int(die.get_attribute("data-face")) for die in dice) == faces

        self._wait(has_faces, f"the dice {faces}")

    def mark_page(self):
        """Set a variable that is lost if the browser loads another page."""
        self.driver.execute_script("window.isMarked = true")

    @property
    def is_marked(self):
        """True if the script, and not a page load, showed every answer since `mark_page`."""
        return self.driver.execute_script("return window.isMarked === true")

    def _wait(self, condition, description):
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"The page never showed {description}.")


@pytest.fixture(scope="module")
def webkit():
    driver_path = shutil.which("WebKitWebDriver")
    browser_path = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    if not (driver_path and browser_path):
        pytest.skip("This needs WebKitGTK, from Debian's package webkit2gtk-driver.")
    if not os.environ.get("DISPLAY"):
        pytest.skip("WebKitGTK needs a display. Run pytest under xvfb-run.")
    options = WebKitGTKOptions()
    options.binary_location = str(browser_path)
    options.add_argument("--automation")
    with WebKitGTK(options=options, service=WebKitGTKService(driver_path)) as driver:
        driver.set_window_size(*PHONE_SIZE)
        yield driver


@pytest.fixture
def tab(webkit, site):
    """A visitor who has no game yet."""
    tab = Tab(webkit, site)
    tab.open("/healthz")
    webkit.delete_all_cookies()
    return tab


def test_a_round_of_the_classic_game_survives_a_reload(tab, script):
    script("22 13")
    tab.open("/")
    tab.mark_page()
    tab.find("#bet-form [name=amount]").send_keys("25", Keys.ENTER)
    tab.expect("#bankroll[data-cents='997500']")
    tab.click("#roll-form button")
    tab.expect("#point[data-point='4']")
    tab.expect_dice(2, 2)
    assert tab.is_marked

    tab.driver.refresh()
    tab.expect("#point[data-point='4']", "#bankroll[data-cents='997500']")
    tab.click("#roll-form button")
    tab.expect("#bankroll[data-cents='1002500']", "#bet-form")
    tab.expect_dice(1, 3)


def test_bets_at_the_full_table_survive_a_reload(tab, script):
    script("22 13")
    tab.open("/table")
    tab.mark_page()
    tab.click("[name=do][value='spot pass']")
    tab.expect("#on-table[data-cents='1000']")
    tab.click("[name=do][value='spot field']")
    tab.expect("#on-table[data-cents='2000']", "#bankroll[data-cents='998000']")
    tab.click("#roll")
    tab.expect("#point[data-point='4']", "main:not([data-busy])")
    tab.expect_dice(2, 2)
    assert tab.is_marked

    # The field bet has won $10 and come down.
    tab.driver.refresh()
    tab.expect("#point[data-point='4']", "#on-table[data-cents='1000']")
    tab.click("#roll")
    tab.expect("#bankroll[data-cents='1002000']", "#on-table[data-cents='0']")
    tab.expect_dice(1, 3)


def test_a_list_is_scored(tab):
    tab.open("/score")
    # WebKit's driver ignores "\n", so the lines are separated with the Enter key.
    tab.find("#score-form [name=rolls]").send_keys(Keys.ENTER.join(["2,4", "1,1", "3,4", "2,4"]))
    tab.click("#score-form button")
    tab.expect("#difference[data-value='-1']")
