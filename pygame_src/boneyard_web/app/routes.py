"""From the address's fragment to a screen."""

from collections.abc import Callable

from boneyard.core.phrases import phrase
from boneyard_web.app import cut_links, friends_table, opening, practice_table
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily import calendar
from boneyard_web.screens.daily import table as daily
from boneyard_web.screens.friends import listing as friends
from boneyard_web.screens.history import screen as history
from boneyard_web.screens.home import Home
from boneyard_web.screens.lessons import listing as lessons
from boneyard_web.screens.lessons import table as lesson
from boneyard_web.screens.puzzles import listing as puzzles
from boneyard_web.screens.puzzles import sets
from boneyard_web.screens.puzzles import table as puzzle
from boneyard_web.screens.review import screen as review
from boneyard_web.screens.scores import screen as scores
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.table import screen as table
from boneyard_web.sharing import codes, links


def screen_for(
    context: Context, route: str, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Raises ValueError for a link that cannot be opened. `show` is for a screen that follows."""
    name, _equals, value = route.partition("=")
    if name in GAMES:
        return opening.open_saved_table(context, GAMES[name], value, show, again=again)
    if route and cut_links.is_cut_off(route):
        raise codes.LinkError(phrase("the link is cut off: ask for it to be sent again"))
    # A route with "=" takes a value.
    screens: dict[str, Callable[[], Screen]] = {
        "play=": lambda: practice_table.open_practice_table(context, route),
        "deal=": lambda: practice_table.open_practice_table(context, route),
        "invite=": lambda: friends_table.open_friends_table(context, route, show),
        "table=": lambda: friends_table.open_friends_table(context, route, show),
        "friends": lambda: friends.Friends(context),
        "review=": lambda: review.Review(context, links.read_route(route), links.seat_of(route)),
        "scores": lambda: scores.Scores(context),
        "history": lambda: history.History(context),
        "daily=": lambda: daily.open_daily(context, route),
        "calendar": lambda: calendar.Calendar(context),
        "puzzles": lambda: puzzles.Puzzles(context),
        "puzzle=": lambda: table.Table(
            puzzle.PuzzleTable(context, sets.puzzle_named(context.saves, value))
        ),
        "lessons": lambda: lessons.Lessons(context),
        "lesson=": lambda: table.Table(lesson.LessonTable(context, value)),
    }
    open_screen = screens.get(f"{name}=") or screens.get(route)
    return open_screen() if open_screen else Home(context)
