"""A hand in the player's own order. test_gestures.py has the dragging."""

import pytest

from tests.ui.player import hand, play_on, press, reload, sit, status
from tests.ui.positions import fork, seated, stuck
from tests.ui.stored import set_aside_in
from tests.ui.tree import click, find


def shift(app, tile, keys):
    for key in keys:
        app.handle(find(app, data_tile=tile).handlers["keys"][key])


def test_keys_move_a_tile_as_far_as_the_ends_and_say_where_it_is():
    app = sit(seated(fork()))
    shift(app, "1-1", ",,,")
    assert hand(app) == ["1-1", "3-5", "0-0", "0-1", "1-3"]
    shift(app, "1-1", ".")
    assert status(app) == "1-1 is now number 2 of 5."
    assert app.host.focused[-1] == '[data-tile="1-1"]'


def test_the_order_outlasts_draws_and_a_reload_but_not_the_deal():
    app = sit(seated(stuck()), sort=True)
    shift(app, "0-0", ".")
    order = hand(app)
    press(app, "dd")
    app = reload(app)
    assert hand(app) == [*order, "2-2", "0-4"]
    play_on(app)
    click(app, "New game")
    assert hand(app) == sorted(hand(app))


@pytest.mark.parametrize("sort", [False, True])
def test_sort_undoes_it(sort):
    app = sit(seated(fork()), sort=sort)
    shift(app, "1-1", ",")
    assert find(app, "button", "Sort").attributes["aria-pressed"] == "false"
    click(app, "Sort")
    assert hand(app) == hand(reload(app)) == ["0-0", "0-1", "1-1", "1-3", "3-5"]


def test_each_person_has_their_own_order_and_the_cover_hides_it():
    app = sit(seated(fork(), "Ann", "Bo"))
    press(app, "v")
    shift(app, "0-0", ",")
    press(app, "31")
    assert app.screen.state.arrangement == ()
    press(app, "v")
    assert app.screen.state.arrangement == ()
    press(app, "12v")
    assert hand(app) == ["0-0", "3-5", "1-1", "0-1"]


def test_a_damaged_order_is_set_aside():
    app = sit(seated(fork()))
    app.host.storage.spoil("arrangement:dominoes:0", '{"format":1,"tiles":[7]}')
    app = reload(app)
    assert hand(app) == ["3-5", "0-0", "1-1", "0-1", "1-3"]
    assert [aside.key for aside in set_aside_in(app.saves)] == ["arrangement:dominoes:0"]
