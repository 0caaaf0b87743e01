"""What has ended at a shared table goes to History, and to the running scores."""

from boneyard_web.friends.course import Stage
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import as_seen_by
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.storage import history
from boneyard_web.storage.rivals import MATCHES, Meeting, Versus
from boneyard_web.storage.saves import Saves


def book(saves: Saves, before: Place | None, place: Place) -> None:
    """A fork may end a round or a match afresh, and then the new ending replaces the old."""
    table, key = place.table, PLACES.key_of(place)
    if not (place.me and table.is_dealt):
        return
    known = before.table if before and before.me and before.table.is_dealt else None
    booked = _rounds(known) if known else {}
    for position, stage in _rounds(table).items():
        if position not in booked:
            contest = as_seen_by(place.player, table, stage)
            history.book_for(saves.store, place.owner, contest, saves.now(), key)
    met = _matches(known) if known else {}
    for match, meetings in _matches(table).items():
        if met.get(match) != meetings:
            name = f"{table.terms.id}-{match}"
            versus = Versus(name, saves.now(), place.owner, table.terms.game, meetings)
            saves.store.add(
                MATCHES, versus, merge=lambda old, new: new._replace(when=old.when), provided=key
            )


def _rounds(table: SharedTable) -> dict[str, Stage]:
    """Those that this device's player has played to the end."""
    stages = (stage for stage in table.course.stages if table.holder in stage.shared.people)
    return {stage.shared.tip.id: stage for stage in stages if stage.is_scored}


def _matches(table: SharedTable) -> dict[int, tuple[Meeting, ...]]:
    """Those that are over for this player, unless somebody's return would undo that."""
    found = {}
    for stage in {stage.start.match: stage for stage in table.course.stages}.values():
        start = stage.start
        is_final = stage.is_last and not (stage.imposed and start.away)
        if table.holder in start.holders and (
            is_final or table.roll.has_resigned(table.holder, start.match)
        ):
            found[start.match] = _meetings(table, stage, start.holders.index(table.holder))
    return found


def _meetings(table: SharedTable, stage: Stage, mine: int) -> tuple[Meeting, ...]:
    """One who resigns, or is false, loses to all who do not."""
    start = stage.start

    def side(chair: int) -> int:
        return stage.shared.rules.side(stage.shared.chairs.index(chair))

    def rank(chair: int) -> int:
        has_resigned = table.roll.has_resigned(start.holders[chair], start.match)
        if has_resigned or side(chair) in map(side, stage.losers):
            return -1
        return int(side(chair) in stage.match.winners)

    def verdict(chair: int) -> str:
        if side(chair) == side(mine):
            return "partners"
        return (
            "won" if rank(mine) > rank(chair) else "lost" if rank(mine) < rank(chair) else "drawn"
        )

    others = ((player, start.chairs.index(player.id)) for player in table.players)
    return tuple(Meeting(p.person, p.name, verdict(chair)) for p, chair in others if chair != mine)
