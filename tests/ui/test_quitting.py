"""What it costs to quit a game of Dominoes, and what may be changed for free."""

import re

from boneyard.tiles import spell
from tests.ui.fakes import click, fill, submit
from tests.ui.player import (
    choose,
    dialog,
    hand,
    hi_score,
    moves,
    open_tab,
    press,
    saved,
    sit,
)
from tests.ui.positions import (
    fork,
    seated,
    worked,
)


def test_d11_quitting_says_its_cost_and_takes_it_once():
    app = sit(seated(fork()))
    press(app, "q")
    assert re.search(r"\b15 points", dialog(app))
    click(app, "Cancel")
    assert (hi_score(app), saved(app).is_over) == (0, False)
    press(app, "q")
    click(app, "Quit")
    app.host.settle()
    assert (app.host.route, hi_score(app)) == ("", -15)
    again = open_tab(app.host.storage, "dominoes", reloaded=True)
    assert (hi_score(again), len(hand(again))) == (-15, 7)


def test_d11_a_new_game_over_an_unfinished_one_is_quitting():
    app = sit(before := seated(fork()))
    choose(app, "New")
    click(app, "New game")
    assert hi_score(app) == -15
    assert saved(app).id != before.id


def test_d11_the_computer_cannot_change_the_cost_while_it_is_being_asked():
    app = sit(seated(worked("a loss costs no bonus of either side", -1)))
    press(app, "q")
    app.host.settle()
    assert not saved(app).is_over
    click(app, "Cancel")
    app.host.settle()
    assert hi_score(app) == -72


def test_d11_going_home_or_to_the_other_game_costs_nothing():
    app = sit(before := seated(fork()))
    for route in ("", "deltas", "rules", "scores", "dominoes"):
        app.host.go(route)
        app.host.settle()
    assert (saved(app), hi_score(app), len(hand(app))) == (before, 0, 5)


def change_players(app):
    choose(app, "Players and rules")
    fill(app, "Name", "Ann")
    fill(app, "Seat 2", "easy")
    fill(app, "When the game is blocked", "highest")
    submit(app)


def setup_of(sitting):
    return sitting.seats[0].name, sitting.seats[1].level, sitting.rules.blocked


def test_d7_d11_until_the_first_move_changes_are_free_and_keep_the_deal():
    app = sit(before := seated(fork(moves="6-6 6-3")))
    change_players(app)
    assert setup_of(saved(app)) == ("Ann", "easy", "highest")
    assert (saved(app).round.deal, moves(app)) == (before.round.deal, ["6-6", "6-3"])
    assert hi_score(app) == hi_score(app, "Ann") == 0


def test_d11_later_changes_apply_to_the_next_game():
    app = sit(before := seated(fork()))
    change_players(app)
    assert saved(app) == before
    choose(app, "New")
    click(app, "New game")
    assert setup_of(saved(app)) == ("Ann", "easy", "highest")
    assert (hi_score(app), hi_score(app, "Ann")) == (-15, 0)


def test_d11_the_computers_hand_cannot_be_seen_by_sitting_in_its_seat_for_a_while():
    """Else a player could look at it, sit down again, and play that deal for the Hi-Score."""
    app = sit(before := seated(fork(moves="6-6 6-3")))
    for first, second in (("medium", ""), ("", "medium")):
        choose(app, "Players and rules")
        fill(app, "Seat 1", first)
        fill(app, "Seat 2", second)
        submit(app)
        if first:
            has_seen = {*hand(app)} == {spell(tile) for tile in before.round.hands[1]}
    now = saved(app)
    assert not (has_seen and now.round.deal == before.round.deal and not now.assisted)
