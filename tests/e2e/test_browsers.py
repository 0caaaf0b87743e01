"""Loading and playing in Firefox and in WebKit. Selenium drives them, as Playwright cannot."""

import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.e2e.database import READ, WRITE, rows_of, storage_from
from tests.e2e.devices import device
from tests.e2e.friends import MANUAL
from tests.e2e.nostr import Nostr
from tests.e2e.ntfy import Ntfy
from tests.e2e.pages import GO, IDLE, NEXT_STEP, PACE, PATIENCE_MS
from tests.sources import cut_off
from tests.ui.positions import seated, stuck
from tests.ui.stored import backup, finished, results_in, tab

pytestmark = [
    pytest.mark.browsers,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # within Selenium itself
]

# The last press is still being drawn, so look again.
STILL_MOVING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
NOTE_PROBLEMS = """
window.problems = [];
console.error = (...words) => problems.push(words.join(" "));
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(type, (e) => problems.push(`${e.message ?? e.reason ?? e.violatedDirective}`));
}
"""
BOARD_IS_PAINTED = """
const board = [...document.querySelectorAll("canvas")].sort((a, b) => b.width - a.width)[0];
const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
return new Set(new Uint32Array(data.buffer)).size > 10;
"""
IN_SIGHT = """
const element = document.querySelector("%s"), { x, y } = element.getBoundingClientRect();
return document.elementFromPoint(x + 5, y + 5) === element;
"""


@contextmanager
def firefox(require):
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(require):
    program, xvfb = require("WebKitWebDriver"), require("Xvfb")
    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with ExitStack() as stack:
        display = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
        stack.callback(display.terminate)
        environment = {"DISPLAY": f":{display.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
        # With no GPU, its compositor's thread now and then crashes.
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(program, env=os.environ | environment)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


def wait_for(driver, script):
    patient = WebDriverWait(driver, 3 * PATIENCE_MS / 1000, poll_frequency=0.1)
    return patient.until(lambda _: driver.execute_script(script))


def call(driver, function, *given):
    return driver.execute_script(f"return ({function})(...arguments)", *given)


def play(driver):
    """Play to the end: the hand by mouse, and targets, which may be off screen, by keyboard."""
    presses = 0
    while (step := wait_for(driver, f"return ({NEXT_STEP})()")) != "over":
        presses += 1
        assert presses < 300, "the game is not moving on"
        with suppress(*STILL_MOVING):
            if step.get_dom_attribute("data-tile"):
                step.click()
            else:
                step.send_keys(Keys.ENTER)
        call(driver, IDLE)
    return presses


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_game_of_each_kind(launch, require, make_site):
    site = make_site()
    with launch(require) as driver:
        driver.set_window_size(1200, 850)
        for game in ("dominoes", "deltas"):
            driver.get(f"{site.url}?{game}#{game}")  # the query makes it a new visit
            driver.execute_script(NOTE_PROBLEMS + PACE)
            assert play(driver) >= 4
            wait_for(driver, BOARD_IS_PAINTED)
            assert driver.execute_script("return problems") == []
            # The second game is played with no network.
            wait_for(driver, "return navigator.serviceWorker.controller?.state === 'activated'")
            site.down = True


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_move_outlives_a_reload_history_pages_and_a_backup_restores(
    launch, require, site, tmp_path
):
    def wait_for_count(selector, count):
        wait_for(driver, f"return document.querySelectorAll('{selector}').length === {count}")

    def press(selector):
        control = wait_for(driver, f"return document.querySelector('{selector}')")
        driver.execute_script("arguments[0].click()", control)

    theirs = [finished(seed, name="Ann") for seed in (20, 21)]
    (file := tmp_path / "backup.json").write_bytes(backup(tab(device(*theirs))[0]))
    with launch(require) as driver:
        driver.get(site.url)
        wait_for(driver, "return document.documentElement.dataset.state === 'ready'")
        call(driver, WRITE, [rows_of(device(seated(stuck()), rounds=11)), True])
        call(driver, GO, "dominoes")
        press("[data-move=draw]")
        wait_for_count("[data-tile]", 8)
        driver.refresh()
        driver.execute_script(NOTE_PROBLEMS)
        wait_for_count("[data-tile]", 8)

        call(driver, GO, "history")
        wait_for_count("button.past-game", 8)
        press(".pager button:last-child")
        wait_for_count("button.past-game", 3)

        driver.find_element("css selector", ".backup input[type=file]").send_keys(str(file))
        press("dialog .offer ~ .buttons .primary")
        wait_for(driver, "return document.getElementById('app').innerText.includes('Added: 2')")
        saves = tab(storage_from(call(driver, READ)))[0]
        assert results_in(saves, "Ann") == [game.result for game in theirs]
        assert driver.execute_script("return problems") == []


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_felt_is_chosen_by_mouse_and_by_arrow(launch, require, site):
    with launch(require) as driver:
        driver.get(f"{site.url}#dominoes")
        driver.execute_script(PACE)
        wait_for(driver, "return document.documentElement.dataset.turn === 'player'")
        driver.find_element(
            "xpath", "//*[@id='app']//button[.='Options' or @title='Options']"
        ).click()
        blue = driver.find_elements("name", "felt")[1]
        blue.click()
        assert driver.execute_script("return document.documentElement.dataset.felt") == "blue"
        blue.send_keys(Keys.ARROW_RIGHT)
        assert driver.execute_script("return document.documentElement.dataset.felt") == "wine"
        assert driver.find_elements("name", "felt")[2].is_selected()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_cut_off_files_are_fetched_again_and_the_rules_come_and_go(launch, require, make_site):
    site = make_site()
    whole = site.files
    site.files = cut_off(whole, "assets/")
    with launch(require) as driver:
        driver.get(site.url)
        wait_for(driver, "return document.documentElement.dataset.problem === 'download'")
        site.files = whole
        driver.find_element("id", "failure-retry").click()
        wait_for(driver, "return document.documentElement?.dataset.state === 'ready'")
        wait_for(driver, IN_SIGHT % "#home h1")
        driver.execute_script("location.hash = 'rules-fives'")
        wait_for(driver, IN_SIGHT % "#rules-fives h2")
        driver.find_element("css selector", "[data-way-back]").click()
        wait_for(driver, IN_SIGHT % "#home h1")


@pytest.mark.parametrize("kind", ["Nostr", "ntfy"])
def test_firefox_plays_webkit(kind, require, make_site, tmp_path):
    relay = Nostr(tmp_path) if kind == "Nostr" else Ntfy(require("ntfy"), tmp_path, MANUAL)
    site = make_site(relays=(relay.url,))
    press_next = f"const step = ({NEXT_STEP})(); step?.click?.(); return step === 'over'"
    with ExitStack() as stack:
        stack.callback(relay.stop)
        relay.start()
        ann, bob = drivers = [stack.enter_context(launch(require)) for launch in (firefox, webkit)]
        ann.get(f"{site.url}#invite=dominoes")
        bob.get(wait_for(ann, "return document.querySelector('[data-link]')?.dataset.link"))
        for driver in drivers:
            driver.execute_script(NOTE_PROBLEMS + PACE)
        wait_for(bob, "return document.querySelector('button[data-join]')").click()
        patient = WebDriverWait(ann, 3 * PATIENCE_MS / 1000, poll_frequency=0.1)
        patient.until(lambda _: {each.execute_script(press_next) for each in drivers} == {True})
        moves = "return [document.querySelector('[role=log]').children.length, problems]"
        assert ann.execute_script(moves) == bob.execute_script(moves)
        assert ann.execute_script("return problems") == []
