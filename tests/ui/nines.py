"""Run by test_new_variant.py, on a copy of the project that has a game called nines."""

import boneyard
from boneyard_web.sharing.links import deal_route, read_route, review_route
from tests.ui.fakes import FakeStorage
from tests.ui.player import hand, open_tab, play_on, reload, saved
from tests.ui.setups import set_up
from tests.ui.stored import backup, restore, tab
from tests.ui.tree import click, find, find_all, submit, text_of

STORAGE = FakeStorage()


def records():
    game = boneyard.new_game("dominoes", "nines", players=6, seed=1)
    while game.turn is not None:
        game.play(str(game.legal_moves()[-1]))
    assert "9-9" in game.record()
    assert boneyard.read_record(game.record().upper()).outcome == game.outcome


def bots():
    for players, level in (2, "easy"), (2, "medium"), (2, "expert"), (6, "expert"):
        game = boneyard.new_game("dominoes", "nines", players=players, seed=2)
        bot, rival = boneyard.bot(level, seed=2), boneyard.bot("easy", seed=2)
        while game.turn is not None:
            game.play((rival if game.turn else bot).choose(game.view(game.turn)))
        assert len(game.outcome.points) == players


def routes():
    app = open_tab(STORAGE, "nines")
    assert app.screen.title == "Nines"
    set_up(app, players=6)
    submit(app)
    assert len(hand(app)) == 7
    assert len(find_all(app, "button.seat")) == 5
    play_on(app)
    assert find(app, aria_label="Result")


def saves():
    app = open_tab(STORAGE, "nines")
    click(app, "Next round") if not saved(app).is_over else submit(app)
    app.host.advance(10_000)
    before = saved(app), hand(app)
    assert (saved(again := reload(app)), hand(again)) == before
    assert "Nines" in text_of(open_tab(STORAGE, "history"))


def links():
    app = open_tab(STORAGE, "history")
    find_all(app, "button.past-game")[0].handlers["click"]()
    app.host.advance(0)
    if app.screen.name == "summary":  # one round may have won the match
        click(app, "Review the last round")
    played = read_route(app.host.route)
    assert (len(played.deal), played.rules.players, bool(played.outcome)) == (55, 6, True)
    assert open_tab(None, review_route(played, 5)).screen.name == "review"
    practice = open_tab(None, deal_route(played.rewound(0), 5))
    assert sorted(hand(practice)) == sorted(f"{a}-{b}" for a, b in played.rewound(0).hands[5])


def backups():
    here, there = tab(STORAGE)[0], tab()[0]
    restore(there, backup(here))
    assert there.shelf.load("nines") == here.shelf.load("nines")


for check in records, bots, routes, saves, links, backups:
    check()
    print(check.__name__)
