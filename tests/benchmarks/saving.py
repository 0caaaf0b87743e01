"""What saving costs in the page, as the stored past, a match or the list of players grows.

.venv/bin/python tests/benchmarks/saving.py [--games N]
"""

import argparse
import statistics
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from boneyard_web.database.schema import write_document  # noqa: E402
from tests.e2e import chromium  # noqa: E402
from tests.e2e.devices import device, play_to_the_end, press  # noqa: E402
from tests.e2e.pages import GO, wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.sources import build  # noqa: E402
from tests.ui.stored import at_round  # noqa: E402

PASTS = {"usual": {"rounds": 50, "results": 1000}, "ten times": {"rounds": 500, "results": 10_000}}
ROUNDS = (1, 256)
PLAYERS = (100, 1000)
# Both start at the first look at storage. A move ends with its write. The end of a game, which
# also books the result and shows it, lasts until Python hands back to the browser.
WATCH = """
window.costs = [];
let start = null;
const { getItem, setItem } = Storage.prototype;
Storage.prototype.getItem = function (key) {
  if (start === null) (start = performance.now()), queueMicrotask(() => (start = null));
  return getItem.call(this, key);
};
Storage.prototype.setItem = function (key, text) {
  setItem.call(this, key, text);
  if (!key.startsWith("boneyard:saved:")) return;
  const from = start, isLast = !text.includes('"ending":null');
  const note = (kind) => costs.push([kind, performance.now() - from]);
  isLast ? queueMicrotask(() => note("ending a game")) : note("saving a move");
};
"""
# Python handles each of these events, and draws the page anew, between the two listeners.
BEFORE = """for (const name of ["hashchange", "storage"])
  addEventListener(name, () => (window.began = performance.now()));"""
AFTER = """() => {
  const note = (kind) => costs.push([kind, performance.now() - began]);
  addEventListener("hashchange", () => location.hash && note("opening"));
  addEventListener("storage", (event) => {
    if (event.key?.startsWith("boneyard:saved:") && location.hash) note("following a move");
  });
}"""
RESET = """(items) => {
  for (const key of Object.keys(localStorage)) if (!(key in items)) localStorage.removeItem(key);
  for (const [key, text] of Object.entries(items)) localStorage[key] = text;
  dispatchEvent(new StorageEvent("storage"));
}"""


def open_device(browser, site, stored, route=""):
    items = [{"name": key, "value": text} for key, text in stored.items()]
    context = browser.new_context(
        storage_state={"origins": [{"origin": site.origin, "localStorage": items}]},
        reduced_motion="reduce",
        service_workers="block",
    )
    context.add_init_script(WATCH + BEFORE)
    return open_tab(context, site, route)


def open_tab(context, site, route=""):
    page = context.new_page()
    page.goto(site.url + route)
    wait_ready(page)
    page.evaluate(AFTER)
    return page


def report(title, columns):
    """Each column is a device's tabs, which are then closed."""
    costs = defaultdict(lambda: defaultdict(list))
    for name, tabs in columns.items():
        for kind, milliseconds in (cost for page in tabs for cost in page.evaluate("costs")):
            costs[kind][name].append(milliseconds)
        tabs[0].context.close()
    print(f"{title:20}{''.join(f'{name:>14}' for name in columns)}{'ratio':>8}")
    for kind, times in costs.items():
        small, large = (statistics.median(times[name]) for name in columns)
        samples = min(map(len, times.values()))
        print(f"  {kind:18}{small:11.1f} ms{large:11.1f} ms{large / small:8.2f}  of {samples}")


def measure_pasts(browser, site, games):
    pages = {
        name: open_device(browser, site, device(**past), "#dominoes")
        for name, past in PASTS.items()
    }
    for _ in range(games):
        for page in pages.values():  # in turn, so that a busy machine slows both alike
            play_to_the_end(page)
            press(page, "New game")
    report("The stored past", {name: [page] for name, page in pages.items()})


def measure_matches(browser, site, games):
    """The same position, played out in two tabs. The earlier rounds are in the history too."""
    stored = {f"round {n}": device(at_round(n, level="easy"), rounds=n - 1) for n in ROUNDS}
    tabs = {}
    for name, items in stored.items():
        first = open_device(browser, site, items)
        tabs[name] = [first, open_tab(first.context, site)]
    for _ in range(games):
        for name, (first, second) in tabs.items():
            first.evaluate(RESET, stored[name])
            for page in second, first:
                page.evaluate(GO, "block")
            play_to_the_end(first)
            for page in second, first:
                page.evaluate(GO, "")
    report("A match", tabs)


def measure_players(browser, site, games):
    pages = {}
    for many in PLAYERS:
        listed = {"boneyard:players": write_document(names=[f"No. {n}" for n in range(many)])}
        pages[f"{many} players"] = open_device(browser, site, listed)
    for _ in range(games):
        for page in pages.values():
            for route in "scores", "":
                page.evaluate(GO, route)
    report("Scores", {name: [page] for name, page in pages.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=15)
    games = parser.parse_args().games
    with sync_playwright() as playwright, Site(build()) as site:
        browser = chromium.launch(playwright)
        for measure in measure_pasts, measure_matches, measure_players:
            measure(browser, site, games)
        browser.close()


if __name__ == "__main__":
    main()
