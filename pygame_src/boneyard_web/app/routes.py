"""From the address's fragment to a screen."""

from typing import TYPE_CHECKING

from boneyard_web.play.contest import GAMES
from boneyard_web.screens.screen import Screen

if TYPE_CHECKING:
    from boneyard_web.app.shell import App


def screen_for(app: "App", route: str, *, again: bool) -> Screen:
    """Raises ValueError, with the cause, for a link that cannot be opened."""
    name = route.partition("=")[0]
    if route in GAMES:
        from boneyard_web.app.seating import sit_down

        return sit_down(app, GAMES[route], again=again)
    if name in ("play", "deal"):
        from boneyard_web.app.seating import practise
        from boneyard_web.sharing.links import read_route, seat_of

        return practise(app, read_route(route), 0 if name == "play" else seat_of(route))
    if name == "review":
        from boneyard_web.screens.review.screen import Review
        from boneyard_web.sharing.links import read_route, seat_of

        return Review(app, read_route(route), seat_of(route))
    if route == "scores":
        from boneyard_web.screens.scores.screen import Scores

        return Scores(app)
    if route == "history":
        from boneyard_web.screens.history.screen import History

        return History(app)
    from boneyard_web.screens.home import Home

    return Home(app)
