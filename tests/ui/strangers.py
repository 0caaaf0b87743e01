"""Tabs that ask for a game with anyone."""

import random

from boneyard_web.friends.duties import Deed
from boneyard_web.relays.channels import Relays
from boneyard_web.relays.hall import FORMAT
from boneyard_web.strangers.calls import SECRET, write_call
from tests.ui.company import place_of, take_turn, to_move
from tests.ui.fakes import FakeHost
from tests.ui.tree import find, find_all, text_of


def paired(club, game="dominoes"):
    apps = [club.open(f"anyone={game}") for _ in range(2)]
    club.wait(4_000)
    assert [app.screen.name for app in apps] == ["table", "table"]
    return apps


def finish_turn(club, app):
    """It takes several goes where a draw waits for the other device."""
    began = app.screen.state.game.turn_began
    while app.screen.turn == "player" and app.screen.state.game.turn_began == began:
        take_turn(app)
        if app.screen.state.game.turn_began == began:
            club.wait(500)


def under_way(club, game="dominoes", turns=0):
    """Both have moved, and taken so many more turns. The first has a tile to play now."""
    apps, source = paired(club, game), random.Random(0)
    while not place_of(apps[0]).table.latest.has_begun:
        take_turn(to_move(apps), source)
        club.wait(5_000)
    while turns > 0 or not find_all(to_move(apps), data_playable=True):
        finish_turn(club, to_move(apps))
        club.wait(5_000)
        turns -= 1
    return sorted(apps, key=lambda app: app.screen.turn != "player")


def search_of(app):
    return app.context.lookout.search


def status(app):
    return text_of(find(find(app, "main.anyone"), "div", role="status"))


def clock(app):
    return find(app, "span.turn-clock").attributes["aria-label"]


def sign(app, book, body):
    """As a changed program would, whatever the table allows."""
    opened = app.context.tables.in_view
    opened.carry_out(Deed(book, body))
    opened.has_answered()
    return next(event for event in opened.place.table.log if event.body == body)


class Heckler:
    """Says anything at all in the queue."""

    def __init__(self, club):
        self._club, self.heard = club, []
        self._relays = Relays(club.join(FakeHost()))

    def say(self, *words):
        """Each by a channel of its own, since one holds only its latest."""
        channels = [self._relays.open(SECRET, self, is_passing=True) for _ in words]
        self._club.advance(500)
        for channel, word in zip(channels, words, strict=True):
            channel.send(
                word if isinstance(word, bytes) else bytes([FORMAT, 60]) + write_call(word)
            )
        self._club.advance(200)
        for channel in channels:
            channel.close()

    def received(self, relay, message, time):
        self.heard.append(message)

    def connecting(self, relay):
        pass

    caught_up = connecting

    def reported(self):
        pass
