"""The browser as people really set it: translating, darkening, and short of memory or storage."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.tabletop import button, rest, result, screenshot, sit, tile
from tests.ui.positions import fork, named, seated, starter, storage_with

# As Chrome does, it swaps each piece of text for one in <font> elements, and does so again for new
# text. With `copies`, as Safari does, it also swaps inline elements for copies of them.
TRANSLATOR = """(copies) => {
  const app = document.getElementById("app");
  const translate = () => {
    const walker = document.createTreeWalker(app, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((t) => t.data.trim() && !t.parentNode.closest("font"))) {
      const font = document.createElement("font"), holder = text.parentNode;
      font.textContent = `«${text.data}»`;
      text.replaceWith(font);
      if (copies && holder.matches("b") && !holder.children[1])
        holder.replaceWith(holder.cloneNode(true));
    }
  };
  window.translator = new MutationObserver(translate);
  translator.observe(app, { childList: true, characterData: true, subtree: true });
  translate();
}"""
# Empties the canvases as a browser does, and gives them back with the event that it sends.
WIPE = """(which) => {
  const all = [...(which === "sprites" ? [] : document.querySelectorAll("canvas")), ...sprites];
  for (const canvas of all) canvas.getContext("2d").reset();
  if (which === "unannounced") document.dispatchEvent(new Event("visibilitychange"));
  else for (const canvas of all) canvas.dispatchEvent(new Event("contextrestored"));
}"""
NOTE_SPRITES = """() => {
  if (window.sprites) return sprites.clear();
  window.sprites = new Set();
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
    sprites.add(image);
    drawImage.call(this, image, ...place);
  };
}"""
PICTURES = "() => [...document.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL())"
COLOUR = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt());
  const picture = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(picture, 0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data];
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


@pytest.mark.parametrize("copies", [False, True])
def test_a_translated_page_goes_on_changing_and_stays_translated(desktop, copies):
    def words():
        return desktop.locator("#app main").text_content()

    def play():
        sit(desktop, seated(named("must-draw")), learned=frozenset({"dominoes"}))
        yield
        for key in "dddd":
            desktop.keyboard.press(key)
            yield words()
        desktop.keyboard.press("p")
        yield words()

    _, *plain = play()
    game = play()
    next(game)
    desktop.evaluate(TRANSLATOR, copies)
    try:
        translated = list(game)
    finally:
        desktop.evaluate("translator.disconnect()")
    assert "Boneyard: 10 bones" in plain[-1]
    assert [re.sub("[«»]", "", text) for text in translated] == plain
    assert not [text for text in translated if re.sub("«[^«»]*»", "", text).strip()]


@pytest.mark.parametrize("which", ["all", "sprites", "unannounced"])
def test_a_canvas_that_was_lost_is_painted_again(desktop, which):
    desktop.evaluate(NOTE_SPRITES)
    sit(desktop, seated(starter()))
    before = desktop.evaluate(PICTURES)
    desktop.evaluate(WIPE, which)
    rest(desktop)
    assert desktop.evaluate(PICTURES) == before
    tile(desktop, "1-2-2").click()
    desktop.keyboard.press("Escape")
    rest(desktop)
    assert desktop.evaluate(PICTURES) == before


@pytest.mark.parametrize("prefers", ["dark", "light"])  # with light, no page can opt out
def test_forced_dark_mode_leaves_the_bones_ivory(open_page, prefers):
    page = open_page(
        "#dominoes",
        storage=storage_with(seated(fork()), theme="light"),
        dark=prefers == "dark",
    )
    expect(tile(page, "0-0")).to_be_visible()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    blank = screenshot(page.locator('[data-tile="0-0"] i').first)
    assert min(page.evaluate(COLOUR, blank)) > 150
    back = screenshot(page.locator(".backs > i").first)
    assert prefers == "light" or min(page.evaluate(COLOUR, back)) > 150


def test_on_an_iphone_the_first_result_asks_for_lasting_storage_and_says_how_to_keep_it(open_page):
    count = "window.asked = 0; navigator.storage.persist = async () => !++asked;"
    storage = storage_with(seated(named("last-bone")))
    page = open_page("#dominoes", storage=storage, user_agent=IPHONE, script=count, size=(360, 640))
    assert page.evaluate("asked") == 0
    page.locator("[data-playable]").click()
    button(result(page), "Keep them").press("Enter")
    assert page.evaluate("asked") == 1
    page.get_by_role("link", name="Go to History").click()
    expect(button(page, "Back up")).to_be_visible()
