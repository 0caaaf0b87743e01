"""Who sits where at a shared table, and who is to move."""

from boneyard.core.levels import LEVELS
from boneyard_web.friends.deals import seat_order
from boneyard_web.friends.position import is_over, position_of
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.play.contest import Contest, Seat
from boneyard_web.play.events import GivenUp
from boneyard_web.ui.text import in_context, say


def chairs_by_seat(table: SharedTable) -> tuple[str, ...]:
    return seat_order(table, table.moves.match)


def seats_for(table: SharedTable, viewer: str) -> tuple[Seat, ...]:
    """As that player sees them: everyone else is a friend or a computer."""

    def seat(chair: str) -> Seat:
        if chair in LEVELS:
            return Seat(level=chair)
        if (player := table.player(chair)) is None:
            return Seat(say(in_context("a seat", "Open")), is_friend=True)
        if chair == viewer:
            return Seat(player.name)
        is_replaced = not (table.is_playing(player) or table.is_given_up)
        return Seat(player.name, _stand_in(table) if is_replaced else None, is_friend=True)

    return tuple(map(seat, chairs_by_seat(table)))


def mover(table: SharedTable) -> Player | str | None:
    """A person, the level of a computer, or None where there is no move to make."""
    if not table.is_dealt or is_over(table):
        return None
    chair = chairs_by_seat(table)[position_of(table).latest.round.turn or 0]
    if (player := table.player(chair)) is None:
        return chair
    return player if table.is_playing(player) else _stand_in(table)


def as_seen_by(viewer: str, table: SharedTable, contest: Contest) -> Contest:
    """A round of the table's `Position`, with who sits where, and any resignation that ends it."""
    contest = contest.with_seats(seats_for(table, viewer))
    if table.is_given_up and len(contest.match.points_by_round) == table.moves.round_number:
        quitters = (player.id for player in table.players if table.has_resigned(player))
        return contest.after(GivenUp(tuple(sorted(map(chairs_by_seat(table).index, quitters)))))
    return contest


def _stand_in(table: SharedTable) -> str:
    """As good as the computers that are there already."""
    return next((chair for chair in table.chairs if chair in LEVELS), "medium")
