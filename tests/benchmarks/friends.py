"""How soon a move shows on a friend's device, in how many messages, and how long a deal takes.

    .venv/bin/python tests/benchmarks/friends.py [--games N] [--people N] [--no-idle] [--only PART]

It needs ntfy on PATH. The baseline is two bare JavaScript pages that pass 400 bytes through it.
Deals go through Nostr, and each is timed until the last person sees a hand. The browser reports
no task under 50 ms. Pages that share a core stretch each other's tasks, so `--only tasks` traces
the same deals, and gives the processor time of the longest.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import expect, sync_playwright  # noqa: E402

from tests.e2e import chromium  # noqa: E402
from tests.e2e.database import new_device  # noqa: E402
from tests.e2e.devices import press  # noqa: E402
from tests.e2e.friends import (  # noqa: E402
    MANUAL,
    QUICK,
    expect_dealt,
    link_of,
    seat_computer,
    sit_down,
    turn_of,
    until,
)
from tests.e2e.nostr import Nostr  # noqa: E402
from tests.e2e.ntfy import Ntfy  # noqa: E402
from tests.e2e.pages import FINISH, IDLE, NEXT_STEP, PACE, PATIENCE_MS, visit, wait_ready  # noqa: E402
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
WATCH_TASKS = """window.tasks = [];
new PerformanceObserver((list) => {
  for (const { startTime, duration } of list.getEntries())
    tasks.push([performance.timeOrigin + startTime, duration]);
}).observe({ type: "longtask" });
addEventListener("click", () => (window.pressed = Date.now()), true);
new MutationObserver(() => {
  const status = document.querySelector(".status")?.textContent ?? "";
  if (/Checking the round|The result waits/.test(status)) window.stopped ??= Date.now();
}).observe(document, { subtree: true, childList: true, characterData: true });"""
WATCH_HAND = """() => {
  window.stopped = null;
  window.dealt = new Promise((done) => {
    const watcher = new MutationObserver(() => {
      if (document.querySelector("main.table:not([data-finished]) button[data-tile]"))
        watcher.disconnect(), done(painted());
    });
    watcher.observe(document.body, { subtree: true, childList: true });
  });
}"""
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
        seat_computer(ann, number, "Otto expert")
    bob.goto(link_of(ann))
    sit_down(bob)
    expect_dealt(ann, bob)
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


def measure(browser, name, relay, games, *, is_idle_timed):
    with Site(build(relays=(relay.url,))) as site:
        devices = [Device(browser, site.url) for _ in range(2)]
        for device in devices:
            wait_ready(device.page)
        for game in TABLES:
            rounds = [one_round(devices, game) for _ in range(games)]
            delays = [delay for each, _ in rounds for delay in each]
            report(f"{name}, {game}", delays, f"{sum(n for _, n in rounds) / len(delays):12.2f}")
        if is_idle_timed:
            devices[0].page.wait_for_timeout(10_000)  # a computer may lead the next round
            before = sum(device.requests for device in devices)
            devices[0].page.wait_for_timeout(IDLE_MS)
            idle = sum(device.requests for device in devices) - before
            print(f"{name}: {idle} requests or frames in {IDLE_MS // 1000} idle seconds")
        for device in devices:
            device.page.context.close()


def quick_page(browser, site):
    """It shows moves at once, so that no animation is counted as waiting."""
    options = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
    context = new_device(browser, site, QUICK, service_workers="block", **options)
    context.add_init_script(PAINTED + WATCH_TASKS + PACE)
    (page := context.new_page()).goto(site.url)
    wait_ready(page)
    return page


def invite_to_bones(host, _people):
    visit(host, "invite=dominoes")


def invite_to_trains(host, people):
    visit(host, "train")
    host.get_by_role("radio", name="8", exact=True).check()
    press(host, "Invite")
    for number in range(people, 8):
        seat_computer(host, number)
    if people > 2:
        host.get_by_label("Start when the table is full").check()


def timed_deal(pages, begin):
    """When the last press was made, and when the last hand showed."""
    for page in pages:
        page.evaluate(WATCH_HAND)
    begin()
    shown = max(page.evaluate("dealt") for page in pages)
    return pages[-1].evaluate("pressed"), shown


def longest_task(pages, start, end):
    tasks = (task for page in pages for task in page.evaluate("tasks"))
    return max((length for began, length in tasks if start - length < began < end), default=0)


def two_deals(pages, invite, when_seated=tuple):
    """The wait for each, and the longest task in the first, in its moves and in their audit."""

    def go_on():
        for page in pages:
            page.locator(".result button.primary").last.click()

    host, *guests = pages
    invite(host, len(pages))
    for guest in guests:
        guest.goto(link_of(host))
        guest.locator("button[data-join]").wait_for()
    for guest in guests[:-1]:
        sit_down(guest)
        expect(guest.get_by_text("You have a seat")).to_be_visible()
    when_seated()
    sat, dealt = timed_deal(pages, lambda: sit_down(guests[-1]))
    until(lambda: "player" in map(turn_of, pages), host)
    for page in pages:
        page.evaluate(f"() => {{ window.finished = ({FINISH})(); }}")
    for page in pages:
        page.evaluate("finished")
    checked = time.time() * 1000
    stops = [stop for page in pages if (stop := page.evaluate("stopped"))]
    stopped = min(stops) if stops else max(page.evaluate("pressed") for page in pages)
    asked, dealt_again = timed_deal(pages, go_on)
    spans = (sat, dealt), (dealt, stopped), (stopped, checked)
    waits = dealt - sat, dealt_again - asked, checked - stopped
    return *waits, *(longest_task(pages, *span) for span in spans)


def measure_deals(browser, relay, games, people):
    print(f"{'':28}{'median wait, in ms':>30}{'longest task, in ms':>30}")
    columns = "first", "later", "result", "deal", "moves", "audit"
    print(f"{'':28}" + "".join(f"{column:>10}" for column in columns))
    tables = ("28 bones", 2, invite_to_bones), ("Train for 8", people, invite_to_trains)
    with Site(build(relays=(relay.url,))) as site:
        for name, count, invite in tables:
            runs = []
            for _ in range(games):  # on new devices, which have no other table to attend to
                pages = [quick_page(browser, site) for _ in range(count)]
                runs.append(two_deals(pages, invite))
                for page in pages:
                    page.context.close()
            figures = list(zip(*runs, strict=True))
            row = [*map(statistics.median, figures[:3]), *map(max, figures[3:])]
            label = f"{name}, {count} people"
            print(f"{label:28}" + "".join(f"{figure:10.0f}" for figure in row), flush=True)


def measure_pairing(browser, relays, games):
    """From when two pages that are open ask for anyone at once, until both see a hand."""
    print(f"{'':20}{'pairs':>6}{'median':>11}{'most':>9}")
    ask = "() => { location.hash = 'anyone=dominoes'; return Date.now(); }"
    for name, relay in relays.items():
        with Site(build(relays=(relay.url,))) as site:
            waits = []
            for _ in range(games):
                pages = [quick_page(browser, site) for _ in range(2)]
                for page in pages:
                    page.evaluate(WATCH_HAND)
                asked = min(page.evaluate(ask) for page in pages)
                waits.append(max(page.evaluate("dealt") for page in pages) - asked)
                for page in pages:
                    page.context.close()
            report(f"{name}, strangers", waits)


def measure_tasks(browser, relay, people):
    trace = partial(browser.start_tracing, categories=["disabled-by-default-devtools.timeline"])
    with Site(build(relays=(relay.url,))) as site:
        pages = [quick_page(browser, site) for _ in range(people)]
        two_deals(pages, invite_to_trains, trace)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    longest = max(each.get("tdur", 0) for each in events if each["name"] == "RunTask") / 1000
    print(f"Train for 8, {people} people: the longest task took {longest:.0f} ms of processor time")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument(
        "--people", type=int, default=3, choices=range(2, 9), help="at Mexican Train, each a page"
    )
    parser.add_argument("--no-idle", action="store_true", help="skip the idle minutes")
    parser.add_argument("--only", choices=("deals", "turns", "tasks", "strangers"))
    options = parser.parse_args()
    expect.set_options(timeout=PATIENCE_MS)
    program = shutil.which("ntfy") or parser.error("ntfy is not on PATH")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        relays = {"Nostr": Nostr(Path(folder)), "ntfy": Ntfy(program, Path(folder), MANUAL)}
        browser = chromium.launch(playwright)
        try:
            for relay in relays.values():
                relay.start()
            if options.only == "tasks":
                measure_tasks(browser, relays["Nostr"], options.people)
            if options.only in (None, "deals"):
                measure_deals(browser, relays["Nostr"], options.games, options.people)
            if options.only in (None, "strangers"):
                measure_pairing(browser, relays, options.games)
            if options.only in (None, "turns"):
                print(f"{'':20}{'turns':>6}{'median':>11}{'most':>9}{'posts a turn':>14}")
                report("Bare pages, ntfy", list(bare(browser, relays["ntfy"])))
                for name, relay in relays.items():
                    measure(browser, name, relay, options.games, is_idle_timed=not options.no_idle)
        finally:
            for relay in relays.values():
                relay.stop()


if __name__ == "__main__":
    main()
