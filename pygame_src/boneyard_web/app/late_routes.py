"""The screens that are fetched after the first game. Each is imported only when it is shown."""

from collections.abc import Callable

from boneyard.core.phrases import phrase
from boneyard_web.app.cut_links import is_cut_off
from boneyard_web.screens.context import Context
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table.screen import Table
from boneyard_web.sharing.codes import LinkError


def late_screen_for(context: Context, route: str, show: Callable[[Screen], None]) -> Screen | None:
    if is_cut_off(route):
        raise LinkError(phrase("the link is cut off: ask for it to be sent again"))
    name = route.partition("=")[0]
    if name in ("play", "deal"):
        from boneyard_web.app.practice_table import open_practice_table

        return open_practice_table(context, route)
    if name in ("invite", "table"):
        from boneyard_web.app.friends_table import open_friends_table

        return open_friends_table(context, route, show)
    if route == "friends":
        from boneyard_web.screens.friends.listing import Friends

        return Friends(context)
    if name == "review":
        from boneyard_web.screens.review.screen import Review
        from boneyard_web.sharing.links import read_route, seat_of

        return Review(context, read_route(route), seat_of(route))
    if route == "scores":
        from boneyard_web.screens.scores.screen import Scores

        return Scores(context)
    if route == "history":
        from boneyard_web.screens.history.screen import History

        return History(context)
    return _pastime_for(context, route)


def _pastime_for(context: Context, route: str) -> Screen | None:
    """The daily deal, puzzles and lessons."""
    name, _equals, value = route.partition("=")
    if name == "daily":
        from boneyard_web.screens.daily.table import open_daily

        return open_daily(context, route)
    if route == "calendar":
        from boneyard_web.screens.daily.calendar import Calendar

        return Calendar(context)
    if route == "puzzles":
        from boneyard_web.screens.puzzles.listing import Puzzles

        return Puzzles(context)
    if name == "puzzle":
        from boneyard_web.screens.puzzles.sets import puzzle_named
        from boneyard_web.screens.puzzles.table import PuzzleTable

        return Table(PuzzleTable(context, puzzle_named(context.saves, value)))
    if route == "lessons":
        from boneyard_web.screens.lessons.listing import Lessons

        return Lessons(context)
    if name == "lesson":
        from boneyard_web.screens.lessons.table import LessonTable

        return Table(LessonTable(context, value))
    return None
