"""What has ended at a shared table goes to History, and to the running scores."""

from boneyard_web.friends.place import PLACES, Place
from boneyard_web.friends.position import is_over, position_of
from boneyard_web.friends.seats import as_seen_by, chairs_by_seat
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.storage import history
from boneyard_web.storage.rivals import MATCHES, Meeting, Versus
from boneyard_web.storage.saves import Saves


def book(saves: Saves, before: Place | None, place: Place) -> None:
    """A fork may end a round or a match afresh, and then the new ending replaces the old."""
    table, me = place.table, place.me
    if not (me and table.is_dealt):
        return
    known = before.table if before and before.me and before.table.is_dealt else None
    for number, ended in _endings(table).items():
        if known is None or _endings(known).get(number) != ended:
            _book_round(saves, place, number[1])
    meetings = _meetings(table, me)
    if meetings and (known is None or _meetings(known, known.player(me.id) or me) != meetings):
        match = f"{table.terms.id}-{table.moves.match}"
        versus = Versus(match, saves.now(), place.owner, table.terms.game, meetings)
        saves.store.add(
            MATCHES,
            versus,
            merge=lambda old, new: new._replace(when=old.when),
            provided=PLACES.key_of(place),
        )


def _endings(table: SharedTable) -> dict[tuple[int, int], int]:
    """The packed moves of the rounds that are over, by match and round."""
    rounds = zip(position_of(table).rounds.items(), table.moves.rounds, strict=True)
    return {(table.moves.match, n): packed for (n, each), packed in rounds if each.round.outcome}


def _book_round(saves: Saves, place: Place, number: int) -> None:
    contest = as_seen_by(place.player, place.table, position_of(place.table).rounds[number])
    history.book_for(saves.store, place.owner, contest, saves.now(), PLACES.key_of(place))


def _meetings(table: SharedTable, me: Player) -> tuple[Meeting, ...]:
    """Once the match is over for this player. One who resigns loses to all who do not."""
    if not (is_over(table) or table.has_resigned(me)):
        return ()
    chairs, match = chairs_by_seat(table), position_of(table).latest.match

    def side(player: Player) -> int:
        return match.rules.side(chairs.index(player.id))

    def rank(player: Player) -> int:
        return -1 if table.has_resigned(player) else int(side(player) in match.winners)

    def verdict(other: Player) -> str:
        if side(other) == side(me):
            return "partners"
        return "won" if rank(me) > rank(other) else "lost" if rank(me) < rank(other) else "drawn"

    others = (player for player in table.players if player.id != me.id)
    return tuple(Meeting(other.person, other.name, verdict(other)) for other in others)
