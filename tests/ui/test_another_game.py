"""A second game of one kind, for other people, while the first waits."""

import pytest

from tests.ui.player import choose, make, open_tab, press, reload
from tests.ui.setups import set_up
from tests.ui.tree import click, find, find_all, inserts, submit, text_of

ANOTHER = "Keep this, and start another"

pytestmark = pytest.mark.usefixtures("small_budget")


def people(app):
    game = app.screen.state.game
    return [game.setup.seats[seat].name for seat in game.people]


def move(app):
    app.host.settle()
    if find_all(app, "button", "Show my hand"):
        click(app, "Show my hand")
    make(app, app.screen.state.view.legal_moves[0])


def under_way(game, second):
    app = open_tab(None, game)
    if app.screen.name == "table":
        choose(app, "Players and rules")
    set_up(app, seat_1="Ann", seat_2=second)
    submit(app)
    move(app)
    return app


def follow(app):
    app.host.go(find(app, "a", ANOTHER).attributes["href"][1:])
    app.host.advance(0)


@pytest.mark.parametrize("game", ["block", "dominoes"])
@pytest.mark.parametrize("way", [lambda app: click(app, "Game"), lambda app: press(app, "n")])
def test_one_of_a_family_plays_the_computer_and_their_game_waits(game, way):
    app = under_way(game, "Bob")
    family = app.screen.state.game
    way(app)
    follow(app)
    submit(app)
    assert people(app) == people(reload(app)) == ["Ann"]
    app.arrive("")
    assert len(find_all(inserts(app)["home-waiting"], "button.game-card")) == 2
    app.arrive(f"{game}={family.id}")
    assert app.screen.state.game.fingerprint == family.fingerprint
    press(app, "n")
    click(app, "New match" if game == "block" else "New game")
    assert people(app) == ["Ann", "Bob"]


def test_a_family_starts_a_match_beside_one_against_the_computer():
    app = under_way("block", "easy")
    click(app, "Game")
    follow(app)
    set_up(app, seat_2="Bob")
    submit(app)
    assert people(app) == ["Ann", "Bob"]
    assert len(app.saves.games.waiting("block", "Ann")) == 2


def test_it_is_no_way_out_of_a_poor_hand():
    app = under_way("dominoes", "easy")
    before = app.screen.state.game.id
    click(app, "Game")
    follow(app)
    assert "Ann has a game waiting, and this opens it." in text_of(app)
    submit(app)
    assert app.screen.state.game.id == before
