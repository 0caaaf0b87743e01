"""Start-up of the built site, in turn with a bare page on stock Pyodide.

    .venv/bin/python tests/benchmarks/startup.py [--rounds N]

Each visit is a new Chromium with an empty profile. The server behaves as GitHub Pages does.
"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from boneyard_cli.site import runtime  # noqa: E402
from tests.e2e import chromium  # noqa: E402
from tests.e2e.pages import NEXT_STEP  # noqa: E402
from tests.e2e.server import Site, gzipped  # noqa: E402
from tests.sources import build  # noqa: E402

NETWORKS = {"loopback": {}, "20 Mbit/s, 40 ms": {"megabits": 20, "delay": 0.04}}
BARE_PAGE = b"""<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("pass");
window.playable = performance.now();
</script>"""
# Playable: the frame that shows the hand and the board has been drawn, and it is the player's turn.
WATCH = """
new MutationObserver((_, observer) => {
  const { state, turn } = document.documentElement?.dataset ?? {};
  const isPainted = document.querySelector("#board canvas")?.style.width; // set within that frame
  if (state !== "ready" || turn !== "player" || !isPainted) return;
  observer.disconnect();
  setTimeout(() => (window.playable = performance.now()));
}).observe(document, { attributes: true, subtree: true });

const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const result = await instantiate(source, imports);
  window.memory = result.instance.exports.memory ?? imports.env.memory;
  return result;
};
"""
BYTES_BEFORE_PLAY = """performance.getEntries()
  .filter((entry) => entry.encodedBodySize && entry.responseEnd < playable)
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


@contextmanager
def new_page(playwright):
    # A profile on disk, as a player has: a private window would not cache the largest file.
    with tempfile.TemporaryDirectory() as profile:
        options = {"executable_path": chromium.installed()}
        with playwright.chromium.launch_persistent_context(profile, **options) as context:
            context.set_default_timeout(120_000)
            context.add_init_script(WATCH)
            page = context.pages[0]
            page.wait_for_timeout(1000)  # the browser's own start is not being measured
            yield page


def visit(page, site, route=""):
    """Seconds until the page is playable."""
    page.goto("about:blank")
    site.sent.clear()
    page.goto(site.url + route, wait_until="commit")
    return page.wait_for_function("() => window.playable", polling=250).json_value() / 1000


def megabytes(site):
    return sum(sent.size for sent in site.sent) / 1e6


def measure_round(playwright, ours, bare, figures):
    with new_page(playwright) as page:
        figures["bare page, s"].append(baseline := visit(page, bare))
        figures["bare page, MB"].append(megabytes(bare))
    with new_page(playwright) as page:
        # Triangles, where the player moves first: in Dominoes the computer's pauses would count.
        figures["first visit, s"].append(seconds := visit(page, ours, "#deltas"))
        figures["first visit over bare page"].append(seconds / baseline)
        paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
        figures["first paint, s"].append(paint / 1000)
        figures["before play, MB"].append(page.evaluate(BYTES_BEFORE_PLAY) / 1e6)
        page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
        figures["first visit, MB"].append(megabytes(ours))

        figures["later visit, s"].append(visit(page, ours, "#deltas"))
        page.evaluate("navigator.serviceWorker.ready.then((it) => it.update()).then(() => {})")
        figures["later visit, MB"].append(megabytes(ours))


def memory_in_play(playwright, site):
    """The most MiB of WebAssembly memory and JavaScript heap, at the end of a game of each kind."""
    sizes = []
    with new_page(playwright) as page:
        page.emulate_media(reduced_motion="reduce")
        devtools = page.context.new_cdp_session(page)
        for route in ("#dominoes", "#deltas"):
            page.goto(site.url + route)
            while step := page.wait_for_function(NEXT_STEP).as_element():
                step.evaluate("(button) => button.click()")
            heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
            sizes.append((page.evaluate("memory.buffer.byteLength") + heap) / 2**20)
    return max(sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    files = build(require_bytecode=True)
    # The real list of packages, which is not among the pinned files, would add 27 KB.
    lock_file = json.dumps(runtime.LOCK_FILE).encode()
    stock = runtime.obtain().files | {"index.html": BARE_PAGE, "pyodide-lock.json": lock_file}
    sizes = {name: len(gzipped(content)) for name, content in (stock | files).items()}
    first = "index.html", "assets/first-", "assets/loader-", "assets/updates-"
    home = [name for name in files if name.startswith(first)]
    print(f"Home screen: {sum(sizes[name] for name in home) / 1000:.1f} KB")

    with sync_playwright() as playwright:
        for network, limits in NETWORKS.items():
            figures = defaultdict(list)
            with (
                Site(files, compress=True, **limits) as ours,
                Site(stock, compress=True, **limits) as bare,
            ):
                for _ in range(rounds):
                    measure_round(playwright, ours, bare, figures)
            print(f"\n{network}: median of {rounds} (least to most)")
            for name, values in figures.items():
                spread = f"({min(values):.2f} to {max(values):.2f})"
                print(f"  {name:28}{statistics.median(values):6.2f}  {spread}", flush=True)
        with Site(files) as site:
            print(f"\nMemory in play: {memory_in_play(playwright, site):.0f} MiB")


if __name__ == "__main__":
    main()
