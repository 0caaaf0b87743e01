"""What a member's device tells the room of a table at which they sit."""

from boneyard_web.friends import deeds
from boneyard_web.friends.booking import verdicts_at
from boneyard_web.friends.events import ROLL, Body
from boneyard_web.friends.place import Place
from boneyard_web.friends.seats import is_aside
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import OPEN, Kind
from boneyard_web.rooms.entries import Game, Notice, Phase, Report, Score, Sitter, is_day
from boneyard_web.rooms.room import Room
from boneyard_web.sealing.arithmetic import digest

Days = tuple[str, str]  # the first and the last on which a match can have ended


def members_at(table: SharedTable, room: str) -> dict[str, str]:
    """By player. A guest from outside is told neither which room it is, nor where to find it."""
    found, mark = {}, _mark(table, room)
    for note in table.roll.told(Kind.MEMBER):
        is_an_id = len(note.about) == 32 and set(note.about) <= set("0123456789abcdef")
        if note.text == mark and is_an_id and note.author in table.speakers:
            found[table.speakers[note.author]] = note.about
    return found


def introduce(table: SharedTable, room: Room) -> list[Body]:
    """Again, if the player has left the room and joined it afresh."""
    if table.me is None:
        return []
    known = members_at(table, room.id).get(table.me.id)
    has_gone = known in room.register.everyone and known not in room.register.members
    is_due = known is None or has_gone
    return deeds.tell(table, Kind.MEMBER, _mark(table, room.id), room.member) if is_due else []


def date_the_end(table: SharedTable, today: str, days: Days) -> list[Body]:
    """Its players must agree on the day, or their reports would go in different books."""
    is_due = _has_ended(table) and day_of(table, days) is None
    return deeds.tell(table, Kind.ENDED, str(table.match), today) if is_due else []


def day_of(table: SharedTable, days: Days) -> str | None:
    notes = table.roll.told(Kind.ENDED, str(table.match))
    said = (note.about for note in notes if note.author in table.speakers)
    return next((day for day in said if is_day(day) and days[0] <= day <= days[1]), None)


def notice_of(place: Place, room: str, challenged: str) -> Notice:
    table, members = place.table, members_at(place.table, room)
    seated = (p for p in table.players if p.id in (*table.chairs, table.terms.host))
    sitters = tuple(Sitter(members.get(player.id, ""), player.name) for player in seated)
    phase = Phase.PLAYING if table.is_dealt else Phase.OPEN
    phase = Phase.OVER if table.is_over or table.is_cancelled else phase
    game, step, free = Game.of(table.terms), len(table.log[ROLL].ids), table.chairs.count(OPEN)
    return Notice(0, place.secret, table.match, phase, step, game, sitters, free, challenged)


def report_of(table: SharedTable, room: str, member: str, days: Days) -> Report | None:
    """Once it has been audited or given up. It takes members on two sides to make a result."""
    if not (_has_ended(table) and table.me and (day := day_of(table, days))):
        return None
    stage, members = table.latest, members_at(table, room)
    side, chairs = stage.shared.rules.side, stage.shared.chairs
    seats = {player: chairs.index(table.chairs.index(player.id)) for player in table.players}
    verdicts = verdicts_at(table) if table.is_over else {seats[table.me]: "lost"}
    scores = tuple(
        Score(members[p.id], p.name, side(seat), verdicts[seat], stage.match.totals[side(seat)])
        for p, seat in sorted(seats.items(), key=lambda each: each[1])
        if p.id in members and seat in verdicts
    )
    has_sides = len({score.side for score in scores}) > 1 or not table.is_over
    if not (has_sides and any(score.member == member for score in scores)):
        return None
    return Report(0, day, table.terms.id, table.match, table.terms.game, scores)


def _has_ended(table: SharedTable) -> bool:
    """For this device's player, and in a way that nobody's return could undo."""
    if not (table.is_dealt and table.me):
        return False
    return not is_aside(table.latest) if table.is_over else table.has_resigned(table.me)


def _mark(table: SharedTable, room: str) -> str:
    return digest("room of", table.terms.id, room).hex()[:16]
