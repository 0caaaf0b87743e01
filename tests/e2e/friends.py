"""Friends, each in a browser of their own, and real relays between them."""

import re
import time

from playwright.sync_api import expect

from tests.e2e.devices import device, press, saves_of
from tests.e2e.pages import IDLE, NEXT_STEP, PATIENCE_MS
from tests.e2e.programs import ROOT
from tests.ui.stored import rounds_in

MANUAL = (ROOT / "docs" / "relays.md").read_text("utf-8")
QUICK = device()  # moves are shown at once, in silence
# One press towards the end of the match, if there is any to make. Gives whether it had ended.
_PRESS = f"""() => {{
  const step = ({NEXT_STEP})();
  const onward = [...document.querySelectorAll(".result button.primary")].pop();
  if (step === "over" && onward?.textContent === "Rematch") return true;
  (step === "over" ? onward : step)?.click();
  return false;
}}"""
_TURN = f"async () => (await ({IDLE})(), document.documentElement.dataset.turn)"
_PLAY_ON = f"""() => {{
  window.playing = setInterval(() => {{
    if (({_PRESS})()) window.playing = clearInterval(playing);
  }}, 30);
}}"""


def link_of(page):
    return page.locator("[data-link]").get_attribute("data-link")


def route_of(page):
    return "#" + link_of(page).partition("#")[2]


def turn_of(page):
    return page.evaluate(_TURN)


def sit_down(page, name=None):
    if name:
        page.get_by_label("Your name").fill(name)
    page.locator("button[data-join]").click()


def seat_computer(page, number, level="Easy"):
    page.locator("button.chair").nth(number).click()
    press(page, level)


def moves_shown(page):
    return page.get_by_role("log").locator("> *")


def until(condition, pause):
    deadline = time.monotonic() + 4 * PATIENCE_MS / 1000
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came about"
        pause.wait_for_timeout(50)
    return found


def to_move(pages):
    """The page whose turn it is, once it has heard so, and then the others."""
    mover = until(lambda: next((p for p in pages if turn_of(p) == "player"), None), pages[0])
    return mover, *(page for page in pages if page is not mover)


def take_turn(page):
    def has_moved():
        page.evaluate(_PRESS)
        return turn_of(page) != "player"

    until(has_moved, page)


def send_link(sender, receiver, by="Copy link"):
    sender.get_by_role("button", name=by, exact=True).first.click()
    expect(sender.locator(".notice")).to_contain_text("copied")
    link = re.search(r"http\S+", sender.evaluate("navigator.clipboard.readText()"))[0]
    receiver.goto(link)
    expect(receiver).not_to_have_url(re.compile("game="))


def deal_by_links(host, guest):
    sit_down(guest)
    send_link(guest, host, by="Nudge")
    expect_dealt(host)
    send_link(host, guest)


def turn_by_link(*pages):
    mover, other = to_move(pages)
    take_turn(mover)
    send_link(mover, other)
    expect(moves_shown(other)).to_have_count(moves_shown(mover).count())


def play_match(pages):
    for page in pages:
        page.evaluate(_PLAY_ON)
    for page in pages:
        page.wait_for_function("() => !window.playing", polling=100, timeout=8 * PATIENCE_MS)


def rounds_of(page):
    """The moves of each round in its history."""
    return [kept.replayed().moves for kept in rounds_in(saves_of(page))]


def expect_dealt(*pages):
    for page in pages:
        expect(page.locator("button[data-tile]").first).to_be_visible()
