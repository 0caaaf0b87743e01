"""A player at the table, who has only the rendered tree to go by."""

import random

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.board.shapes import Box
from boneyard_web.play.contest import slug
from boneyard_web.ui.names import GUEST
from tests.ui.fakes import FakeHost, started
from tests.ui.positions import storage_with
from tests.ui.stored import tab
from tests.ui.tree import click, draw, find, find_all, text_of

BOARD = Box(0, 100, 600, 500)


def undrawn_tab(storage, route, *, reloaded=False):
    host = FakeHost(storage)
    app = started(host)
    host.route, host.on_route = route, app.arrive
    app.arrive(route, again=reloaded)
    if app.screen.stage:
        app.screen.stage.resize(BOARD)
    return app


def open_tab(storage, route, *, reloaded=False):
    draw(app := undrawn_tab(storage, route, reloaded=reloaded))
    return app


def sit(contest, **options):
    """A finished game shows its result, as after a reload."""
    return open_tab(storage_with(contest, **options), slug(contest.rules), reloaded=True)


def reload(app):
    return open_tab(app.host.storage, app.host.route, reloaded=True)


def saved(app, game=None):
    return tab(app.host.storage)[0].shelf.load(game or app.host.route)


def moves(app):
    return [str(move) for move in saved(app).round.moves]


def hi_score(app, name=GUEST):
    return tab(app.host.storage)[0].household.hi_score(name)


def press(app, keys):
    """Characters, or a list of the names of keys."""
    for key in keys:
        app.press(key)
        draw(app)


def choose(app, item):
    click(app, "Game")
    click(app, item)


def hand(app):
    return [node.attributes["data-tile"] for node in find_all(app, data_tile=True)]


def offered(app):
    return [node.attributes["data-move"] for node in find_all(app, "button", data_move=True)]


def held(app):
    return [n.attributes["data-tile"] for n in find_all(app, data_tile=True, aria_pressed="true")]


def status(app):
    return text_of(find(find(app, "main"), role="status"))


def log(app):
    return [text_of(line) for line in find(app, role="log").children]


def dialog(app):
    return text_of(find_all(app, "dialog"))


def result(app):
    return find(app, aria_label="Result")


def score_lines(app):
    rows = find_all(result(app), "tr")
    return [(text_of(r.children[0]), text_of(r.children[1]).replace("−", "-")) for r in rows]


def make(app, move):
    """Press the tile, and then its place if that is asked for."""
    if not isinstance(move, Action):
        click(app, data_tile=spell(move.tile))
    if isinstance(move, Action) or held(app):
        click(app, data_move=str(move))


def play_on(app, seed=0, each=lambda: None):
    """To the end of the round. `each` is called whenever the page would have been drawn."""
    source = random.Random(seed)
    while app.screen.turn != "over":
        each()
        if app.screen.turn == "computer":
            app.host.step()
            continue
        tree = draw(app)
        options = (
            find_all(tree, "button", "Show my hand")
            or find_all(find_all(tree, id="targets"), data_move=True)
            or find_all(tree, data_playable=True)
            or find_all(tree, data_move=True)
        )
        source.choice(options).handlers["click"]()


def script_computer(monkeypatch, played):
    """The computer makes the moves of that round."""
    monkeypatch.setattr(
        "boneyard.bots.think", lambda _, view: iter([played.moves[len(view.steps)]])
    )
