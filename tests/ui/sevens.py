"""Run by test_new_variant.py, on a copy of the project that has a family called sevens."""

import os
import random
from functools import partial

import boneyard.bots
from boneyard.core.moves import Action
from boneyard_web.sharing.links import read_route, review_route
from tests.ui.fakes import FakeStorage
from tests.ui.player import open_tab, play_on, saved
from tests.ui.setups import set_up
from tests.ui.tree import find, submit

STORAGE = FakeStorage()
# One game, since the chain's layout does not keep room for every double that sevens allows.
os.urandom, random.SystemRandom = random.Random(1).randbytes, partial(random.Random, 1)
boneyard.bots.Random = lambda seed=1: random.Random(seed)


def records():
    game = boneyard.new_game("dominoes", "sevens", players=3, seed=1)
    while game.turn is not None:
        game.play(str(boneyard.bot("medium", seed=1).choose(game.view(game.turn))))
    assert boneyard.read_record(game.record().upper()).record() == game.record()


def table():
    app = open_tab(STORAGE, "sevens")
    set_up(app, players=2)
    submit(app)
    play_on(app)
    assert find(app, aria_label="Result")
    for step in saved(app).round.steps[1:]:
        if not isinstance(step.move, Action):
            ends = {end.arm: end.number for end in step.board.ends}
            assert ends[step.move.arm] + step.move.inner == 7


def links():
    played = saved(open_tab(STORAGE, "sevens", reloaded=True)).round
    assert played.outcome
    assert read_route(review_route(played, 1)) == played
    assert open_tab(None, review_route(played, 1)).screen.name == "review"


for check in records, table, links:
    check()
    print(check.__name__)
