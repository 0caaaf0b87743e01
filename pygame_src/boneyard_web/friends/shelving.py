"""Which of a device's tables are listed, how many it may have, and when one is let go."""

from collections.abc import Iterable

from boneyard.core.phrases import phrase
from boneyard.core.refusals import RefusalError
from boneyard_web.friends.place import Place
from boneyard_web.friends.summons import chore_at, unread_notes
from boneyard_web.friends.terms import Presence
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST, REMOVED, same

MAX_UNFINISHED = 20
# Of finished tables, and of invitations that were never sent, the latest few are followed a while.
MOST_LINGERING, LINGERING_MS = 5, 7 * 24 * 3600_000


def listed(saves: Saves, places: Iterable[Place]) -> list[Place]:
    """Friends may be waiting at a table that was the guest's, so everyone here is shown it."""

    def is_theirs(place: Place) -> bool:
        owner = saves.roster.name(place.owner)
        return any(same(owner, name) for name in (saves.options.player, GUEST, REMOVED))

    theirs = (place for place in places if is_theirs(place) and _is_worth_listing(place))
    return sorted(theirs, key=lambda p: (not chore_at(p), not p.is_unfinished, -p.when))


def is_in_progress(place: Place, *, has_messages: bool) -> bool:
    """Or is finished, but has news."""
    has_news = place.is_followed and unread_notes(place, has_messages=has_messages)
    return place.is_unfinished or bool(has_news)


def check_room(others: Iterable[Place]) -> None:
    """For one more table. Raises RefusalError."""
    counted = [p for p in others if p.is_unfinished and not (p.is_removed or p.is_unoffered)]
    if len(counted) >= MAX_UNFINISHED:
        reason = phrase("you have {most} tables already: finish or remove one first")
        raise RefusalError(reason.given(most=MAX_UNFINISHED))


def stale(places: Iterable[Place], now: int) -> list[Place]:
    """Those that have lingered long enough."""

    def too_old(lingering: list[Place]) -> list[Place]:
        kept = [p for p in lingering[:MOST_LINGERING] if now - p.when <= LINGERING_MS]
        return lingering[len(kept) :]

    latest_first = sorted(places, key=lambda place: -place.when)
    finished = [place for place in latest_first if place.is_followed]
    deserted = [place for place in finished if not _has_company(place)]
    return [*deserted, *too_old(finished), *too_old([p for p in latest_first if p.is_unoffered])]


def let_go(place: Place) -> Place:
    return place._replace(is_followed=False, is_removed=place.is_removed or place.is_unoffered)


def is_done_with_stranger(place: Place) -> bool:
    """Nothing of such a table is kept but its rounds, so the page need not go on listening."""
    table = place.table
    is_seen = table.is_called_off or (table.is_over and place.ended >= table.match)
    return table.roll.is_between_strangers and is_seen and not place.is_removed


def _is_worth_listing(place: Place) -> bool:
    if place.table.roll.is_between_strangers:
        return place.table.is_dealt and not (place.is_removed or place.table.is_called_off)
    return not place.is_unoffered


def _has_company(place: Place) -> bool:
    others = (player for player in place.table.players if player != place.me)
    return any(other.presence is not Presence.GONE for other in others)
