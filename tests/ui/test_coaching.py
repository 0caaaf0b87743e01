"""Hints, undo and the review, as the table offers them."""

import itertools
import re

import pytest

from boneyard.core.round import Round
from boneyard.core.tiles import spell
from boneyard_web.play.contest import GAMES
from tests.engine.tables import after
from tests.ui.player import (
    choose,
    dialog,
    held,
    hi_score,
    moves,
    offered,
    press,
    reload,
    saved,
    sit,
    status,
)
from tests.ui.positions import (
    CLASSICS,
    first,
    fork,
    named,
    own_turns,
    plays,
    random_play,
    seated,
    starter,
    stuck,
    worked,
)
from tests.ui.tree import click, find, find_all, text_of


def take_hint(app):
    press(app, "h")
    if dialog(app):
        click(app, "Show the hint")
    app.host.settle()


@pytest.mark.parametrize("key", ["h", "u"])
def test_the_cost_is_told_before_the_first_use_and_may_be_declined(key):
    app = sit(before := seated(fork()))
    press(app, key)
    assert "Hi-Score" in dialog(app)
    click(app, "Cancel")
    app.host.settle()
    assert saved(app) == before


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_offers_a_legal_move_with_a_reason_and_a_figure_in_the_games_measure(game):
    played = first(game, lambda p: p.turn == 0 and len(p.steps) > 8 and plays(p)[1:])
    app = sit(seated(played))
    take_hint(app)
    figure = r"lead: [+−]?[\d.]+ pts?" if played.rules.is_for_points else r"chance: \d{1,3}%"
    assert re.search(rf"\w+ \w+ \w+[^%]* {figure}\.$", status(app))
    assert saved(app).round == played
    assert str(app.screen.state.hint.move) in offered(app)
    assert {*offered(app)} <= {str(move) for move in played.legal_moves}


def test_a_hint_that_comes_after_the_move_is_dropped():
    app = sit(seated(fork(), assisted=True))
    press(app, "h31")
    app.host.settle()
    assert "%" not in status(app)


@pytest.mark.parametrize(("name", "change"), [("blocked, won", 0), ("blocked, lost", -17)])
def test_after_a_hint_no_gain_is_added_and_a_loss_still_counts(name, change):
    app = sit(seated(own_turns(name)[-1]), assist=False)
    take_hint(app)
    app = reload(app)
    press(app, "p")
    assert (app.screen.turn, hi_score(app)) == ("over", change)


def test_a_hint_is_not_charged_for_where_assist_has_shown_the_only_move():
    app = sit(seated(own_turns("blocked, won")[-1]))
    press(app, "h")
    assert (dialog(app), "%" in status(app), "only pass" in status(app)) == ("", False, True)
    press(app, "p")
    assert hi_score(app) == 50


def test_undo_goes_back_to_the_previous_turn_and_never_past_the_opening():
    app = sit(seated(fork()))
    press(app, "u")
    click(app, "Undo")
    app.host.settle()
    assert (moves(app), saved(app).assisted) == (["6-6", "6-3"], True)
    press(app, "u")
    app.host.settle()
    assert (moves(app), dialog(app)) == (["6-6", "6-3"], "")


@pytest.mark.parametrize("auto_draw", [False, True])
def test_with_no_choice_made_there_is_nothing_to_undo_and_nothing_to_pay(auto_draw):
    app = sit(seated(after(stuck(), "draw draw draw 6-0")), auto_draw=auto_draw)
    app.host.settle()
    before = saved(app)
    assert find(app, "button", "Undo").attributes["aria-disabled"] == "true"
    press(app, "u")
    assert (dialog(app), saved(app), "no choice" in status(app)) == ("", before, True)


@pytest.mark.parametrize("game", GAMES)
def test_undo_returns_to_the_last_real_choice(game):
    positions = [named("forced-pass")] if game == "dominoes" else []
    positions += [p for p in random_play(game, 1) if p.turn == 0][2::4]
    for played in positions:
        *earlier, _ = itertools.accumulate(played.moves, Round.after, initial=played.rewound(0))
        choices = [p for p in earlier if p.turn == 0 and len(p.legal_moves) > 1]
        app = sit(seated(played, assisted=True))
        press(app, "u")
        assert saved(app).round == (choices[-1] if choices else played)


@pytest.mark.parametrize("key", ["h", "u"])
def test_after_help_no_bonus_is_promised(key):
    app = sit(seated(fork()))
    assert "Bonus +25 if you win" in text_of(app)
    press(app, key)
    click(app, {"h": "Show the hint", "u": "Undo"}[key])
    app.host.settle()
    assert "if you win" not in text_of(app)
    assert "A win adds nothing" in text_of(app)
    assert not find_all(app, "span.points")


@pytest.mark.parametrize("assist", [True, False])
@pytest.mark.parametrize("game", CLASSICS)
def test_a_tap_on_the_hinted_tile_keeps_the_hint(game, assist):
    played = first(
        game, lambda p: p.turn == 0 and plays(p)[1:] and len({m.tile for m in plays(p)}) == 1
    )
    app = sit(seated(played), assist=assist)
    take_hint(app)
    advice, move = status(app), app.screen.state.hint.move
    click(app, data_tile=spell(move.tile))
    assert (status(app), held(app), saved(app).round) == (advice, [spell(move.tile)], played)
    assert str(move) in offered(app)
    click(app, data_tile=spell(move.tile))
    assert (status(app), held(app)) == (advice, [])


def test_a_finished_game_cannot_be_undone():
    app = sit(before := seated(worked("blocked, lost")))
    press(app, "u")
    assert (dialog(app), saved(app), hi_score(app)) == ("", before, -17)


@pytest.mark.parametrize(("item", "answer"), [("New", "New game"), ("Exit", "Quit")])
def test_thinking_stops_at_once_on_new_or_exit(item, answer, monkeypatch):
    thoughts = []

    def think(_, view):
        for thought in itertools.count():
            thoughts.append(thought)
            if thought == 3:
                choose(app, item)
                click(app, answer)
            assert thought < 10
            yield view.legal_moves[0]

    monkeypatch.setattr("boneyard.bots.think", think)
    app = sit(seated(starter(), level="expert"))
    press(app, "d")
    app.host.settle()
    assert thoughts == [0, 1, 2, 3]
    assert len(saved(app, "deltas").round.moves) == (item == "Exit")


def test_a_slow_device_moves_within_the_time_allowed(monkeypatch):
    def think(_, view):
        while True:
            app.host.milliseconds += 20
            yield view.legal_moves[0]

    monkeypatch.setattr("boneyard.bots.think", think)
    app = sit(seated(starter(), level="expert"), speed="normal")
    press(app, "d")
    while app.screen.turn == "computer":
        app.host.step()
    assert 1000 < app.host.clock() <= 1500
