"""From the address's fragment to a screen."""

from collections.abc import Callable

from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.home import Home
from boneyard_web.screens.screen import Screen


def screen_for(
    context: Context, route: str, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Raises ValueError for a link that cannot be opened. `show` is for a screen that follows."""
    if not route:
        return Home(context)
    game, _equals, game_id = route.partition("=")
    if game in GAMES:
        from boneyard_web.app.opening import open_saved_table

        return open_saved_table(context, GAMES[game], game_id, show, again=again)

    from boneyard_web.app.late_routes import late_screen_for

    return late_screen_for(context, route, show) or Home(context)
