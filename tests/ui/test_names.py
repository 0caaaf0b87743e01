"""How names are shown, and which are the same."""

import random
import unicodedata

import pytest

from boneyard_web.play.contest import GAMES, Seat
from boneyard_web.play.seat_names import names_at
from boneyard_web.storage.players import PLAYERS, Player
from boneyard_web.ui.names import fold, same
from tests.ui.fakes import open_app, played_out
from tests.ui.player import open_tab, sit
from tests.ui.setups import set_up
from tests.ui.stored import AWKWARD, dealt, finished, tab
from tests.ui.test_shared_board import TOPIC, event
from tests.ui.tree import click, draw, find, inserts, submit, text_of, walk

TAKEN = ["", "Player 2", "player 1", "Computer", "the computer", "Bot 1", "BOT 2", "You", "you"]
TAKEN += ["Partner", "Ann", "ANN", "A\u200bnn", "Ann (seat 1)", "Ann (seat 2)", "\u202e"]
CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("Işıl İnce", "ışıl ince"),
        ("Ann  Lee", "ａｎｎ\u00a0lee\u200b"),
        ("", "GUEST"),
    ],
)
def test_names_that_are_the_same(name, other):
    assert same(name, other)


def test_names_that_differ():
    names = [*AWKWARD, "Zoe", "Zoë", "Ann", "Anne", "An n", ""]
    assert len(set(map(fold, names))) == len(names)


def test_no_two_seats_show_the_same_name():
    source = random.Random(0)
    for _ in range(1000):
        rules = GAMES[source.choice(["draw", "partners"])]
        rules = rules.at_table(source.choice(rules.player_counts))
        seats = [Seat(source.choice(TAKEN)) for _ in range(source.randint(1, rules.players))]
        seats += [Seat(level="easy")] * (rules.players - len(seats))
        source.shuffle(seats)
        names = names_at(rules, seats)
        # The table also shows one who plays alone by their own name.
        own = [s.name for s, name in zip(seats, names, strict=True) if name.is_you and s.name]
        labels = [fold(name.label) for name in names]
        assert len(set(labels)) == len({fold(name.phrase) for name in names}) == len(seats), seats
        assert {*map(fold, own)}.isdisjoint({*labels} - {"you"}), seats
        assert [name.is_computer for name in names] == [bool(seat.level) for seat in seats]


def test_only_names_that_are_alike_get_their_seats_number():
    seats = Seat("Player 2"), Seat(), Seat("Ann"), Seat(level="easy")
    labels = [name.label for name in names_at(GAMES["partners"], seats)]
    assert labels == ["Player 2 (seat 1)", "Player 2 (seat 2)", "Ann", "Kiko"]


def test_the_setup_refuses_one_name_in_two_letter_cases():
    app = open_tab(None, "block")
    set_up(app, seat_1="Ann", seat_2="ann")
    submit(app)
    assert "same name" in text_of(find(app, role="alert"))


def controls_in(app):
    nodes = list(walk([draw(app), *inserts(app).values()]))
    texts = [text_of(nodes), *(value for node in nodes for value in node.attributes.values())]
    assert any("Eve" in text for text in texts)
    return {unicodedata.bidirectional(letter) for text in texts for letter in text} & CONTROLS


@pytest.mark.parametrize("name", ["\u202eEve", "Eve\u2067", "\u2069\u202bEve"])
def test_no_direction_control_in_a_name_reaches_the_page(name):
    together = dealt(seats=(Seat(name), Seat("Bo")))
    for contest in played_out(together, moves=5), played_out(together), finished(name=name):
        assert not controls_in(sit(contest))
    saves, host = tab()
    saves.shelf.save(finished(name=name))
    saves.preferences.change(player=name)
    player = Player(saves.roster.find(name), name)  # untidied, as only an editor would leave it
    host.storage.spoil(PLAYERS.key_of(player), PLAYERS.text_of(player))
    assert not controls_in(open_tab(host.storage, "history"))
    app = open_tab(host.storage, "scores")
    click(app, "Remove Eve")
    assert not controls_in(app)
    app = open_app(messages=TOPIC)
    app.context.open_messages()
    app.host.requests[0].say(event(1, author=name, to=name))
    assert not controls_in(app)


def test_each_levels_opponent_takes_one_seat_and_plays_against_the_person_if_it_can():
    strong = Seat(level="strong")
    names = names_at(GAMES["partners"], (strong, strong, Seat(), Seat(level="casual")))
    assert [name.label for name in names] == ["Luna", "Vera", "You", "Bruno"]
    assert [name.emblem.level for name in names] == ["", "strong", "", "casual"]
