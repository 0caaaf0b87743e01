"""The daily deals that players have begun, and may want to go back to."""

from datetime import date
from itertools import groupby, islice
from typing import NamedTuple

from boneyard_web.daily.attempts import ATTEMPTS, Attempt, unfinished_yesterday
from boneyard_web.daily.deals import SEAT, dealt
from boneyard_web.daily.week import game_of
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, REMOVED, fold, same

MOST_EACH = 2  # the calendar has the rest


class Unfinished(NamedTuple):
    day: date
    other_player: str | None  # whose it is, unless it is the player's
    counts: bool  # it is yesterday's, and the streak waits for it


def unfinished_deals(saves: Saves, today: date) -> list[Unfinished]:
    """Each player's latest, but for the player's own of today, which has its own link."""
    found: list[Unfinished] = []
    store = saves.store
    for player_id, names in groupby(store.names(ATTEMPTS), lambda name: name.partition(":")[0]):
        if (player := saves.roster.name(player_id)) == REMOVED:
            continue
        is_own = same(player, saves.options.player)
        awaited = unfinished_yesterday(saves, today, player)
        attempts = filter(None, (store.get(ATTEMPTS, name) for name in reversed([*names])))
        listed = (each for each in attempts if not (is_own and each.day == today))
        begun = (a.day for a in listed if (is_own and a.day == awaited) or _is_under_way(a))
        other = None if is_own else player or GUEST
        found += (Unfinished(day, other, day == awaited) for day in islice(begun, MOST_EACH))
    return sorted(found, key=lambda deal: fold(deal.other_player or ""))


def _is_under_way(attempt: Attempt) -> bool:
    """The player has made a move, a forced opening aside."""
    if not attempt.moves:
        return False
    played = dealt(game_of(attempt.day), attempt.seed)
    try:
        for move in attempt.moves.split():
            if len(played.view(SEAT).legal_moves) > (0 if played.moves else 1):
                return True
            played = played.after(played.parse(move))
    except ValueError:  # it is set aside when its day is opened
        return False
    return False
