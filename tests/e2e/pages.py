"""Waiting for the page, in any browser."""

# Generous, for a busy machine: no test that passes ever waits this long.
PATIENCE_MS = 30_000

# The button that a player in a hurry would press next, "over", or null while there is none.
NEXT_STEP = """() => {
  const { state, turn } = document.documentElement.dataset;
  if (state === "error") throw new Error(document.getElementById("crash-details").value);
  if (state !== "ready" || turn !== "player") return turn === "over" ? turn : null;
  const choices = [".target[data-move]", "[data-playable]", "button[data-move]"];
  return choices.map((choice) => document.querySelector(choice)).find(Boolean) ?? null;
}"""
# The quick way to the end of a round. Real input has its own tests.
FINISH = f"""async () => {{
  for (let step, moved = performance.now(); (step = ({NEXT_STEP})()) !== "over"; ) {{
    if (step) step.click(), (moved = performance.now());
    if (performance.now() > moved + {4 * PATIENCE_MS}) throw new Error("the turn never came");
    await new Promise((next) => setTimeout(next, step ? 0 : 20));
  }}
}}"""

# Presses are two seconds apart by the events' clock, and long after any change, on any machine.
# See tabletop.quickly.
PACE = """
window.pace = { gap: 2000, now: 1e9 };
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => (pace.now += pace.gap), true);
Object.defineProperty(Event.prototype, "timeStamp", { get: () => pace.now });
"""
# Until the page has had what it awaits from the database, and is drawn. It needs no timer.
IDLE = """() => {
  const root = document.documentElement;
  const isBusy = () => root?.matches("[data-state=ready][data-busy]");
  return isBusy() && new Promise((done) => {
    const watcher = new MutationObserver(() => isBusy() || done(watcher.disconnect()));
    watcher.observe(root, { attributes: true });
  });
}"""
GO = f"""async (route) => {{
  if (location.hash.slice(1) !== route) await new Promise((arrived) => {{
    addEventListener("hashchange", arrived, {{ once: true }});
    location.hash = route;
  }});
  await ({IDLE})();
}}"""


def visit(page, route):
    """Returns once the page has gone to the new address."""
    page.evaluate(GO, route)


def wait_ready(page):
    """Wait until Python has started, and fail at once, with the cause, if it could not."""
    root = page.locator("html[data-state=ready], html[data-state=error]")
    root.wait_for(state="attached", timeout=3 * PATIENCE_MS)
    assert root.get_attribute("data-state") == "ready", (
        f"{root.get_attribute('data-problem')}: {page.text_content('#failure-details')}"
    )
