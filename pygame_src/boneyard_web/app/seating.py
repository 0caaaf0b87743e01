"""Sitting down: to the game that was waiting, to a new one, or to practise a deal."""

from typing import TYPE_CHECKING

from boneyard.core.match import Match
from boneyard.core.round import AnyRound
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import Contest, Seat, Setup, slug
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.choices import next_setup, remember
from boneyard_web.screens.table.screen import Table

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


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
        return _deal(app, Contest.dealt(rules, next_setup(app, rules)))

    from boneyard_web.screens.setup import NewMatch

    def start(setup: Setup) -> None:
        remember(app, rules, setup)
        app.show(_deal(app, Contest.dealt(rules, setup)))

    return NewMatch(app, rules, next_setup(app, rules), start)


def practise(app: "App", played: AnyRound, seat: int) -> Screen:
    levels = (other.level for other in next_setup(app, played.rules).seats)
    computer = Seat(level=next(filter(None, levels), "medium"))
    seats = tuple(Seat() if n == seat else computer for n in range(played.rules.players))
    before = app.came_from or ""
    is_retry = before.startswith("review") and app.reviews.notes(before).is_being_retried
    contest = Contest.of(Match(played), seats, practice=True)
    return Table(app, contest, way_back=before if is_retry else "")


def _deal(app: "App", contest: Contest) -> Table:
    table = Table(app, contest)
    table.dealer.change(contest)  # saved at once, so that a reload is no way to a better hand
    return table
