"""What is noted for the page's first script: the look, and the days on which a card waits."""

import json
from datetime import timedelta

import pytest

from boneyard_web.app.first_paint import KEY
from boneyard_web.storage import seed
from tests.ui.company import device, use
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.player import play_on, sit
from tests.ui.positions import fork, seated
from tests.ui.test_daily import MONDAY, cards, finished, first_moves, on
from tests.ui.tree import draw

pytestmark = pytest.mark.usefixtures("small_budget", "seeded_secrets")

DAYS = range(5)  # from Monday
LOOK = {"theme": "dark", "felt": "blue", "bones": "numerals", "triangles": "ivory"}


def noted(app):
    draw(app)
    return json.loads(app.host.storage.items[KEY])


def days_with_room(app):
    """As the script reads the note, on each day that follows."""
    first, last = noted(app)["waiting"] or ("z", "z")
    return [n for n in DAYS if first <= str(MONDAY + timedelta(n)) <= last]


def days_with_cards(app):
    homes = {n: on(MONDAY + timedelta(n), app.host.storage.copy(), "") for n in DAYS}
    for home in homes.values():
        home.host.advance(100)
    return [n for n, home in homes.items() if cards(home)]


def test_the_look_is_noted_as_it_changes_and_only_the_seed_is_beside_it():
    app = open_app()
    usual = noted(app)
    assert (usual["theme"], usual["waiting"]) == (None, [])
    app.saves.preferences.change(**LOOK)
    assert (noted(app), {*app.host.storage.items}) == (usual | LOOK, {KEY, seed.KEY})
    app.saves.preferences.change(theme="system")
    assert noted(app)["theme"] is None


@pytest.mark.parametrize("items", [{}, {KEY: "{"}], ids=["lost", "damaged"])
def test_the_note_is_made_again_from_the_database(items):
    app = sit(seated(fork()), **LOOK)
    assert noted(open_app("", FakeStorage(items, app.host.storage.rows.values()))) == noted(app)


def test_a_database_that_cannot_be_read_leaves_the_note_as_it_was():
    before = noted(app := sit(seated(fork()), **LOOK))
    app.host.storage.denied = True
    assert noted(open_app("", app.host.storage)) == before


def test_a_game_waits_on_every_day_until_it_is_over():
    app = sit(seated(fork()))
    assert days_with_room(app) == days_with_cards(app) == [*DAYS]
    play_on(app)
    assert days_with_room(app) == days_with_cards(app) == []


def test_a_table_with_friends_waits_on_every_day_until_it_is_cancelled():
    app = device("invite=dominoes")
    assert days_with_room(app) == days_with_cards(app) == []
    use(app, "Copy link")
    assert days_with_room(app) == days_with_cards(app) == [*DAYS]
    use(app, "This table", "Cancel table", "Cancel table")
    assert days_with_room(app) == days_with_cards(app) == []


@pytest.mark.parametrize(
    ("day", "moves", "player", "days"),
    [
        (0, 0, "Ann", [1]),
        (0, 2, "Ann", [1, 2, 3, 4]),
        (0, 0, "Bo", []),
        (0, 2, "Bo", [0, 1, 2, 3, 4]),
        (-3, 0, "Ann", []),
        (-3, 2, "Ann", [0, 1, 2, 3, 4]),
        (1, 0, "Ann", [2]),
    ],
)
def test_room_is_kept_for_a_daily_deal_on_just_the_days_that_it_has_a_card(
    day, moves, player, days
):
    app = on(MONDAY, route=f"daily={MONDAY + timedelta(day)}", hour=12, player="Ann")
    first_moves(app, moves)
    app.arrive("")
    app.saves.plans.choose_player(player)
    assert days_with_room(app) == days_with_cards(app) == days


def test_no_room_is_kept_for_a_finished_daily_deal():
    app = finished(MONDAY)
    assert days_with_room(app) == days_with_cards(app) == []


def test_room_is_kept_for_each_game_that_can_be_played_again():
    app = sit(seated(fork()))
    assert noted(app)["again"] == 0
    play_on(app)
    assert noted(app)["again"] == 1
    app.saves.plans.choose_player("Bo")
    assert noted(app)["again"] == 0
