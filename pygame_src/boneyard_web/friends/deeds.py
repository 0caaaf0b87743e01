"""What a player can do to a shared table, besides moving. Each gives the table as it is then.

One that no longer applies, since the table has changed in the meantime, does nothing.
"""

from collections.abc import Sequence

from boneyard_web.friends.merging import with_any_rematch
from boneyard_web.friends.position import at_start, is_over
from boneyard_web.friends.table import (
    MAX_COUNT,
    Kind,
    Note,
    Player,
    Presence,
    Seating,
    SharedTable,
)


def sit(table: SharedTable, player: Player) -> SharedTable:
    if table.is_full or table.is_cancelled or player.id in table.chairs:
        return table
    if before := table.player(player.id):
        return rename(
            _with_player(table, _with_presence(before, Presence.HERE)), before, player.name
        )
    return _with_player(table, player)


def rename(table: SharedTable, player: Player, name: str) -> SharedTable:
    player = table.player(player.id) or player
    if name == player.name:
        return table
    return _with_player(table, player._replace(name=name, renamings=_next(player.renamings)))


def arrange(table: SharedTable, chairs: Sequence[str]) -> SharedTable:
    """For the host. A guest who is left with no chair has left the table."""
    if table.is_dealt or tuple(chairs) == table.seating.chairs:
        return table
    for player in table.players:
        if player.id in table.chairs and player.id not in chairs:
            table = _with_player(table, _with_presence(player, Presence.GONE))
    return table._replace(seating=Seating(_next(table.seating.changes), tuple(chairs)))


def seat_and_deal(table: SharedTable, value: str) -> SharedTable:
    """For the host's page: guests keep their chairs as they come, and a full table is dealt."""
    if table.is_dealt or table.is_cancelled:
        return table
    table = arrange(table, table.chairs)
    if not table.is_full or sum(player.id in table.chairs for player in table.players) < 2:
        return table
    return at_start(table._replace(value=value).tidied(), 1)


def resign(table: SharedTable, player: Player) -> SharedTable:
    if not table.is_dealt or table.has_resigned(player) or is_over(table):
        return table
    player = player._replace(resigned=table.moves.match)
    if table.terms.size > 2:
        player = _with_presence(player, Presence.AWAY)
    return tell(_with_player(table, player), player, Kind.RESIGNED)


def leave(table: SharedTable, player: Player) -> SharedTable:
    """For good. Before the deal, the host's leaving cancels the table."""
    if player.presence is Presence.GONE:
        return table
    table = resign(table, player)
    table = _with_player(table, _with_presence(table.player(player.id) or player, Presence.GONE))
    return with_any_rematch(tell(table, player, Kind.LEFT))


def hand_over(table: SharedTable, player: Player, absent_id: str) -> SharedTable:
    absent = table.player(absent_id)
    if not (table.is_dealt and absent and absent.presence is Presence.HERE):
        return table
    table = _with_player(table, _with_presence(absent, Presence.AWAY))
    return with_any_rematch(tell(table, player, Kind.HANDED_OVER, about=absent_id))


def take_back(table: SharedTable, player: Player) -> SharedTable:
    if player.presence is Presence.HERE or table.has_resigned(player):
        return table
    return tell(_with_player(table, _with_presence(player, Presence.HERE)), player, Kind.RETURNED)


def ask_for_rematch(table: SharedTable, player: Player) -> SharedTable:
    if not is_over(table) or (table.wants_rematch(player) and player.presence is Presence.HERE):
        return table
    player = _with_presence(player, Presence.HERE)._replace(agreed=_next(table.moves.match))
    return with_any_rematch(tell(_with_player(table, player), player, Kind.REMATCH))


def answer(table: SharedTable, player: Player, claim: Note, *, allowed: bool) -> SharedTable:
    if claim not in table.claims:
        return table
    return tell(table, player, Kind.ALLOWED if allowed else Kind.REFUSED, claim.text, claim.author)


def tell(
    table: SharedTable, player: Player, kind: Kind, text: str = "", about: str = ""
) -> SharedTable:
    note = Note(_next(table.notes[-1].number if table.notes else 0), player.id, kind, text, about)
    return table._replace(notes=(*table.notes, note)).tidied()


def _with_player(table: SharedTable, player: Player) -> SharedTable:
    others = (other for other in table.players if other.id != player.id)
    return table._replace(players=(*others, player)).tidied()


def _with_presence(player: Player, presence: Presence) -> Player:
    if presence is player.presence:
        return player
    return player._replace(presence=presence, changes=_next(player.changes))


def _next(count: int) -> int:
    return min(count + 1, MAX_COUNT)
