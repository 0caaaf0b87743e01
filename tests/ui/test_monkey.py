"""Random presses on whatever is rendered raise nothing, and leave the Hi-Score as it is due."""

import random

import pytest

from boneyard_web.board.gestures import Pointer
from boneyard_web.board.shapes import Box
from boneyard_web.database.store import Store
from boneyard_web.friends.clerk import Clerk
from boneyard_web.storage.players import PLAYERS
from boneyard_web.storage.results import SCORES
from boneyard_web.storage.saved_game import SAVED
from boneyard_web.ui.names import REMOVED
from tests.ui.fakes import FakeHost
from tests.ui.player import open_tab, reload
from tests.ui.positions import WINDOWS, hi_scores_owed, last_move, seated, storage_with
from tests.ui.routes import ROUTES, every_kind_of_table, every_screen, shuffled_routes
from tests.ui.stored import set_aside_in
from tests.ui.tree import draw, find_all, walk

KEYS = [*"0123456dpdphusnqrfm?+-", "Escape", "Backspace", "ArrowLeft", "ArrowRight", "End"]
STEPS_A_ROUTE = 60


def watched_saves(monkeypatch):
    """Every saved game's key and text, since one transaction may both end a game and replace it."""
    writes, put = [], Store.put

    def watched(store, kind, record):
        put(store, kind, record)
        if kind is SAVED:
            writes.append((kind.key_of(record), kind.text_of(record)))

    monkeypatch.setattr(Store, "put", watched)
    return writes


def saved_and_reloaded(app):
    app.host.run(app.saves.store.in_step())
    return reload(app)


def wait(app, tree, source):
    """While the database is slow, the page that stays in sight is the last that could be drawn."""
    host, end = app.host, app.host.milliseconds + source.choice([0, 500, 3000])
    while host.storage.lag and host.tasks and min(host.tasks)[0] <= end:
        host.step()
        show(app, tree)
    host.advance(max(end - host.milliseconds, 0))


def show(app, tree):
    if not app.is_busy:
        app.refresh()
    if not app.is_busy:
        tree[:] = draw(app)


def one_slice(host, work, *, then):
    """A device so slow that all thinking is cut short. Searches have their own tests."""

    def run():
        host.milliseconds += 2000
        while isinstance(getattr(work, "__self__", None), Clerk) and work():
            pass  # it is never cut short
        if not work():
            then()

    return host.later(0, run)


def work_a_control(app, tree, source):
    nodes = [node for node in walk(find_all(tree, "dialog") or tree) if node.handlers]
    useful = [n for n in nodes if {"data-move", "data-playable", "data-rest"} & {*n.attributes}]
    if not nodes:
        return app.host.go(source.choice(ROUTES))
    node = source.choice(useful if useful and source.random() < 0.8 else nodes)
    event, handler = source.choice(list(node.handlers.items()))
    if event == "keys":
        return app.handle(source.choice(list(handler.values())))
    if event == "change":
        values = [option.attributes["value"] for option in find_all(node, "option")]
        numeric = node.attributes.get("type") == "range"
        return handler(source.choice(values or ["3", "20", *([] if numeric else ["Ann", ""])]))
    return event == "upload" or handler()


def use_a_finger(app, tree, source):
    gestures, tiles = app.screen.gestures, find_all(tree, data_tile=True)
    if gestures is None or app.dialogs.current:
        return
    place = complex(source.uniform(0, 600), source.uniform(0, 600))
    pointer = Pointer(source.randrange(2), place, is_finger=True)
    acts = [gestures.press_board, gestures.cancel, *[gestures.move, gestures.release] * 3]
    acts.append(lambda p: gestures.press_minimap(p, Box(500, 500, 600, 580)))
    if tiles:
        tile = tuple(map(int, source.choice(tiles).attributes["data-tile"].split("-")))
        acts += [
            lambda p: gestures.press_tile(p, tile, Box(0, 500, 600, 600), [100 + 550j, 400 + 550j]),
            lambda _: gestures.right_click(tile),
        ]
    source.choice(acts)(pointer)


def resize(app, source):
    app.host.size = width, height = source.choice(WINDOWS)
    if app.screen.stage:
        app.screen.stage.resize(Box(0, 0, width, height * 0.6))


def wander(seed, steps, monkeypatch, lag=0):
    """Returns the kinds of screen that were shown."""
    monkeypatch.setattr(FakeHost, "in_slices", one_slice)
    source, writes = random.Random(seed), watched_saves(monkeypatch)
    deals, routes, shown = random.Random(seed), shuffled_routes(source), set()
    monkeypatch.setattr(random, "SystemRandom", lambda: deals)
    monkeypatch.setattr("os.urandom", deals.randbytes)
    monkeypatch.setattr("boneyard.bots.Random", lambda given=seed: random.Random(given))
    storage = storage_with(seated(last_move("dominoes")))  # so that some Hi-Score is owed
    storage.lag = lag
    app = open_tab(storage, "dominoes")
    tree = draw(app)
    acts = {
        work_a_control: 50,
        use_a_finger: 15,
        lambda app, tree, source: resize(app, source): 1,
        lambda app, tree, source: app.press(source.choice(KEYS)): 10,
        wait: 25,
        None: 1,
    }
    for step, act in enumerate(source.choices(list(acts), acts.values(), k=steps), start=1):
        if step % STEPS_A_ROUTE == 0:
            app.host.go(next(routes))
            app.host.advance(4 * lag)
        elif act is None:
            tree = draw(app := saved_and_reloaded(app))
        else:
            act(app, tree, source)
        if app.screen.stage and not app.screen.stage.is_open:
            resize(app, source)
        show(app, tree)
        if app.screen.stage:
            app.screen.stage.frame()
        shown |= {type(app.screen), type(getattr(app.screen, "_kind", app.screen))}

    owed = hi_scores_owed(writes)
    assert owed
    saves = saved_and_reloaded(app).saves
    scores = {score.player: score.hi_score for score in saves.store.all(SCORES)}
    for player in (each.id for each in saves.store.all(PLAYERS)):
        is_removed = saves.roster.name(player) == REMOVED
        assert scores.pop(player, 0) == (0 if is_removed else owed[player])
        del owed[player]
    assert (scores, dict(owed), set_aside_in(saves)) == ({}, {}, [])
    return shown


@pytest.mark.parametrize("lag", [0, 200])
def test_random_input(lag, effort, monkeypatch):
    assert len(wander(0, effort(1000, 2500), monkeypatch, lag)) > 5


@pytest.mark.long
@pytest.mark.parametrize(("seed", "lag"), [(1, 0), (2, 0), (3, 0), (4, 0), (5, 20), (6, 700)])
def test_random_input_on_every_screen(seed, lag, monkeypatch):
    assert wander(seed, 6000, monkeypatch, lag) == every_screen() | every_kind_of_table()
