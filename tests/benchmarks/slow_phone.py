"""The longest tasks in a round against the expert, with the processor slowed four times.

    .venv/bin/python tests/benchmarks/slow_phone.py [--rounds N] [GAME ...]

Each round is a first visit, at 360x640, so the first use of each part is counted too. The baseline
is the same deal at full speed. Chromium reports only the tasks that take over 50 ms.
"""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from tests.e2e import chromium  # noqa: E402
from tests.e2e.database import new_device  # noqa: E402
from tests.e2e.pages import NEXT_STEP, PACE, wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.sources import build  # noqa: E402
from tests.ui.positions import random_play, seated, storage_with  # noqa: E402

GAMES = ("dominoes", "deltas", "fives", "partners", "scored", "train")
PHONE = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2, "has_touch": True}
SLOWDOWN = 4
LONG_MS = 100
COLD_MS = 2000  # the browser compiles each part of Python as it is first used
# It runs in the page, since each question from outside would be a task of its own.
PLAY = f"""async () => {{
  const tasks = [], pause = () => new Promise((next) => setTimeout(next, 150));
  const began = performance.now();
  const note = (entries) => entries.forEach((e) => tasks.push([e.startTime - began, e.duration]));
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({{ type: "longtask" }});
  for (let step; (step = ({NEXT_STEP})()) !== "over"; await pause()) step?.click();
  for (let n = 0; n < 10; n++) await pause(); // the result's animation
  note(observer.takeRecords());
  return [document.querySelector("[role=log]").children.length, tasks];
}}"""


def play(browser, site, game, seed, slowdown):
    """The number of moves, and when each long task began and how long it took, in ms."""
    contest = seated(next(random_play(game, seed)), level="expert")
    storage = storage_with(contest, speed="normal")
    with new_device(browser, site, storage, service_workers="block", **PHONE) as context:
        context.add_init_script(PACE)
        page = context.new_page()
        page.goto(f"{site.url}#{game}")
        wait_ready(page)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        return page.evaluate(PLAY)


def summary(tasks):
    longest = f"{max(tasks):.0f}" if tasks else "under 50"
    return f"{sum(task > LONG_MS for task in tasks)} ({longest})"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--rounds", type=int, default=2, help="of each game")
    options = parser.parse_args()
    print(f"{'':10}slowed  moves  over {LONG_MS} ms (longest): at first, later")
    with sync_playwright() as playwright, Site(build(require_bytecode=True)) as site:
        browser = chromium.launch(playwright)
        for game in options.games:
            for slowdown in (1, SLOWDOWN):
                rounds = [play(browser, site, game, n, slowdown) for n in range(options.rounds)]
                moves, tasks = sum(n for n, _ in rounds), [t for _, some in rounds for t in some]
                cold = summary([took for began, took in tasks if began < COLD_MS])
                warm = summary([took for began, took in tasks if began >= COLD_MS])
                print(f"{game:10}{slowdown:5}x{moves:7}{cold:>28}{warm:>14}", flush=True)


if __name__ == "__main__":
    main()
