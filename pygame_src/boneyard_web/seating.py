"""Sitting down: to the game that was waiting, to a new one, or to practise a deal."""

from typing import TYPE_CHECKING

from boneyard.match import Match
from boneyard.round import AnyRound
from boneyard.rules import AnyRules
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import Table
from boneyard_web.sitting import Seat, Setup, Sitting, slug
from boneyard_web.table.choices import next_setup, remember

if TYPE_CHECKING:
    from boneyard_web.app import App


def sit_down(app: "App", rules: AnyRules, *, again: bool) -> Screen:
    """Going back never deals: a game costs points to leave, so it must be asked for."""
    waiting = app.saves.load(slug(rules))
    returning = again or (app.came_from or "").startswith("review")
    if waiting and (returning or not waiting.is_over):
        return Table(app, waiting)
    if again and app.came_from is not None and rules.target is None:
        app.rename("")
        return Home(app)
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
    before = app.came_from or ""
    is_retry = before.startswith("review") and app.reviews.notes(before).is_being_retried
    sitting = Sitting.of(Match((played,)), seats, practice=True)
    return Table(app, sitting, way_back=before if is_retry else "")


def _deal(app: "App", sitting: Sitting) -> Table:
    table = Table(app, sitting)
    table.dealer.change(sitting)  # saved at once, so that a reload is no way to a better hand
    return table
