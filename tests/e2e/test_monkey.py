"""Thousands of random clicks, keys, resizes and reloads."""

import random
from collections import Counter

import pytest

from boneyard_web.storage.results import SCORES
from tests.e2e.devices import saves_of
from tests.e2e.pages import NEXT_STEP, visit, wait_ready
from tests.ui.positions import WINDOWS, hi_scores_owed, storage_with
from tests.ui.routes import every_screen, shuffled_routes

KEYS = [*"0123456dpdphusnqrfm?+-", "Escape", "Backspace", "Enter", "Space", "Tab", "Shift+Tab"]
KEYS += ["ArrowLeft", "ArrowRight", "ArrowUp", "Shift+ArrowDown", "End", "Escape"]
# Seeds the deals, and notes every ending of a game of Dominoes where a reload will not lose it.
SCRIPT = """
let state = +sessionStorage.seed || 1;
crypto.getRandomValues = (array) => {
  for (let at = 0; at < array.length; at++) array[at] = (state = (state * 48271) % 2147483647) >> 8;
  sessionStorage.seed = state;
  return array;
};
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (row) {
  if (row.key.startsWith("saved:dominoes:")) this.transaction.addEventListener("complete", () => {
    sessionStorage[`write ${sessionStorage.length}`] = JSON.stringify([row.key, row.text]);
  });
  return put.call(this, row);
};
addEventListener("click", (event) => {
  if (event.target.closest("a[href]:not([href^='#'], [download])")) event.preventDefault();
});
"""
WRITES = """() => Object.keys(sessionStorage).filter((key) => key.startsWith("write"))
  .sort((a, b) => a.slice(6) - b.slice(6)).map((key) => JSON.parse(sessionStorage[key]))"""
# The middle of a control: with a purpose, the one that plays on.
CONTROL = f"""([chance, withPurpose]) => {{
  const dialog = document.querySelector("dialog[open]");
  const all = [...(dialog ?? document).querySelectorAll("button, a, input, textarea, canvas")];
  const shown = all.filter((control) => control.checkVisibility());
  const step = ({NEXT_STEP})();
  const onward = shown.includes(step) ? step : shown.findLast((c) => c.matches(".primary"));
  const control = (withPurpose && onward) || shown[Math.floor(chance * shown.length)];
  control?.scrollIntoView({{ block: "nearest", inline: "nearest" }});
  const {{ x, y, width, height }} = (control ?? document.body).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}}"""


@pytest.mark.long
def test_five_thousand_random_actions(open_page, problems):
    page = open_page("#dominoes", storage=storage_with(), script=SCRIPT)
    page.on("filechooser", lambda _: None)
    source, mouse = random.Random(5), page.mouse
    routes, shown = shuffled_routes(source), set()

    def anywhere():
        return [source.uniform(0, page.viewport_size[side]) for side in ("width", "height")]

    def control(*, with_purpose=False):
        return page.evaluate(CONTROL, [source.random(), with_purpose])

    def drag():
        mouse.move(*control())
        mouse.down()
        mouse.move(*anywhere(), steps=2)
        if source.random() < 0.3:
            page.keyboard.press(source.choice(KEYS))
        mouse.up()

    def resize():
        width, height = source.choice(WINDOWS[:-1])
        page.set_viewport_size({"width": width, "height": height})

    def reload():
        page.reload()
        wait_ready(page)

    acts = {
        lambda: mouse.click(*control(with_purpose=True)): 40,
        lambda: mouse.click(*control()): 15,
        lambda: mouse.click(*anywhere(), button=source.choice(["left", "right"])): 8,
        lambda: page.keyboard.press(source.choice(KEYS)): 27,
        lambda: mouse.wheel(0, source.uniform(-300, 300)): 1,
        lambda: visit(page, next(routes)): 2,
        drag: 5,
        resize: 1.5,
        reload: 0.5,
    }
    for number, act in enumerate(source.choices(list(acts), acts.values(), k=5000)):
        act()
        assert not problems.unexpected(), f"after action {number}"
        shown.add(page.get_attribute("html", "data-screen"))
        if number % 500 == 0:
            print(number, page.url)

    assert shown >= {screen.name for screen in every_screen()}
    visit(page, "scores")
    reload()
    owed = hi_scores_owed(page.evaluate(WRITES))
    assert any(owed.values())
    scores = saves_of(page).store.all(SCORES)
    assert Counter({score.player: score.hi_score for score in scores}) == owed
