"""Hints, undo and the review, as the table offers them."""

import itertools
import re

import pytest

from boneyard.coach import Verdict
from boneyard.tiles import spell
from boneyard_web.links import review_route
from boneyard_web.sitting import GAMES
from tests.ui.fakes import click, fill, find, find_all, name_of, text_of
from tests.ui.player import (
    choose,
    dialog,
    hand,
    hi_score,
    moves,
    offered,
    open_tab,
    press,
    reload,
    saved,
    sit,
    status,
)
from tests.ui.positions import (
    first,
    fork,
    own_turns,
    plays,
    seated,
    starter,
    storage_with,
    stuck,
    worked,
)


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
def test_a_hint_offers_a_legal_move_with_a_chance_and_a_reason(game):
    played = first(game, lambda p: p.turn == 0 and len(p.steps) > 8 and plays(p)[1:])
    app = sit(seated(played))
    take_hint(app)
    assert re.search(r"\w+ \w+ \w+.*\b\d{1,3}%", status(app))
    assert saved(app).round == played
    assert str(app.screen.coach.move) in offered(app)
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
def test_undo_after_a_run_of_draws_leaves_the_player_to_move(auto_draw):
    played = stuck().after_all(["draw", "draw", "draw", "6-0"])
    app = sit(seated(played, assisted=True), auto_draw=auto_draw)
    press(app, "u")
    app.host.settle()
    assert app.screen.turn == "player"
    assert "6-0" not in moves(app)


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


def test_a_review_fills_in_and_steps_through_with_all_hands_open():
    end = worked("no double dealt")
    app = open_tab(storage_with(), review_route(end))
    progress = []
    while not find_all(app, data_judged=True):
        progress.append(int(find(app, "progress").attributes["value"]))
        app.host.step()
    assert progress == list(range(7))
    for made in range(1, len(end.moves) + 1):
        for seat, tiles in enumerate(end.rewound(made).hands):
            shown = map(name_of, find_all(find(app, data_hand=str(seat)), role="img"))
            assert sorted(shown) == sorted(map(spell, tiles))
        assert len(app.screen.stage.scene.pieces) == made
        click(app, "Next move")
    assert "went out" in text_of(app)


def test_a_mistake_is_marked_with_the_better_move_and_judged_on_the_players_view(monkeypatch):
    end, judged = worked("no double dealt"), []
    slip = next(played for played in own_turns("no double dealt") if plays(played)[1:])
    made = len(slip.steps)
    better = next(move for move in plays(slip) if move != end.moves[made])

    def judge(view, move, names):
        judged.append((view, move))
        is_slip = len(view.steps) == made
        yield Verdict(0.8, better, 0.3, 9, "it keeps a way out") if is_slip else Verdict(0.5)

    monkeypatch.setattr("boneyard_web.screens.review.judge", judge)
    app = open_tab(storage_with(), review_route(end))
    app.host.settle()
    assert judged == [
        (end.rewound(n).view(0), step.move) for n, step in enumerate(end.steps) if step.seat == 0
    ]
    assert "1 mistake" in text_of(app)
    click(app, "Next mistake")
    assert re.search(rf"Move {made + 1}\b.*30%.*{spell(better.tile)}.*a way out", status(app))


def test_trying_again_is_practice_and_the_result_stands():
    end = worked("one pass, then play goes on")
    app = sit(before := seated(end))
    click(app, "Review")
    app.host.step()
    again = own_turns("one pass, then play goes on")[2]
    fill(app, "Move", str(len(again.steps) + 1))
    click(app, "Try again from here")
    app.host.settle()
    assert hand(app) == [spell(bone) for bone in again.hands[0]]
    press(app, "q")
    app.host.settle()
    assert (saved(app, "dominoes"), hi_score(app)) == (before, -20)


def test_leaving_a_review_stops_its_work():
    app = open_tab(storage_with(), review_route(worked("the sack empties")))
    app.arrive("")
    app.host.settle(most=2)
    assert not find_all(app, "progress")
