"""Choosing who plays, how hard and how long."""

from itertools import pairwise

import pytest

from boneyard.core.levels import LEVELS
from boneyard.rating import Encounter
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES, Seat, Setup
from tests.ui.player import choose, open_tab, saved, sit
from tests.ui.positions import fork, seated
from tests.ui.setups import answer, answered, answers, chairs, open_seat, seating, set_up
from tests.ui.stored import tab
from tests.ui.tree import control, fill, find, find_all, submit, text_of

MEDIUM = Seat(level="medium")


def test_play_deals_with_the_last_choices_whatever_the_target():
    saves, host = tab()
    last = Setup((Seat(level="easy"), Seat(), Seat(level="expert")), 61)
    saves.plans.plan(GAMES["draw"], last)
    app = open_tab(host.storage, "draw")
    assert control(app, "Play to").attributes["value"] == "61"
    assert [answered(app, q) for q in ("Players", "How hard", "How long")] == [["3"], [], []]
    assert find(app, "button", "Play", type="submit")
    submit(app)
    assert saved(app).setup == last


@pytest.mark.parametrize(
    ("game", "targets"), [("block", (50, 100, 200)), ("scored", (200, 400, 800))]
)
def test_a_match_is_short_usual_or_long(game, targets):
    app = open_tab(None, game)
    short, usual, long = targets
    assert list(answers(app, "How long")) == [f"Short {short}", f"Usual {usual}", f"Long {long}"]
    assert answered(app, "How long") == [f"Usual {usual}"]
    answer(app, "How long", long)
    submit(app)
    assert saved(app).match.target == long


def test_how_hard_sets_every_computer_and_each_may_then_have_its_own_level():
    app = open_tab(None, "block")
    answer(app, "How hard", "expert")
    set_up(app, players=4, seat_3="easy")
    assert seating(app) == [
        "Seat 1: You, person",
        "Seat 2: Otto, expert",
        "Seat 3: Kiko, easy",
        "Seat 4: Ivy, expert",
    ]
    open_seat(app, 1)  # a computer's own level stands in for the table's while its seat is open
    answer(app, "How hard", "medium")
    submit(app)
    assert saved(app).seats == (Seat(), MEDIUM, MEDIUM, MEDIUM)


def test_with_no_computer_nobody_is_asked_how_hard():
    app = open_tab(None, "block")
    assert "How hard" in text_of(app)
    set_up(app, seat_2="Bo")
    assert "How hard" not in text_of(app)


def test_seats_go_clockwise_from_the_bottom_with_partners_opposite():
    app = open_tab(None, "partners")
    places = [chair.attributes["style"].removeprefix("--place:") for chair in chairs(app)]
    assert places == ["3/2", "2/1", "1/2", "2/3"]
    assert [text_of(find(chair, "span.badge")) for chair in chairs(app)] == ["Us", "Them"] * 2
    set_up(app, seat_2="Bo")
    assert [text_of(find(chair, "span.badge")) for chair in chairs(app)] == ["Team A", "Team B"] * 2


def test_an_open_seat_closes_when_it_leaves_the_table():
    app = open_tab(None, "block")
    set_up(app, players=4, seat_4="Di")
    set_up(app, players=2)
    assert (len(chairs(app)), find_all(app, "div.seat-card")) == (2, [])


def test_a_fault_in_a_name_opens_its_seat():
    app = open_tab(None, "block")
    set_up(app, seat_2="x" * 25)
    open_seat(app, 1)
    submit(app)
    assert control(app, "Name for seat 2").attributes["value"] == "x" * 25


def test_people_come_back_when_the_table_grows_again_or_a_computer_gives_up_their_seat():
    app = open_tab(None, "block")
    set_up(app, players=4, seat_1="Ann", seat_3="Cy", seat_4="easy")
    before = seating(app)
    set_up(app, players=2)
    set_up(app, players=4, seat_3="expert")
    answer(app, "Seat 3", "person")
    assert seating(app) == before


def test_how_hard_holds_for_computers_that_come_back():
    app = open_tab(None, "block")
    set_up(app, players=3)
    set_up(app, players=2)
    answer(app, "How hard", "easy")
    set_up(app, players=3)
    assert answered(app, "How hard") == ["Kiko easy"]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ({"target": "0"}, {"target": "10"}),
        ({"seat_1": "easy"}, {"seat_2": ""}),
        ({"seat_1": "x" * 25}, {"seat_1": "x"}),
        ({"players": 3, "seat_1": "Ann", "seat_3": "ann"}, {"players": 2}),
    ],
    ids=str,
)
def test_a_fault_shows_from_play_until_it_is_put_right(wrong, right):
    app = open_tab(None, "block")
    set_up(app, **wrong)
    assert not find_all(app, role="alert")
    submit(app)
    assert find(app, role="alert")
    set_up(app, **right)
    assert not find_all(app, role="alert")


def enter(app, node):
    """Gives where the focus goes."""
    app.handle(node.handlers["keys"]["Enter"])
    return app.host.focused.pop()


def test_enter_in_a_name_goes_on_to_each_person_who_has_none_and_then_to_play():
    app = open_tab(None, "block")
    set_up(app, players=4, seat_2="", seat_4="", seat_1="Ann")
    for number, name in (1, "Ann"), (2, "ann"), (2, "Bo"):
        fill(app, f"Name for seat {number}", name)
        assert "input" in enter(app, control(app, f"Name for seat {number}"))
        assert bool(find_all(app, role="alert")) == (name == "ann")
    assert "submit" in enter(app, control(app, "Name for seat 4"))
    assert saved(app) is None


@pytest.mark.parametrize("game", ["fives", "train"])
def test_enter_deals_from_no_field(game):
    app = open_tab(None, game)
    set_up(app, players=3, seat_1="Ann")
    open_seat(app, 2)
    groups = find_all(app, "div.choices")
    assert len(find_all(groups, "input")) == len(find_all(app, "input"))
    assert {enter(app, group) for group in groups} == {".setup [type=submit]"}
    assert saved(app) is None


def test_the_fold_says_when_a_house_rule_is_changed():
    app = sit(seated(fork()))
    choose(app, "Players and rules")
    assert "open" not in find(app, "details").attributes
    for choice, words in ("highest", "House rules 1 changed"), ("lowest", "House rules"):
        answer(app, "When the game is blocked", choice)
        assert text_of(find(app, "summary")).strip() == words


@pytest.mark.parametrize("game", GAMES)
def test_each_opponent_is_rated_above_the_last_by_its_step_in_the_arena(game):
    assert game in ladder.STEPS
    for below, level in pairwise(LEVELS):
        chance = Encounter(ladder.strength(game, below), 1).chance(ladder.strength(game, level))
        assert 100 * chance == pytest.approx(ladder.steps_in(game)[level], abs=0.2)
        assert chance > 0.5


def test_set_up_tells_of_the_opponent_that_is_chosen():
    app = open_tab(None, "fives")
    answer(app, "How hard", "strong")
    rating, share = ladder.strength("fives", "strong"), ladder.steps_in("fives")["strong"]
    assert text_of(find(app, "p", data_chosen=True)).endswith(
        f"Rated {rating}. Beats Sol in about {share} of 100 matches."
    )
