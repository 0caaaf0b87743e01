"""Pages that stay open from test to test, to spare booting Python, and ways to read the table.

`desktop` has a mouse and a keyboard, and `phone` a touch screen. `sit` empties a page's storage
and puts a game there, as another tab might have.
"""

import re
from base64 import b64encode
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from boneyard_web.games.triangles.scene import centre_of
from boneyard_web.play.contest import slug
from boneyard_web.ui.names import GUEST
from tests.e2e.database import WRITE, rows_of
from tests.e2e.devices import saves_of
from tests.e2e.nostr import Nostr
from tests.e2e.pages import GO, PACE, PATIENCE_MS, wait_ready
from tests.e2e.patience import idle, new_page
from tests.ui.positions import hi_score_owed, storage_with

# Notes each tone that is started, each call that marks a canvas, and each slice of thinking.
WATCH = """
window.seen = { tones: [], draws: 0, slices: 0 };
const spy = (type, name, note) => {
  const real = type.prototype[name];
  type.prototype[name] = function (...given) {
    note(this, ...given);
    return real.apply(this, given);
  };
};
spy(AudioParam, "setValueAtTime", (param, value) => (param.first ??= value));
spy(OscillatorNode, "start", (tone) => seen.tones.push(tone.frequency.first));
const isAsyncio = () => new Error().stack.includes("scheduleCallback"); // it posts messages too
spy(MessagePort, "postMessage", () => isAsyncio() || seen.slices++);
for (const name of ["clearRect", "drawImage", "fill", "stroke", "strokeRect"])
  spy(CanvasRenderingContext2D, name, () => seen.draws++);
new MutationObserver(() => (seen.turned_at = performance.now())).observe(document, {
  subtree: true,
  attributeFilter: ["data-turn"],
});
window.frames_pass = async (many) => {
  while (many--) await new Promise(requestAnimationFrame);
};
"""
_REST = """async () => {
  for (let draws, frames = 0; frames < 600; frames += 2) {
    const isStill = document.getAnimations().every((a) => a.playState !== "running");
    if (isStill && !("busy" in document.documentElement.dataset) && draws === seen.draws) return;
    draws = seen.draws;
    await frames_pass(2);
  }
  throw new Error("the page never comes to rest");
}"""
_SIT = f"""async ([rows, route]) => {{
  await ({GO})("scores");
  await ({WRITE})([rows, true]);
  seen.tones.length = 0;
  if (window.pace) pace.now = Math.max(pace.now, 1e9);
  await ({GO})(route);
  await ({_REST})();
}}"""
_CAMERA = """() => {
  const targets = document.getElementById("targets"), { x, y } = targets.getBoundingClientRect();
  return [x, y, parseFloat(targets.style.getPropertyValue("--unit"))];
}"""
_PIXEL = """([selector, x, y]) => {
  const canvas = document.querySelector(selector), box = canvas.getBoundingClientRect();
  const pen = new OffscreenCanvas(1, 1).getContext("2d"), ratio = canvas.width / box.width;
  pen.drawImage(canvas, -Math.floor((x - box.x) * ratio), -Math.floor((y - box.y) * ratio));
  return [...pen.getImageData(0, 0, 1, 1).data];
}"""


@pytest.fixture(scope="session")
def kept_pages():
    return {}


def _kept(request, size, site_name="site", **device):
    pages, site, problems = map(request.getfixturevalue, ["kept_pages", site_name, "problems"])
    viewport = {"width": size[0], "height": size[1]}
    page = pages.get((size, site_name))
    if page and not page.is_closed() and page.get_attribute("html", "data-state") != "ready":
        page.context.close()
    if page is None or page.is_closed():
        browser = request.getfixturevalue("browser")
        context = browser.new_context(viewport=viewport, service_workers="block", **device)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(WATCH + PACE)
        page = pages[size, site_name] = new_page(context)
        page.goto(site.url)
        wait_ready(page)
    problems.watch(page.context, site)
    page.set_viewport_size(viewport)
    page.emulate_media(reduced_motion="reduce", color_scheme="light")
    return page


@pytest.fixture
def desktop(request, problems):
    return _kept(request, (1280, 800))


@pytest.fixture(scope="session")
def site_with_a_relay(make_site, tmp_path_factory):
    (relay := Nostr(tmp_path_factory.mktemp("relay"))).start()
    yield make_site(relays=(relay.url,))
    relay.stop()


@pytest.fixture
def touring(request, problems, tour):
    """The desktop, or for a tour that needs one, a page with a relay, which is then closed."""
    if not getattr(tour, "needs_a_relay", False):
        yield _kept(request, (1280, 800))
        return
    yield (page := _kept(request, (1280, 800), "site_with_a_relay"))
    page.context.close()


@pytest.fixture
def phone(request, problems):
    return _kept(request, (360, 640), has_touch=True, is_mobile=True)


def sit(page, *contests, route=None, **options):
    """Go to `route`, or else to the first of these games."""
    route = slug(contests[0].rules) if route is None else route
    sit_with(page, storage_with(*contests, **options), route)


def sit_with(page, storage, route):
    page.evaluate(_SIT, [rows_of(storage), route])


def rest(page):
    """Wait until nothing moves."""
    page.evaluate(_REST)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    rest(page)


@contextmanager
def quickly(page, gap=150):
    """Each press comes this many milliseconds after the last, as in a double tap."""
    page.evaluate("(gap) => { pace.gap = gap; }", gap)
    try:
        yield
    finally:
        page.evaluate("() => { pace.gap = 2000; }")


def just_after_the_turn_changes(page, milliseconds):
    """The next press comes so long after that change, however long the test itself has taken."""
    page.evaluate("(later) => { pace.now = seen.turned_at + later - pace.gap; }", milliseconds)


def await_turn(page, turn="player"):
    expect(page.locator("html")).to_have_attribute("data-turn", turn)


def saved(page, game):
    return saves_of(page).shelf.load(game)


def moves(page, game):
    return [str(move) for move in saved(page, game).round.moves]


def hi_score(page, name=GUEST):
    return saves_of(page).household.hi_score(name)


def heard(page):
    """What has sounded since last asked: a whistle is one high tone, and a horn is low ones."""
    tones = page.evaluate("seen.tones.splice(0)")
    if len(tones) == 1 and tones[0] > 1000:
        return "whistle"
    return (tones and ("horn" if max(tones) < 300 else "other")) or None


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def tile(page, name):
    return page.locator(f'button[data-tile="{name}"]')


def target(page, move):
    return page.locator(f'button[data-move="{move}"]')


def hand(page):
    return page.locator("[data-tile]").evaluate_all("(all) => all.map((t) => t.dataset.tile)")


def status(page):
    return page.locator("#app main [role=status]")


def result(page):
    return page.get_by_role("region", name="Result")


def choose(page, menu, item):
    button(page, menu).click()
    page.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{item}")).click()


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def xy(place):
    return place.real, place.imag


def camera(page):
    """Where the board's origin is in the window, and the pixels to its unit."""
    rest(page)
    x, y, unit = page.evaluate(_CAMERA)
    return complex(x, y), unit


def on_screen(page, point):
    origin, unit = camera(page)
    return origin + point * unit


def cell_place(page, x, y):
    return on_screen(page, centre_of((x, y)))


def pixel(page, place, canvas="#board canvas"):
    """Red, green, blue and opacity."""
    return page.evaluate(_PIXEL, [canvas, *xy(place)])


def screenshot(locator):
    """A PNG, in base 64, for a script in the page to read."""
    return b64encode(locator.screenshot()).decode()


def check_ending(page, game):
    expect(result(page)).to_be_in_viewport(ratio=1)
    end = saved(page, game)
    assert end.round.outcome
    assert hi_score(page) == (hi_score_owed(end) if game == "dominoes" else 0)
    expect(page.get_by_role("log").locator("> *")).to_have_count(len(end.round.steps) + 1)


class Fingers:
    """Real touches, which Playwright itself offers only as taps."""

    def __init__(self, page):
        self._page, self._devtools = page, page.context.new_cdp_session(page)

    def send(self, what, *places, **more):
        points = [{"x": p.real, "y": p.imag, "id": n} for n, p in enumerate(places)]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{what}", "touchPoints": points, **more}
        )
        if what == "End":
            idle(self._page)

    def slide(self, *strokes, lift=True):
        """Each stroke is one finger's start and end."""
        self.send("Start", *(start for start, _ in strokes))
        for step in range(1, 5):
            self.send("Move", *(start + (end - start) * step / 4 for start, end in strokes))
        if lift:
            self.send("End")
