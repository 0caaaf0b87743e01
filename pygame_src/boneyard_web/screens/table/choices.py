"""The setup that each game will next be dealt with."""

from typing import TYPE_CHECKING

from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Setup, slug

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def next_setup(app: "App", rules: AnyRules) -> Setup:
    """As last time, where that suits whoever is playing on this device now."""
    return app.saves.setup(slug(rules)) or Setup.usual(rules, app.saves.options.player)


def remember(app: "App", rules: AnyRules, setup: Setup) -> None:
    """One who is to play alone becomes the player: now, or else once their game is on the table.

    Until then the game in progress stays in view, through a reload too.
    """
    people = [seat for seat in setup.seats if seat.level is None]
    if len(people) == 1 and not app.saves.is_waiting(slug(rules)):
        app.saves.change_options(player=people[0].name)
    app.saves.remember_setup(slug(rules), setup)
