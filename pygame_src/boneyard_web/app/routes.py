"""From the address's fragment to a screen."""

from collections.abc import Awaitable, Callable

from boneyard.core.phrases import phrase
from boneyard_web.app import cut_links, friends_table, opening, practice_table
from boneyard_web.play.contest import GAMES
from boneyard_web.rooms import links as room_links
from boneyard_web.screens import play_a_friend as friends
from boneyard_web.screens.anyone import screen as anyone
from boneyard_web.screens.context import Context
from boneyard_web.screens.daily import calendar
from boneyard_web.screens.daily import table as daily
from boneyard_web.screens.history import screen as history
from boneyard_web.screens.home import Home
from boneyard_web.screens.lessons import listing as lessons
from boneyard_web.screens.pad import opening as pad
from boneyard_web.screens.puzzles import listing as puzzles
from boneyard_web.screens.puzzles import table as puzzle
from boneyard_web.screens.review import screen as review
from boneyard_web.screens.rooms import screen as room
from boneyard_web.screens.scores import screen as scores
from boneyard_web.screens.screen import Screen
from boneyard_web.screens.summary import past
from boneyard_web.sharing import codes


async def screen_for(
    context: Context, route: str, show: Callable[[Screen], None], *, again: bool
) -> Screen:
    """Raises ValueError for a link that cannot be opened. `show` is for a screen that follows."""
    name, _equals, value = route.partition("=")
    if name in GAMES:
        return opening.open_saved_table(context, GAMES[name], value, show, again=again)
    if route and cut_links.is_cut_off(route):
        raise codes.LinkError(phrase("the link is cut off: ask for it to be sent again"))
    # Each of these takes a value, and first fetches what is stored of it.
    fetching: dict[str, Callable[[], Awaitable[Screen]]] = {
        "invite": lambda: friends_table.open_friends_table(context, route, show),
        "table": lambda: friends_table.open_friends_table(context, route, show),
        "watch": lambda: friends_table.open_friends_table(context, route, show),
        "open": lambda: _woken_for(context, value, show),
        "room": lambda: room.open_room(context, route),
        "review": lambda: review.open_review(context, route),
        "match": lambda: past.open_past_match(context, value),
        "daily": lambda: daily.open_daily(context, route),
        "pad": lambda: pad.open_pad(context, value, show),
        "puzzle": lambda: puzzle.open_puzzle(context, value),
        "puzzles": lambda: puzzles.open_puzzles(context, value),
    }
    if name in fetching:
        return await fetching[name]()
    # A route with "=" takes a value.
    screens: dict[str, Callable[[], Screen]] = {
        "play=": lambda: practice_table.open_practice_table(context, route),
        "deal=": lambda: practice_table.open_practice_table(context, route),
        "anyone=": lambda: anyone.open_anyone(context, value, again=again),
        "friends": lambda: friends.Friends(context),
        "scores": lambda: scores.Scores(context),
        "history": lambda: history.History(context),
        "calendar": lambda: calendar.Calendar(context),
        "lessons": lambda: lessons.Lessons(context),
        "lesson=": lambda: lessons.open_lesson(context, value),
    }
    open_screen = screens.get(f"{name}=") or screens.get(route)
    return open_screen() if open_screen else Home(context)


async def _woken_for(context: Context, wake_id: str, show: Callable[[Screen], None]) -> Screen:
    """A notification gives only an id: of a room, of a friend who invites, or of a table."""
    if context.has_rooms and (found := context.rooms.woken_for(wake_id)):
        context.rename(route := room_links.room_route(found))
        return await room.open_room(context, route)
    if context.contacts.knows(wake_id):
        context.rename("friends")
        return friends.Friends(context)
    return await friends_table.open_friends_table(context, f"open={wake_id}", show)
