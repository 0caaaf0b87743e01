"""Tabs that share a relay of each kind."""

import random

from tests.ui.company import (
    NAMES,
    device,
    link_of,
    place_of,
    seat_computer,
    sit_down,
    take_turn,
    use,
)
from tests.ui.fakes import FakeHost
from tests.ui.network import Internet
from tests.ui.party import standing
from tests.ui.player import BOARD
from tests.ui.push import pushing_ntfy
from tests.ui.tree import draw

MINUTE, HOUR = 60_000, 3_600_000


class Club(Internet):
    def __init__(self):
        super().__init__()
        self.relays, self.apps = [self.nostr(), pushing_ntfy(self)], []

    def open(self, route="", storage=None, subscription=None):
        host = self.join(FakeHost(storage))
        if subscription:
            host.push.held, host.tab.notifications = subscription, "granted"
        self.apps.append(app := device(route, host=host, again=bool(storage)))
        self.wait()
        return app

    def close(self, app):
        """With no last word, as when a battery runs out."""
        self.leave(app.host)
        self.apps.remove(app)

    def forget(self):
        for relay in self.relays:
            relay.forget()

    def wait(self, milliseconds=2_000):
        for _ in range(2):
            self.advance(milliseconds / 2)
            for app in self.apps:
                draw(app)
                if app.screen.stage and app.screen.stage.box != BOARD:
                    app.screen.stage.resize(BOARD)

    def table(self, game="dominoes", computers=()):
        """Ann's and Bob's, as dealt."""
        host = self.open(f"invite={game}")
        for number in computers:
            seat_computer(host, number)
        guest = self.open(link_of(host))
        sit_down(guest, NAMES[1])
        self.wait(MINUTE)
        return host, guest

    def play_out(self, apps, seed=0):
        """To the end of the match."""
        source = random.Random(seed)
        while not all(app.screen.state.game.is_over for app in apps):
            for app in apps:
                if app.screen.turn == "player":
                    take_turn(app, source)
                elif app.screen.turn == "over" and not app.screen.state.game.is_over:
                    use(app, "Next round")
            self.wait(5_000)
        self.wait(15_000)


def club_of(kind):
    """With only a relay of that kind: "nostr" or "ntfy"."""
    club = Club()
    club.relays = [relay for relay in club.relays if kind in relay.url]
    club.servers = {relay.url: relay for relay in club.relays}
    return club


def agree(*apps):
    return len({standing(place_of(app).table) for app in apps}) == 1
