"""The setup that each game will next be dealt with."""

from typing import TYPE_CHECKING

from boneyard.rules import AnyRules
from boneyard_web.sitting import Seat, Setup, slug

if TYPE_CHECKING:
    from boneyard_web.app import App


def next_setup(app: "App", rules: AnyRules) -> Setup:
    """As last time. One who plays alone is whoever is playing on this device now."""
    setup = app.saves.setup(slug(rules)) or Setup.usual(rules)
    if sum(seat.level is None for seat in setup.seats) > 1:
        return setup
    player = Seat(app.saves.settings.player)
    return setup._replace(seats=tuple(seat if seat.level else player for seat in setup.seats))


def remember(app: "App", rules: AnyRules, setup: Setup) -> None:
    app.saves.remember_setup(slug(rules), setup)
    people = [seat for seat in setup.seats if seat.level is None]
    if len(people) == 1:
        app.saves.change_settings(player=people[0].name)
