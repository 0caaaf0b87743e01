"""What it costs to quit a game of Dominoes, and what may be changed for free."""

import re

import pytest

from tests.ui.player import (
    choose,
    dialog,
    hand,
    hi_score,
    moves,
    open_tab,
    press,
    reload,
    saved,
    sit,
)
from tests.ui.positions import (
    fork,
    random_play,
    seated,
    storage_with,
    worked,
)
from tests.ui.setups import answer, set_up
from tests.ui.tree import click, submit, text_of


def test_quitting_says_its_cost_and_takes_it_once():
    app = sit(seated(fork()))
    press(app, "q")
    assert re.search(r"\b15 points", dialog(app))
    click(app, "Cancel")
    assert (hi_score(app), saved(app).is_over) == (0, False)
    press(app, "q")
    click(app, "Quit")
    app.host.settle()
    assert (app.host.route, hi_score(app)) == ("", -15)
    again = open_tab(app.host.storage, "dominoes")
    assert (hi_score(again), len(hand(again))) == (-15, 7)


def test_back_after_quitting_shows_the_result_and_deals_nothing():
    app = sit(seated(fork()))
    press(app, "q")
    click(app, "Quit")
    app.host.settle()
    stored = app.host.storage.texts
    app.arrive("dominoes", again=True)
    assert "Game given up" in text_of(app)
    press(app, "q")
    app.host.settle()
    assert (app.host.route, app.host.storage.texts) == ("", stored)


def test_going_back_to_a_game_that_has_gone_deals_nothing():
    app = open_tab(storage_with(), "scores")
    app.arrive("dominoes", again=True)
    assert (app.host.route, saved(app, "dominoes")) == ("", None)


def test_a_new_game_over_an_unfinished_one_is_quitting():
    app = sit(before := seated(fork()))
    choose(app, "New")
    click(app, "New game")
    assert hi_score(app) == -15
    assert saved(app).id != before.id


def test_the_computer_cannot_change_the_cost_while_it_is_being_asked():
    app = sit(seated(worked("a loss costs no bonus of either side", -1)))
    press(app, "q")
    app.host.settle()
    assert not saved(app).is_over
    click(app, "Cancel")
    app.host.settle()
    assert hi_score(app) == -72


def test_going_home_or_to_the_other_game_costs_nothing():
    app = sit(before := seated(fork()))
    for route in ("", "deltas", "rules", "scores", "dominoes"):
        app.host.go(route)
        app.host.settle()
    assert (saved(app), hi_score(app), len(hand(app))) == (before, 0, 5)


def change_players(app):
    choose(app, "Players and rules")
    set_up(app, seat_1="Ann", seat_2="easy")
    answer(app, "When the game is blocked", "highest")
    submit(app)


def setup_of(contest):
    return contest.seats[0].name, contest.seats[1].level, dict(contest.rules.choices).get("blocked")


def test_until_the_first_move_changes_are_free_and_keep_the_deal():
    app = sit(before := seated(fork(moves="6-6 6-3")))
    change_players(app)
    assert setup_of(saved(app)) == ("Ann", "easy", "highest")
    assert (saved(app).round.deal, moves(app)) == (before.round.deal, ["6-6", "6-3"])
    assert hi_score(app) == hi_score(app, "Ann") == 0


def test_later_changes_apply_to_the_next_game():
    app = sit(before := seated(fork(), "Bo"))
    change_players(app)
    assert saved(app) == before
    choose(app, "New")
    click(app, "New game")
    assert setup_of(saved(app)) == ("Ann", "easy", "highest")
    assert (hi_score(app, "Bo"), hi_score(app, "Ann")) == (-15, 0)


def reseat(app, **changes):
    """Gives the dialog's words as they stood before saving."""
    choose(app, "Players and rules")
    set_up(app, **changes)
    words = dialog(app)
    submit(app)
    return words


def test_the_computers_seat_is_taken_only_in_the_next_game():
    app = sit(before := seated(fork(moves="6-6 6-3")))
    assert "next game" in reseat(app, seat_1="medium", seat_2="")
    assert saved(app) == before
    choose(app, "New")
    click(app, "New game")
    assert (saved(app).people, hi_score(app)) == ((1,), -sum(map(sum, before.round.hands[0])))


@pytest.mark.parametrize("escape", [{"seat_1": "Zed"}, {"seat_1": ""}, {"seat_2": "Zed"}], ids=str)
def test_a_poor_hand_waits_for_its_player_whoever_plays_and_quits_meanwhile(escape):
    app = sit(anns := seated(fork(moves="6-6 6-3"), "Ann"))
    assert "waits on the home screen" in reseat(app, **escape)
    app = reload(app)
    assert saved(app).round.deal != anns.round.deal
    press(app, "n")
    if dialog(app):
        click(app, "New game")
    assert "Ann has a game waiting" in reseat(app, seat_1="Ann", seat_2="medium")
    assert (saved(app), hi_score(app, "Ann")) == (anns, 0)


def test_a_guests_first_name_keeps_the_deal_and_pays_for_quitting_it():
    app = sit(before := seated(fork(moves="6-6 6-3")))
    reseat(app, seat_1="Ann")
    press(app, "q")
    click(app, "Quit")
    assert (hi_score(app), hi_score(app, "Ann")) == (0, -sum(map(sum, before.round.hands[0])))


@pytest.mark.parametrize(
    ("names", "change", "keeps"),
    [
        (["Ann"], {"seat_2": "expert"}, True),
        (["Ann"], {"seat_1": "Bo"}, False),
        (["Ann"], {"seat_2": ""}, False),
        (["Ann"], {"players": 3}, False),
        (["Ann", "Bo"], {"seat_1": "easy"}, False),
        (["Ann", "Bo"], {"seat_1": "bo", "seat_2": "Cy"}, False),
        (["Ann", "Bo"], {"seat_1": "Cy"}, False),
        (["Ann", "Bo"], {"seat_1": ""}, False),
        (["Ann", "Bo"], {"seat_1": "ANN"}, True),
        (["Ann", ""], {"seat_2": "Bo"}, True),
        ([""], {"seat_1": "Ann"}, True),
    ],
)
def test_a_change_keeps_the_deal_unless_it_could_show_another_hand_and_says_which(
    names, change, keeps
):
    app = sit(before := seated(next(random_play("block", 0)), *names))
    assert ("apply to this deal" if keeps else "deals again") in reseat(app, **change)
    assert (saved(app).round.deal == before.round.deal) == keeps
    assert len(saved(app).people) == 1 or hand(app) == []


def test_in_a_match_later_changes_are_said_to_wait_for_the_next_match():
    app = sit(before := seated(list(random_play("block", 0))[5]))
    assert "next match" in reseat(app, seat_2="easy")
    assert "Saved for the next match." in text_of(app)
    assert saved(app) == before


def test_a_question_about_quitting_is_withdrawn_when_another_tab_deals_again():
    app = sit(seated(fork()))
    press(app, "q")
    other = open_tab(app.host.storage, "dominoes")
    press(other, "n")
    click(other, "New game")
    app.saves.store.refresh()
    assert (dialog(app), saved(app).is_over) == ("", False)
