"""What saving costs in the page, as the stored past grows tenfold.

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

from tests.e2e import chromium  # noqa: E402
from tests.e2e.devices import device, play_to_the_end, press  # noqa: E402
from tests.e2e.pages import wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.sources import build  # noqa: E402

PASTS = {"usual": {"rounds": 50, "results": 1000}, "ten times": {"rounds": 500, "results": 10_000}}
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


def open_device(browser, site, past):
    items = [{"name": key, "value": text} for key, text in device(**past).items()]
    context = browser.new_context(
        storage_state={"origins": [{"origin": site.origin, "localStorage": items}]},
        reduced_motion="reduce",
        service_workers="block",
    )
    context.add_init_script(WATCH)
    page = context.new_page()
    page.goto(site.url + "#dominoes")
    wait_ready(page)
    return page


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=15)
    games = parser.parse_args().games
    with sync_playwright() as playwright, Site(build()) as site:
        browser = chromium.launch(playwright)
        pages = {name: open_device(browser, site, past) for name, past in PASTS.items()}
        for _ in range(games):
            for page in pages.values():  # in turn, so that a busy machine slows both alike
                play_to_the_end(page)
                press(page, "New game")
        for name, page in pages.items():
            costs = defaultdict(list)
            for kind, milliseconds in page.evaluate("costs"):
                costs[kind].append(milliseconds)
            print("{}: {rounds} rounds, {results} results".format(name, **PASTS[name]))
            for kind, times in costs.items():
                print(f"  {kind:20}{statistics.median(times):6.2f} ms, median of {len(times)}")
        browser.close()


if __name__ == "__main__":
    main()
