"""Screens and tables, while the database takes its time over every transaction."""

import random
from functools import cache

import pytest

from boneyard.core.tiles import spell
from boneyard_web.database.store import PATIENCE_MS
from boneyard_web.games.commands import Attempt
from boneyard_web.screens.table.commands import Do
from boneyard_web.sharing.links import review_route
from boneyard_web.storage.saved_game import SAVED
from tests.ui.company import company, place_of, to_move
from tests.ui.fakes import open_app
from tests.ui.player import dialog, hand, hi_score, open_tab, result, saved, sit
from tests.ui.positions import fork, seated, storage_with, stuck
from tests.ui.puzzles import names_in
from tests.ui.routes import ROUTES
from tests.ui.stored import everything, finished, play, results_in, rounds_in, tab
from tests.ui.test_daily import MONDAY, on
from tests.ui.test_messages import shown, write
from tests.ui.tree import click, draw, fill, find_all, inserts, submit, text_of

pytestmark = pytest.mark.usefixtures("small_budget", "seeded_secrets")

LAG = 20


def slowed(app, lag=LAG):
    app.host.storage.lag = lag
    return app


def wait(app, milliseconds=20 * LAG):
    """The browser leaves a busy page as it is."""
    for _ in range(20):
        if not app.is_busy:
            draw(app)
        app.host.advance(milliseconds / 20)
    return app


def at_rest(app):
    for _ in range(3):
        draw(app)
        app.host.settle()
    return app


def opened(route, storage):
    return at_rest(open_app(route, storage))


@cache
def a_past():
    saves, host = tab(storage_with(player="Ann"))
    play(saves, host, range(10), name="Ann")
    for game in "block", "deltas":
        assert saves.shelf.save(seated(finished(1, game).round.rewound(0), "Ann"))
    return host.storage


def with_a_past(lag):
    (storage := a_past().copy()).lag = lag
    return storage


SCREENS = ["", "scores", "history", "friends", "calendar", "puzzles", "lessons", "lesson=fives"]
SCREENS += ["pad"]
SCREENS += ["daily", "deltas", f"puzzle={names_in('1')[0]}", review_route(finished(1).round)]
SCREENS += [route for route in ROUTES if route.startswith(("table=", "deal="))]


@pytest.mark.parametrize("lag", [LAG, 2 * PATIENCE_MS])
@pytest.mark.parametrize("route", SCREENS, ids=lambda route: route[:10])
def test_a_screen_comes_to_show_what_it_would_with_a_quick_database(route, lag):
    def page(app):
        assert not app.is_busy
        return app.screen.name, text_of([draw(app), *inserts(app).values()])

    assert page(opened(route, with_a_past(lag))) == page(opened(route, with_a_past(0)))


@pytest.mark.parametrize("route", [*SCREENS, "invite=block"], ids=lambda route: route[:10])
@pytest.mark.parametrize("transactions", [0, 1.5])
def test_a_screen_that_is_left_as_it_opens_does_not_come_back(route, transactions):
    app = opened("rules", with_a_past(LAG))
    app.arrive(route)
    wait(app, transactions * LAG)
    app.host.route = "lessons"
    app.arrive("lessons")
    assert (at_rest(app).screen.name, app.host.route, dialog(app)) == ("lessons", "lessons", "")


def usual_table():
    return sit(seated(fork()))


def daily_table():
    return at_rest(on(MONDAY))


def friends_table():
    return to_move(company("block"))


TABLES = pytest.mark.parametrize("table", [usual_table, daily_table, friends_table])


def move(app, which=0):
    app.screen.perform(Attempt(made := app.screen.state.view.legal_moves[which]))
    return made


def moves_shown(app):
    return [step.move for step in app.screen.state.view.steps]


def after_a_reload(app):
    again = open_tab(app.host.storage.copy(), "scores")
    again.host.epoch, again.host.route = app.host.now(), app.host.route
    again.arrive(app.host.route, again=True)
    draw(again)
    return again


@TABLES
def test_a_move_is_shown_only_once_a_reload_would_find_it(table):
    before = moves_shown(app := slowed(table()))
    made = move(app)
    assert moves_shown(app) == moves_shown(after_a_reload(app)) == before
    while moves_shown(app) == before:
        app.host.step()
    assert moves_shown(app) == moves_shown(after_a_reload(app)) == [*before, made]


@TABLES
def test_a_move_that_waits_too_long_is_shown_with_a_warning_until_it_is_saved(table):
    before = moves_shown(app := slowed(table(), 3 * PATIENCE_MS))
    made = move(app)
    app.host.advance(PATIENCE_MS)
    assert moves_shown(app)[: len(before) + 1] == [*before, made]
    assert "Cannot save: the browser's storage is slow to answer." in text_of(app)
    assert "Cannot save" not in text_of(at_rest(app))
    assert moves_shown(after_a_reload(app)) == moves_shown(app)


@TABLES
@pytest.mark.parametrize("second", [0, -1], ids=["the same", "another"])
def test_a_second_move_while_the_first_is_being_saved_is_not_made(table, second):
    before = moves_shown(app := slowed(table()))
    made = move(app)
    move(app, second)
    wait(app)
    assert moves_shown(app)[: len(before) + 1] == [*before, made]
    assert moves_shown(after_a_reload(at_rest(app))) == moves_shown(app)
    assert dialog(app) == text_of(find_all(app, "p.notice")) == ""


@TABLES
@pytest.mark.parametrize("is_back_at_once", [False, True])
def test_a_move_is_kept_though_the_table_is_left_while_it_is_being_saved(table, is_back_at_once):
    before, route = moves_shown(app := slowed(table())), app.host.route
    made, left = move(app), app.screen
    app.arrive("scores")
    if not is_back_at_once:
        assert at_rest(app).screen.name == "scores"
    app.arrive(route, again=True)
    assert moves_shown(at_rest(app))[: len(before) + 1] == [*before, made]
    assert [step.move for step in left.state.view.steps] == before
    assert moves_shown(after_a_reload(app)) == moves_shown(app)


@pytest.mark.parametrize("table", [usual_table, daily_table])
def test_a_whole_round_is_played_and_booked_once(table):
    app, source = slowed(table()), random.Random(0)
    while at_rest(app).screen.turn != "over":
        app.screen.perform(Attempt(source.choice(app.screen.state.view.legal_moves)))
    [booked] = rounds_in(tab(app.host.storage)[0])
    assert [*booked.replayed().moves] == moves_shown(app)
    assert text_of(result(after_a_reload(app))) == text_of(result(app))


def test_a_second_press_on_draw_while_the_first_is_being_saved_follows_it():
    before = hand(app := slowed(sit(seated(stuck()))))
    app.press("d")
    app.press("d")
    assert hand(at_rest(app)) == hand(after_a_reload(app)) == [*before, "2-2", "0-4"]


def test_a_held_press_on_a_tile_that_has_been_played_meanwhile_is_dropped():
    page = draw(app := slowed(usual_table()))
    [tile] = find_all(page, data_tile=spell((made := move(app)).tile))
    for command in tile.handlers["keys"].values():
        app.handle(command)
    assert moves_shown(at_rest(app))[4] == made
    assert hand(app) == hand(after_a_reload(app))


@pytest.mark.parametrize("game", ["dominoes", "block"])
def test_dealing_again_twice_deals_once(game):
    app = slowed(sit(finished(1, game)))
    for _ in range(2):
        app.handle(Do.DEAL_AGAIN)
    [stored] = everything(at_rest(app).saves, SAVED)
    assert (stored.is_over, hand(after_a_reload(app))) == (False, hand(app))
    assert dialog(app) == text_of(find_all(app, "p.notice")) == ""


@pytest.mark.parametrize("answer", ["Cancel", "Quit"])
def test_quitting_while_a_move_is_being_saved_costs_what_the_question_said(answer):
    move(app := slowed(usual_table()))
    app.press("q")
    asked = dialog(wait(app))
    if asked:
        click(app, answer)
    is_quit = bool(asked) and answer == "Quit"
    assert (saved(at_rest(app), "dominoes").is_over, hi_score(app) < 0) == (is_quit, is_quit)
    if is_quit:
        assert (f" {-hi_score(app)} points" in asked, app.screen.name) == (True, "home")
    else:
        assert moves_shown(after_a_reload(app)) == moves_shown(app)


def test_a_game_that_is_given_up_is_booked_once_whatever_is_pressed_meanwhile():
    app = slowed(usual_table())
    for _ in range(2):
        app.press("q")
        if app.dialogs.current:
            click(app, "Quit")
    assert (at_rest(app).screen.name, hi_score(app), len(results_in(app.saves))) == ("home", -15, 1)


def test_a_rematch_that_is_asked_for_as_the_table_is_left_is_kept():
    app = friends_table()
    for name in "Game", "Resign", "Resign":
        click(app, name)
    click(slowed(at_rest(app)), "Rematch")
    table, route = place_of(app).table, app.host.route
    app.arrive("")
    assert place_of(opened(route, at_rest(app).host.storage)).table == table


@pytest.mark.parametrize("route", ["history", "calendar", "friends", "puzzles"])
def test_a_press_on_a_table_that_stays_in_sight_while_the_next_screen_waits_does_nothing(route):
    page = draw(app := slowed(usual_table()))
    app.arrive(route)
    app.refresh()
    assert app.is_busy
    click(page, data_tile="3-5")
    assert (at_rest(app).screen.name, saved(app, "dominoes").round) == (route, fork())


def test_older_games_pressed_twice_skips_no_page():
    app = opened("history", with_a_past(LAG))
    for _ in range(2):
        click(app, "Older games")
    assert (len(find_all(at_rest(app), "button.past-game")), "Page 2" in text_of(app)) == (2, True)


def test_older_games_pressed_as_a_filter_is_being_read_hides_no_game():
    app = opened("history", with_a_past(LAG))
    fill(app, "Result", "won")
    if find_all(app, "button", "Older games"):
        click(app, "Older games")
    won = [each for each in results_in(app.saves) if each.verdict == "won"]
    assert len(find_all(at_rest(app), "button.past-game")) == len(won)


@pytest.mark.parametrize("label", ["Save as zip", "Back up"])
def test_a_file_is_saved_once_for_two_presses_and_not_at_all_once_history_is_left(label):
    app = opened("history", with_a_past(LAG))
    for _ in range(2):
        click(app, label)
    assert len(at_rest(app).host.downloads) == 1
    click(app, label)
    app.arrive("")
    assert (len(at_rest(app).host.downloads), dialog(app)) == (1, "")


def test_messages_that_are_sent_in_quick_succession_each_show_once_and_stay():
    app = slowed(open_app())
    for count in range(1, 4):
        write(app, str(count))
        submit(app)
        for _ in range(3):
            assert shown(app) == [*"123"[:count]]
            app.host.advance(LAG / 2)
    (again := opened("", at_rest(app).host.storage)).context.open_messages()
    assert shown(app) == shown(at_rest(again)) == [*"123"]


def test_a_puzzle_is_solved_though_the_next_is_opened_at_once():
    first, second = names_in("1")[:2]
    app = opened(f"puzzle={first}", with_a_past(LAG))
    app.screen.perform(Attempt(app.screen._kind._puzzle.answers[0]))
    app.arrive(f"puzzle={second}")
    assert "1 of " in text_of(opened("puzzles", at_rest(app).host.storage))
