"""How the table responds on the fullest board, and how long the expert thinks in the page.

    .venv/bin/python tests/benchmarks/table.py [--rounds N] [--games N]

The board's baseline is a bare JavaScript page that copies as many sprites to a canvas of the same
size. The expert's is the medium level. Without a GPU, the main thread also fills the pixels.
"""

import argparse
import cmath
import statistics
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / name) for name in ("engine", "pygame_src", ".")]

from playwright.sync_api import sync_playwright  # noqa: E402

from boneyard.core.tiles import spell  # noqa: E402
from tests.e2e import chromium  # noqa: E402
from tests.e2e.pages import IDLE, NEXT_STEP, wait_ready  # noqa: E402
from tests.e2e.server import Site  # noqa: E402
from tests.e2e.tabletop import (  # noqa: E402
    WATCH,
    button,
    camera,
    middle,
    rest,
    saved,
    sit,
    target,
    tile,
    xy,
)
from tests.sources import build  # noqa: E402
from tests.ui.positions import own_turns, plays, random_play, seated  # noqa: E402

DEVICES = {"360x640 at 2x": (360, 640, 2), "1440x900": (1440, 900, 1)}
PAN_FRAMES = 60  # once round a circle, at 11 pixels a frame
BARE_BOARD = """([width, height, unit, tiles]) => {
  const ratio = devicePixelRatio, canvas = document.createElement("canvas");
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  canvas.style.width = `${width}px`;
  document.body.replaceChildren(canvas);
  const step = unit * ratio, pen = canvas.getContext("2d");
  const sprites = Array.from({ length: tiles }, () => {
    const sprite = document.createElement("canvas");
    sprite.width = sprite.height = 2.8 * step;
    sprite.getContext("2d").fillRect(0, 0, 2 * step, 1.7 * step);
    return sprite;
  });
  onpointermove = onpointerup = ({ x, y }) => requestAnimationFrame(() => {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    sprites.forEach((sprite, n) => pen.drawImage(sprite,
      Math.round(x - width / 2 + (n % 18) * step), Math.round(y - height / 2 + (n % 5) * step)));
  });
}"""
# From the moment that the button is let go until the next frame has been painted.
TIME_TAP = f"""() => {{
  window.shown = new Promise((done) => addEventListener("pointerup", ({{ timeStamp }}) =>
    requestAnimationFrame(async () => {{
      const saving = ({IDLE})();
      if (saving) await saving.then(() => new Promise(requestAnimationFrame));
      const {{ port1, port2 }} = new MessageChannel();
      port1.onmessage = () => done(performance.now() - timeStamp);
      port2.postMessage(null);
    }}), {{ once: true }}));
}}"""
# Plays a game out. Gives the time from each move to the computer's next, and the frames meanwhile.
TIME_THINKING = f"""async () => {{
  const log = document.querySelector("[role=log]"), moves = [], frames = [];
  let since = performance.now();
  const watcher = new MutationObserver(() => {{
    moves.push([log.children.length, performance.now() - since]);
    since = performance.now();
  }});
  watcher.observe(log, {{ childList: true }});
  for (let step; (step = ({NEXT_STEP})()) !== "over"; ) {{
    if (step) await frames_pass(3), step.click();
    const begun = performance.now();
    await frames_pass(1);
    if (!step) frames.push(performance.now() - begun);
  }}
  watcher.disconnect();
  return [moves, frames];
}}"""


def new_page(browser, width, height, scale):
    viewport = {"width": width, "height": height}
    context = browser.new_context(
        viewport=viewport, device_scale_factor=scale, service_workers="block"
    )
    context.set_default_timeout(300_000)
    context.add_init_script(WATCH)
    return context.new_page()


def open_site(browser, site, *device):
    page = new_page(browser, *device)
    page.goto(site.url)
    wait_ready(page)
    return page


def pan(page, start):
    """Milliseconds of the main thread's processor time a frame: in all, and in script."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent():
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        seconds = {metric["name"]: metric["value"] for metric in metrics}
        return seconds["TaskDuration"], seconds["ScriptDuration"]

    page.mouse.move(*xy(start))
    page.mouse.down()
    before = spent()
    for frame in range(PAN_FRAMES):  # the browser delivers one move a frame
        page.mouse.move(*xy(start + cmath.rect(110, frame / 10)))
    after = spent()
    page.mouse.up()
    devtools.detach()
    return [(end - begun) * 1000 / PAN_FRAMES for begun, end in zip(before, after, strict=True)]


def tap(page, place):
    page.mouse.move(*xy(place))
    page.mouse.down()
    rest(page)
    page.evaluate(TIME_TAP)
    page.mouse.up()
    return page.evaluate("shown")


def idle_draws(page):
    rest(page)
    before = page.evaluate("seen.draws")
    page.wait_for_timeout(1000)
    return page.evaluate("seen.draws") - before


def measure_board(page, bare, rounds):
    *_, played, _ = filter(plays, own_turns("most tiles on the board"))  # the last would end it
    move, figures = plays(played)[0], defaultdict(lambda: ([], []))

    def note(name, ours, baseline):
        figures[name][0].append(ours)
        figures[name][1].append(baseline)

    for _ in range(rounds):
        sit(page, seated(played), speed="normal")
        button(page, "Fit").click()
        box, (_, unit) = page.locator("#board").bounding_box(), camera(page)
        bare.evaluate(BARE_BOARD, [box["width"], box["height"], unit, len(played.board.placements)])
        centre = complex(box["width"], box["height"]) / 2
        whole, script = zip(
            pan(page, middle(page.locator("#board"))), pan(bare, centre), strict=True
        )
        note("ms a panning frame", *whole)
        note("  of which in script", *script)
        note("draws in an idle second", idle_draws(page), idle_draws(bare))
        taking = tap(page, middle(tile(page, spell(move.tile))))
        note("ms to show a tile taken up", taking, tap(bare, centre))
        rest(page)
        note("ms to show it placed", tap(page, middle(target(page, move))), tap(bare, centre))
    return figures


def spread(values):
    return f"{statistics.median(values):6.1f} ({min(values):.1f} to {max(values):.1f})"


def measure_thinking(page, game, level, games):
    thoughts, frames = [], []
    for seed in range(games):
        start = next(played for played in random_play(game, seed) if played.turn == 0)
        sit(page, seated(start, level=level))
        moves, more_frames = page.evaluate(TIME_THINKING)
        end = saved(page, game).round
        for logged, milliseconds in moves:
            before = end.rewound(min(logged, len(end.moves)) - 1)
            if before.turn and before.legal_moves[1:]:  # forced moves would flatter the median
                thoughts.append(milliseconds)
        frames += more_frames
    median, longest = statistics.median(thoughts) / 1000, max(thoughts) / 1000
    return f"{len(thoughts):5} {median:12.2f} {longest:13.2f} {max(frames, default=0):18.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=7, help="on the board")
    parser.add_argument("--games", type=int, default=4, help="of each kind, at each level")
    options = parser.parse_args()
    with sync_playwright() as playwright, Site(build(require_bytecode=True)) as site:
        browser = chromium.launch(playwright)
        for name, device in DEVICES.items() if options.rounds else ():
            page, bare = open_site(browser, site, *device), new_page(browser, *device)
            bare.goto("about:blank")
            print(f"\n{name:34}{'median (least to most)':26}bare page")
            for what, (ours, baseline) in measure_board(page, bare, options.rounds).items():
                print(f"  {what:32}{spread(ours):24}{spread(baseline)}", flush=True)
            page.context.close()
            bare.context.close()

        page = open_site(browser, site, *DEVICES["360x640 at 2x"])
        print(f"\n{'Thinking':20}moves   median (s)   longest (s) longest frame (ms)")
        for game in ("dominoes", "deltas", "fives", "scored") if options.games else ():
            for level in ("medium", "expert"):
                figures = measure_thinking(page, game, level, options.games)
                print(f"  {game:10}{level:8}{figures}", flush=True)


if __name__ == "__main__":
    main()
