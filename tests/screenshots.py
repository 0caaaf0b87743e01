"""Makes the README's pictures from the built site.

PYTHONPATH=engine:pygame_src .venv/bin/python -m tests.screenshots
"""

import json
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import sync_playwright

from tests.e2e import chromium
from tests.e2e.pages import wait_ready
from tests.e2e.server import Site
from tests.sources import build

TESTS = Path(__file__).parent
IMAGES = TESTS.parent / "docs" / "images"

# The picture, the worked game, how many of its moves are made, the window and its pixel density.
PICTURES = [
    ("dominoes.png", "out, with the opening bonus and fives", 8, (375, 667), 2),
    ("deltas.png", "widest board", 28, (1200, 750), 1),
]


def position(name, moves):
    games = map(json.loads, (TESTS / "records" / "games.jsonl").read_text().splitlines())
    head, played = next(game for game in games if game["name"] == name)["record"].split("moves:")
    return "#play=" + quote(f"{head}moves: {' '.join(played.split()[:moves])}")


def main():
    with sync_playwright() as playwright, Site(build()) as site:
        browser = chromium.launch(playwright)
        for image, name, moves, (width, height), density in PICTURES:
            page = browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=density,
                reduced_motion="reduce",
                service_workers="block",
            )
            page.goto(site.url + position(name, moves))
            wait_ready(page)
            if "deltas" in image:
                page.locator("[data-playable]").first.click()
            page.evaluate("() => new Promise((painted) => requestAnimationFrame(painted))")
            page.screenshot(path=IMAGES / image)


if __name__ == "__main__":
    main()
