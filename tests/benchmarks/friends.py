"""How soon a move shows on a friend's device, and how many messages that takes.

    .venv/bin/python tests/benchmarks/friends.py [--games N]

It needs ntfy on PATH. The baseline is two bare JavaScript pages that pass 400 bytes through it.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from tests.e2e import chromium  # noqa: E402
from tests.e2e.friends import MANUAL, link_of, seat_computer, sit_down, turn_of  # noqa: E402
from tests.e2e.nostr import Nostr  # noqa: E402
from tests.e2e.ntfy import Ntfy  # noqa: E402
from tests.e2e.pages import IDLE, NEXT_STEP, visit, wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.sources import build  # noqa: E402

IDLE_MS = 60_000
TABLES = {"dominoes": (), "deltas": (), "partners": (1, 3)}  # and the seats of expert computers
# The pages share the machine's clock. A change has shown once the next frame has been painted.
PAINTED = """window.painted = () => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done(Date.now());
  port2.postMessage(null);
}));"""
WATCH_LOG = """() => {
  window.shown = new Promise((done) => new MutationObserver(() => done(painted()))
    .observe(document.querySelector("[role=log]"), { childList: true }));
}"""
# Gives the time of the turn's last press.
TAKE_TURN = f"""async () => {{
  for (let pressed; ; await painted()) {{
    const step = ({NEXT_STEP})();
    if (!step?.click) return pressed;
    pressed = Date.now();
    step.click();
    await ({IDLE})();
  }}
}}"""
BARE_LISTEN = """async (topic) => {
  const stream = (await fetch(`${topic}/json`)).body.getReader();
  await stream.read();
  window.next = () => stream.read().then(() => ((document.body.innerText = Date.now()), painted()));
}"""
BARE_POST = """(topic) => (fetch(topic, { method: "POST", body: "x".repeat(400) }), Date.now())"""


class Device:
    def __init__(self, browser, url):
        context = browser.new_context(
            viewport={"width": 360, "height": 640}, service_workers="block"
        )
        context.add_init_script(PAINTED)
        self.page, self.posts, self.requests = context.new_page(), 0, 0
        self.page.on("request", lambda request: self._count(request.method == "POST"))
        self.page.on("websocket", self._listen)
        self.page.goto(url)

    def _listen(self, socket):
        socket.on("framesent", lambda frame: self._count(frame.startswith('["EVENT"')))

    def _count(self, is_post):
        self.posts += is_post
        self.requests += 1


def bare(browser, ntfy):
    topic = f"{ntfy.url}/boneyard-bare"
    with Site({"index.html": b"<!doctype html><body>"}) as site:
        sender, hearer = (Device(browser, site.url).page for _ in range(2))
    hearer.evaluate(BARE_LISTEN, topic)
    for _ in range(30):
        hearer.evaluate("() => { window.shown = next(); }")
        sent = sender.evaluate(BARE_POST, topic)
        yield hearer.evaluate("shown") - sent
    for page in sender, hearer:
        page.context.close()


def one_round(devices, game):
    """The delay of each turn, and the messages that all of them took."""
    ann, bob = pages = [device.page for device in devices]
    visit(ann, f"invite={game}")
    for number in TABLES[game]:
        seat_computer(ann, number, "Expert")
    bob.goto(link_of(ann))
    sit_down(bob)
    bob.wait_for_timeout(3_000)
    delays, before = [], sum(device.posts for device in devices)
    while "over" not in (turns := [turn_of(page) for page in pages]):
        if set(turns) == {"player", "friend"}:  # and so both have shown all that has been played
            mover, other = pages if turns[0] == "player" else reversed(pages)
            other.evaluate(WATCH_LOG)
            pressed = mover.evaluate(TAKE_TURN)
            delays.append(other.evaluate("shown") - pressed)
        ann.wait_for_timeout(500)
    return delays, sum(device.posts for device in devices) - before


def report(name, delays, more=""):
    median, most = statistics.median(delays), max(delays)
    print(f"{name:20}{len(delays):6}{median:8.0f} ms{most:6.0f} ms{more}", flush=True)


def measure(browser, name, relay, games):
    with Site(build(relays=(relay.url,))) as site:
        devices = [Device(browser, site.url) for _ in range(2)]
        for device in devices:
            wait_ready(device.page)
        for game in TABLES:
            rounds = [one_round(devices, game) for _ in range(games)]
            delays = [delay for each, _ in rounds for delay in each]
            report(f"{name}, {game}", delays, f"{sum(n for _, n in rounds) / len(delays):12.2f}")
        before = sum(device.requests for device in devices)
        devices[0].page.wait_for_timeout(IDLE_MS)
        idle = sum(device.requests for device in devices) - before
        print(f"{name}: {idle} requests or frames in {IDLE_MS // 1000} idle seconds")
        for device in devices:
            device.page.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2)
    games = parser.parse_args().games
    program = shutil.which("ntfy") or parser.error("ntfy is not on PATH")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        relays = {"Nostr": Nostr(Path(folder)), "ntfy": Ntfy(program, Path(folder), MANUAL)}
        browser = chromium.launch(playwright)
        try:
            for relay in relays.values():
                relay.start()
            print(f"{'':20}{'turns':>6}{'median':>11}{'most':>9}{'posts a turn':>14}")
            report("Bare pages, ntfy", list(bare(browser, relays["ntfy"])))
            for name, relay in relays.items():
                measure(browser, name, relay, games)
        finally:
            for relay in relays.values():
                relay.stop()


if __name__ == "__main__":
    main()
