"""Friends, each in a browser of their own, and real relays between them."""

import re
import time

from playwright.sync_api import expect

from tests.e2e.devices import device, press, saves_of
from tests.e2e.pages import IDLE, NEXT_STEP, PATIENCE_MS
from tests.e2e.patience import idle
from tests.e2e.programs import ROOT
from tests.ui.stored import rounds_in

MANUAL = (ROOT / "docs" / "relays.md").read_text("utf-8")
QUICK = device()  # moves are shown at once, in silence
# One press towards the end of the match, if there is any to make. Gives whether it had ended.
_PRESS = f"""() => {{
  const step = ({NEXT_STEP})();
  const onward = [...document.querySelectorAll(".result button.primary")].pop();
  if (step === "over" && ["Rematch", "New opponent"].includes(onward?.textContent)) return true;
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


def seat_computer(page, number, level="Kiko easy"):
    page.locator(".lobby button.chair").nth(number).click()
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


def _sender(page, by="Copy link"):
    return page.get_by_role("button", name=by, exact=True).first


def send_link(sender, receiver, by="Copy link"):
    sender.evaluate("navigator.clipboard.writeText('')")
    _sender(sender, by).click()
    expect(sender.locator(".notice")).to_contain_text("copied")
    copied = until(lambda: sender.evaluate("navigator.clipboard.readText()"), sender)
    receiver.goto(re.search(r"http\S+", copied)[0])
    expect(receiver).not_to_have_url(re.compile("game="))
    idle(receiver)  # the old screen stays, and takes no press, until the link's game is saved


def exchange_links(one, other, by="Copy link"):
    """Each that a page asks to have sent, until both show the same turn or result."""

    def have_settled():
        for sender, receiver in (one, other), (other, one):
            if _sender(sender, by).is_visible():
                send_link(sender, receiver, by)
                return False
        turns = {turn_of(one), turn_of(other)}
        return turns in ({"player", "friend"}, {"over"}) and _show_as_many_moves(one, other)

    until(have_settled, one)


def _show_as_many_moves(one, other):
    return moves_shown(one).count() == moves_shown(other).count()


def deal_by_links(host, guest):
    sit_down(guest)
    send_link(guest, host, by="Nudge")
    expect(host.locator("main.lobby")).to_have_count(0)
    exchange_links(host, guest)
    expect_dealt(host, guest)


def turn_by_link(*pages):
    """One link shows the turn. Only a result needs one back."""
    mover, other = to_move(pages)
    take_turn(mover)
    send_link(mover, other)
    until(lambda: turn_of(other) in ("player", "over") or _sender(other).is_visible(), other)
    if turn_of(other) != "player":
        exchange_links(mover, other)
    until(lambda: _show_as_many_moves(mover, other), other)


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
