"""What storage costs in the page: for a new player, after three years, and after thirty.

.venv/bin/python tests/benchmarks/saving.py [--rounds N] [--backup FILE]

`--backup` gives the three years, in place of those that years.py makes up.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from boneyard_web.storage.options import OPTIONS, Option  # noqa: E402
from tests.benchmarks import years  # noqa: E402
from tests.e2e import chromium  # noqa: E402
from tests.e2e.devices import download, press  # noqa: E402
from tests.e2e.pages import NEXT_STEP, visit, wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.sources import build  # noqa: E402

LONGEST_MS = 900_000
# The loader puts back `instantiateStreaming` as Python is up, which is where our part begins.
WATCH = """
window.long = [];
new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
let instantiate = WebAssembly.instantiateStreaming;
Object.defineProperty(WebAssembly, "instantiateStreaming", {
  get: () => instantiate,
  set: (given) => ((instantiate = given), (window.pythonAt = performance.now())),
});
new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
window.drawn = (screen) => new Promise((resolve) => {
  const { dataset } = document.documentElement;
  const watcher = new MutationObserver(() => {
    if ("busy" in dataset || dataset.screen !== screen) return;
    watcher.disconnect();
    document.body.offsetHeight; // so that it is laid out
    resolve(performance.now());
  });
  watcher.observe(document.documentElement, { attributes: true });
});
"""
OPEN = """async (screen) => {
  const began = performance.now(), shown = drawn(screen);
  location.hash = screen;
  return (await shown) - began;
}"""
# From the press that makes a move until it has been saved, and the table has been redrawn.
PLAY = f"""async () => {{
  const costs = [], {{ dataset }} = document.documentElement;
  for (let step; (step = ({NEXT_STEP})()) !== "over"; ) {{
    const began = performance.now();
    step?.click();
    if (step && "busy" in dataset) {{
      const cost = (await drawn("table")) - began;
      costs.push([dataset.turn === "over" ? "Ending a game" : "Saving a move", cost]);
    }}
    await new Promise((next) => setTimeout(next, 30));
  }}
  return costs;
}}"""


class Device:
    """A browser with a profile on disk, since a private one keeps its database in memory."""

    def __init__(self, context, site, folder):
        context.add_init_script(WATCH)
        context.set_default_timeout(LONGEST_MS)
        self.page, self.site, self.folder = context.pages[0], site, folder
        self.costs = defaultdict(list)
        self.bulk = {}

    def start(self, route=""):
        self.page.goto("about:blank")
        self.page.goto(self.site.url + route)
        wait_ready(self.page)

    def restore_and_back_up(self, items):
        quick = Option("speed", "instant"), Option("sound", False)
        file, page = self.folder / "backup.json", self.page
        file.write_bytes(years.write([*items, *((OPTIONS, option) for option in quick)]))
        self.start("#history")
        began = self._begin()
        page.get_by_label("Restore", exact=True).set_input_files(file)
        page.get_by_text("Restore this backup?").wait_for()
        self._note("Reading a backup", began)
        began = self._begin()
        press(page.get_by_role("dialog"), "Restore")
        page.get_by_text("Backup restored").wait_for()
        self._note("Restoring it", began)
        press(page, "OK")
        self.start("#history")
        for name in "Back up", "Save as zip":
            began = self._begin()
            download(page, name)
            self._note(name, began)
        self.bulk["The file"] = f"{file.stat().st_size / 2**20:.1f} MB"

    def look_around(self):
        self.start()
        ready, python = self.page.evaluate("[readyAt, pythonAt]")
        self.costs["Start-up"].append(ready)
        self.costs["Our part of it"].append(ready - python)
        self.page.wait_for_timeout(1500)
        for lap in range(4):
            for screen in "scores", "history":
                cost = self.page.evaluate(OPEN, screen)
                self.costs[f"Opening {screen.title()}{' again' if lap else ''}"].append(cost)
                self.page.wait_for_timeout(300)

    def play(self):
        visit(self.page, "dominoes")
        for _ in range(3):
            for kind, cost in self.page.evaluate(PLAY):
                self.costs[kind].append(cost)
            self.page.get_by_role("button", name="New game").dispatch_event("click")

    def _begin(self):
        self.page.wait_for_timeout(2500)
        self.page.evaluate("long.length = 0")
        return time.perf_counter()

    def _note(self, name, began):
        longest = self.page.evaluate("Math.max(50, ...long)")
        self.bulk[name] = f"{time.perf_counter() - began:.1f} s ({longest:.0f} ms)"


def report(devices):
    first = next(iter(devices.values()))
    print(f"{'':24}{''.join(f'{name:>22}' for name in devices)}")
    for kind, usual in first.costs.items():
        medians = [statistics.median(device.costs[kind]) for device in devices.values()]
        cells = "".join(f"{f'{each:.1f} ms ({each / medians[0]:.2f})':>22}" for each in medians)
        print(f"{kind:24}{cells}  of {len(usual)}")
    print("\nIn brackets, the longest task. The browser reports none that is under 50 ms.")
    for kind in first.bulk:
        print(f"{kind:24}{''.join(f'{device.bulk[kind]:>22}' for device in devices.values())}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--backup", type=Path)
    given = parser.parse_args()
    three = years.read(given.backup.read_bytes()) if given.backup else years.three_years()
    pasts = {"new": years.newcomer(), "3 years": three, "30 years": years.repeated(three, 10)}
    with sync_playwright() as playwright, Site(build()) as site, ExitStack() as stack:
        devices = {}
        for name, items in pasts.items():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            context = playwright.chromium.launch_persistent_context(
                folder / "profile",
                executable_path=chromium.installed(),
                channel="chromium",
                viewport={"width": 360, "height": 640},
                reduced_motion="reduce",
                service_workers="block",
            )
            devices[name] = Device(stack.enter_context(context), site, folder)
            devices[name].restore_and_back_up(items)
        for measure in Device.look_around, Device.play:
            for _ in range(given.rounds):
                for device in devices.values():  # in turn, so that a busy machine slows all alike
                    measure(device)
        report(devices)


if __name__ == "__main__":
    main()
