"""Sitting down: to the game that was waiting, to a new one, or to practise a deal."""

from typing import TYPE_CHECKING

from boneyard.match import Match
from boneyard.round import AnyRound
from boneyard.rules import AnyRules
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import Table
from boneyard_web.sitting import Seat, Setup, Sitting, slug
from boneyard_web.table.choices import next_setup, remember

if TYPE_CHECKING:
    from boneyard_web.app import App


def sit_down(app: "App", rules: AnyRules) -> Screen:
    waiting = app.saves.load(slug(rules))
    # A result shows again after a reload or its review. Anyone else has come for a game.
    returning = app.host.reloaded if app.came_from is None else app.came_from.startswith("review")
    if waiting and (not waiting.is_over or (returning and not waiting.abandoned)):
        return Table(app, waiting)
    if rules.target is None:
        return _deal(app, Sitting.dealt(rules, next_setup(app, rules)))

    from boneyard_web.screens.setup import NewMatch

    def start(setup: Setup) -> None:
        remember(app, rules, setup)
        app.show(_deal(app, Sitting.dealt(rules, setup)))

    return NewMatch(app, rules, next_setup(app, rules), start)


def practise(app: "App", played: AnyRound, seat: int) -> Screen:
    levels = (other.level for other in next_setup(app, played.rules).seats)
    computer = Seat(level=next(filter(None, levels), "medium"))
    seats = tuple(Seat() if n == seat else computer for n in range(played.rules.players))
    return Table(app, Sitting.of(Match((played,)), seats, practice=True))


def _deal(app: "App", sitting: Sitting) -> Table:
    table = Table(app, sitting)
    table.dealer.change(sitting)  # saved at once, so that a reload is no way to a better hand
    return table
