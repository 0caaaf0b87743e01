"""Devices that have been played on before a browser test begins, and what they then hold."""

import itertools

from playwright.sync_api import expect

from boneyard.core.moves import Action
from boneyard_web.storage import history
from tests.e2e.database import storage_of
from tests.e2e.pages import NEXT_STEP
from tests.ui.fakes import played_out
from tests.ui.stored import dealt, finished, tab

CLIPBOARD = ["clipboard-read", "clipboard-write"]
# Records the WebAssembly memory, which the page keeps to itself, as `window.memory`.
WATCH_MEMORY = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const result = await instantiate(source, imports);
  window.memory = result.instance.exports.memory ?? imports.env.memory;
  return result;
};
"""


def device(*contests, rounds=0):
    """Its storage, with these games saved and so many finished before. Nothing waits on it."""
    saves, host = tab()
    host.epoch = 1_700_000_000.0
    saves.preferences.change(speed="instant", sound=False)
    for seed in range(rounds):
        contest = finished(seed)
        contest = contest.with_seats(saves.roster.identified(contest.seats))
        history.book(saves.store, history.Finished.of(contest, seed, seed))
    for contest in contests:
        host.advance(1000)
        assert saves.shelf.save(contest)
    return host.storage


def saves_of(page):
    """A copy of what the page has stored."""
    return tab(storage_of(page))[0]


def about_to_win():
    """A game of Dominoes that the player's next bone wins, that bone, and the game after it."""
    for seed in itertools.count(1000):
        end = finished(seed)
        if end.round.outcome.reason == "out" and end.result.verdict == "won":
            before = played_out(dealt(seed), seed, len(end.round.moves) - 1)
            return before, end.round.moves[-1], end
    raise AssertionError


def with_a_choice():
    """A game of Dominoes in which the player can lay either of two bones, and those two moves."""
    for seed in itertools.count(2000):
        contest = played_out(dealt(seed), seed, 3)
        plays = {m.tile: m for m in contest.round.legal_moves if not isinstance(m, Action)}
        if contest.round.turn == 0 and len(plays) == 2:
            return contest, *plays.values()
    raise AssertionError


def type_move(page, move):
    expect(page.locator("html")).to_have_attribute("data-turn", "player")
    page.keyboard.type(f"{move.inner}{move.outer}")


def play_to_the_end(page):
    while step := page.wait_for_function(NEXT_STEP).as_element():
        step.dispatch_event("click")
        step.dispose()  # or the test itself would keep the button in memory


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def download(page, name):
    """Press a button, and give the path of the file that comes."""
    with page.expect_download() as coming:
        press(page, name)
    return coming.value.path()


def choose_backup(page, data):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
    page.locator(".backup input[type=file]").set_input_files(file)


def restore(page, data):
    """With the usual answers. Gives the report."""
    choose_backup(page, data)
    press(page.get_by_role("dialog"), "Restore")
    report = page.get_by_role("dialog", name="Backup restored")
    text = report.inner_text()
    press(report, "OK")
    return text
