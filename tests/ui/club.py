"""Tabs that share a relay of each kind."""

from tests.ui.company import NAMES, device, link_of, place_of, seat_computer, sit_down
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


def agree(*apps):
    return len({standing(place_of(app).table) for app in apps}) == 1
