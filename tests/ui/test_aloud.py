"""Each move, said aloud."""

import json
import re

import pytest

from boneyard.core.moves import Action
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.table.aloud import move_aloud, pronounced
from boneyard_web.screens.table.tips import Topic
from boneyard_web.ui.announcer import Announcer
from boneyard_web.ui.text import catalogue
from tests.e2e.speaking import words_of
from tests.ui.fakes import FakeHost
from tests.ui.player import log, make, play_on, sit
from tests.ui.positions import first, fork, plays, seated
from tests.ui.tree import click, draw

pytestmark = pytest.mark.usefixtures("small_budget")


@pytest.mark.parametrize(
    ("tag", "written", "said"),
    [
        ("en", "You played 3-5 (+15).", "You played three five (15 points)."),
        ("en", "6-6, 0-12 and 1-11", "double six, blank twelve and one eleven"),
        ("en", "0-1-1 and 4-4-4 (−5)", "blank one one and triple four (minus 5 points)"),
        ("en", "Jo 13-40 passed (+1).", "Jo 13-40 passed (1 point)."),
        ("es", "el 6-6 y el 0-3 (+5)", "el doble seis y el blanco tres (5 puntos)"),
        ("pt-BR", "a 6-6 e a 3-5", "a carroça de seis e a três e cinco"),
    ],
)
def test_tiles_and_points_are_said_as_people_say_them(tag, written, said):
    english = (host := FakeHost()).language()
    host.catalogue = json.dumps({} if tag == "en" else words_of(tag))
    catalogue.load(host.language())
    try:
        assert pronounced(written) == said
    finally:
        catalogue.load(english)


@pytest.mark.parametrize("game", GAMES)
def test_the_computer_waits_for_each_of_its_moves_to_be_said(game):
    played = first(game, lambda p: p.turn == 0 and p.steps and plays(p))
    app = sit(seated(played, level="easy"), speaks=True, speed="fast", learned=frozenset(Topic))
    make(app, plays(played)[0])
    app.host.advance(120_000)
    draw(app)
    lines, said = log(app)[len(played.steps) :], app.host.voice.said
    assert len(said) == len(app.screen.state.view.steps) - len(played.steps)
    for line, words in zip(lines, said, strict=False):
        assert words.startswith(pronounced(line))
        assert not re.search(r"\d-\d|[+−]", words)
    assert ("Your turn." in said[-1]) == (len(said) > 1 and app.screen.turn == "player")


def test_the_end_of_a_round_is_said_however_fast_it_was_played():
    app = sit(seated(fork(), level="easy"), speaks=True)
    play_on(app)
    app.host.advance(10_000)
    assert log(app)[-1] in app.host.voice.said[-1]


def test_nothing_is_said_unless_asked_for():
    play_on(app := sit(seated(fork(), level="easy")))
    assert app.host.voice.said == []


@pytest.mark.parametrize(("names", "is_named"), [(["Ann"], True), (["Ann", "Bo"], False)])
def test_a_drawn_tile_is_named_only_to_one_who_plays_alone(names, is_named):
    def draws_one_that_fits(p):
        return p.turn == 0 and Action.DRAW in p.legal_moves and plays(p.after(Action.DRAW))

    app = sit(seated(first("draw", draws_one_that_fits, 2), *names), speaks=True)
    if not is_named:
        click(app, "Show my hand")
    make(app, Action.DRAW)
    assert app.host.voice.said[0].endswith("drew a bone.") != is_named
    # A friend with a phone of their own may be in the room too.
    state = app.screen.state
    with_a_friend = state._replace(game=state.game._replace(is_against_computers=False))
    assert move_aloud(with_a_friend).endswith("drew a bone.")


def test_a_foot_is_called_and_a_shared_phone_says_who_is_next():
    def lays_a_double(p):
        return p.turn == 0 and any(play.inner == play.outer for play in plays(p)) and p.steps[9:]

    played = first("chicken", lays_a_double, 2)
    double = next(play for play in plays(played) if play.inner == play.outer)
    alone, shared = (sit(seated(played, *names), speaks=True) for names in (["Ann"], ["Ann", "Bo"]))
    click(shared, "Show my hand")
    for app in alone, shared:
        make(app, double)
        app.host.advance(60_000)
    assert "Your turn. Chicken foot on the" in alone.host.voice.said[-1]
    assert shared.host.voice.said[-1].endswith("Hand the device to Bo")


def test_it_never_falls_far_behind():
    announcer = Announcer(host := FakeHost())
    for number in range(20):
        announcer.announce(str(number))
    host.advance(60_000)
    assert host.voice.said == ["0", "17", "18", "19"]


def test_the_players_own_move_makes_what_is_unsaid_stale():
    announcer = Announcer(host := FakeHost())
    for words in "abc":
        announcer.announce(words)
    announcer.announce("own", afresh=True)
    host.advance(60_000)
    assert host.voice.said == ["a", "own"]


def test_leaving_the_table_silences_it():
    app = sit(seated(played := fork(), level="easy"), speaks=True)
    make(app, plays(played)[0])
    app.host.advance(100)
    app.arrive("")
    assert not app.host.voice.is_speaking
    app.host.advance(60_000)
    assert len(app.host.voice.said) == 1
