"""A guided hand for each family of game."""

import re

import pytest

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.games.commands import Attempt
from boneyard_web.games.kinds import look_of
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.lessons.scripts import LESSONS
from tests.ui.fakes import click, find, find_all, text_of
from tests.ui.player import dialog, log, make, offered, open_tab, result, status
from tests.ui.positions import storage_with


@pytest.mark.parametrize("auto_draw", [False, True])
@pytest.mark.parametrize("name", LESSONS)
def test_each_names_every_move_takes_no_other_and_ends_in_a_win(name, auto_draw):
    app = open_tab(storage_with(auto_draw=auto_draw), f"lesson={name}")
    played, said = LESSONS[name].dealt(), []
    for word in LESSONS[name].moves.split():
        app.host.settle()
        due = played.as_listed(played.parse(word))
        if played.turn == 0:
            said.append(text_of(find(app, "div.banner")))
            assert re.search("Draw|Pick Tile" if due is Action.DRAW else spell(due.tile), said[-1])
            for other in (move for move in played.legal_moves if move != due):
                app.screen.perform(Attempt(other))
                assert (len(log(app)), "for now" in status(app)) == (len(played.steps), True)
                app.press("Escape")
            make(app, due)
        played = played.after(due)
    assert [*said, text_of(find(result(app), "p.moral"))] == list(map(str, LESSONS[name].words))
    assert "data-won" in result(app).attributes
    assert not find_all(app, "button", "Review")
    assert app.saves.store.keys() == ["settings"]
    assert find(open_tab(app.host.storage, "lessons"), "a", f"Again: {LESSONS[name].title}")


def test_the_counts_that_the_lesson_in_fives_promises_are_true():
    played = LESSONS["fives"].dealt()
    for word in LESSONS["fives"].moves.split():
        played = played.after(played.parse(word))
    scores = [sum(a.points for a in step.awards) for step in played.steps]
    assert scores == [10, 0, 10, 0, 10, 0, 10]


def test_show_me_points_out_the_move():
    app = open_tab(storage_with(), "lesson=trains")
    click(app, "Show me")
    assert "12-5@0" in offered(app)
    assert app.screen.state.hint.move.train == 0


@pytest.mark.parametrize("game", GAMES)
def test_every_game_offers_its_lesson_and_none_forces_it(game):
    name = look_of(GAMES[game]).lesson(GAMES[game])
    app = open_tab(storage_with(), game)
    assert (name in LESSONS, dialog(app)) == (True, "")
    if GAMES[game].is_classic:
        click(app, "Game")
    assert find(app, "a", href=f"#lesson={name}")
    again = open_tab(storage_with(learned=frozenset({f"lesson:{name}"})), game)
    assert not find_all(again, "a", href=f"#lesson={name}")


def test_a_lesson_that_is_not_there_names_those_that_are():
    assert "choose dominoes, deltas" in dialog(open_tab(storage_with(), "lesson=chess"))
