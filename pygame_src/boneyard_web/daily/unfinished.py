"""The daily deals that players have begun, and may want to go back to."""

from datetime import date
from itertools import islice
from typing import NamedTuple

from boneyard_web.daily.attempts import attempt_at, days_tried, unfinished_yesterday
from boneyard_web.daily.deals import SEAT, dealt
from boneyard_web.daily.week import game_of
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, same

MOST_EACH = 2  # the calendar has the rest


class Unfinished(NamedTuple):
    day: date
    other_player: str | None  # whose it is, unless it is the player's
    counts: bool  # it is yesterday's, and the streak waits for it


def unfinished_deals(saves: Saves, today: date) -> list[Unfinished]:
    """Each player's latest, but for the player's own of today, which has its own link."""
    found: list[Unfinished] = []
    for player in GUEST, *saves.household.players():
        is_own = same(player, saves.options.player)
        awaited = unfinished_yesterday(saves, today, player)
        days = sorted(days_tried(saves, player) - ({today} if is_own else set()), reverse=True)
        begun = (d for d in days if (is_own and d == awaited) or _is_under_way(saves, d, player))
        other = None if is_own else player
        found += (Unfinished(day, other, day == awaited) for day in islice(begun, MOST_EACH))
    return found


def _is_under_way(saves: Saves, day: date, player: str) -> bool:
    """The player has made a move, a forced opening aside."""
    attempt = attempt_at(saves, day, player)
    if not attempt or attempt.ending or not attempt.moves:
        return False
    played = dealt(game_of(day), attempt.seed)
    try:
        for move in attempt.moves.split():
            if len(played.view(SEAT).legal_moves) > (0 if played.moves else 1):
                return True
            played = played.after(played.parse(move))
    except ValueError:  # it is set aside when its day is opened
        return False
    return False
