"""What a player can tell a table, besides moves. One that no longer applies gives nothing."""

from collections.abc import Sequence

from boneyard_web.friends.events import Body, Carried, Sat, Seated, Started, Told, id_of
from boneyard_web.friends.roll import Note
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.friends.terms import MAX_COUNT, OPEN, Kind, Presence
from boneyard_web.friends.waiting import wait_at

MAX_MESSAGES = 5_000  # at one table, after which no more are taken
MAX_PHRASES = 50  # from each stranger
_CARRIED_TEXT = 1_200  # bytes of notes: format 1 refuses a long link before it sees its format


def tell(table: SharedTable, kind: Kind, text: str = "", about: str = "") -> list[Body]:
    return [Told(table.next_number, kind, text, about)]


def sit(table: SharedTable, person: str, name: str, chair: int | None = None) -> list[Body]:
    """In that chair if it is still open, or else in another."""
    if table.is_full or table.is_cancelled or table.me:
        return []
    wanted = table.chairs.index(OPEN) if chair is None else chair
    return [Sat(table.next_number, person, name), *tell(table, Kind.CHOSE, str(wanted))]


def move_to(table: SharedTable, chair: int) -> list[Body]:
    return tell(table, Kind.CHOSE, str(chair)) if table.me and table.chairs[chair] == OPEN else []


def rename(table: SharedTable, name: str) -> list[Body]:
    return tell(table, Kind.NAMED, name) if table.me and table.me.name != name else []


def arrange(table: SharedTable, chairs: Sequence[str]) -> list[Body]:
    """For the host. A guest who is left with no chair has left the table."""
    if table.is_dealt or tuple(chairs) == table.roll.seating:
        return []
    unseated = (p.id for p in table.players if p.id in table.chairs and p.id not in chairs)
    told = [body for who in unseated for body in tell(table, Kind.UNSEATED, about=who)]
    return [*told, Seated(table.next_number, tuple(chairs))]


def seat_or_start(table: SharedTable) -> list[Body]:
    """For the host's page, by itself. Guests keep their chairs as they come."""
    if table.is_ready and table.starts_itself:
        return start(table)
    return [] if table.is_cancelled else arrange(table, table.chairs)


def start(table: SharedTable) -> list[Body]:
    if not table.is_ready:
        return []
    # The host and the last to have come are the likeliest to be there to deal.
    chairs, host, latest_first = table.chairs, table.terms.host, reversed(table.players)
    people = sorted(latest_first, key=lambda player: player.id != host)
    return [Started(chairs, tuple(chairs.index(p.id) for p in people if p.id in chairs))]


def start_when_full(table: SharedTable, *, is_agreed: bool) -> list[Body]:
    return tell(table, Kind.STARTING, "yes" * is_agreed)


def resign(table: SharedTable) -> list[Body]:
    if not (table.is_dealt and table.me) or table.has_resigned(table.me) or table.is_over:
        return []
    return tell(table, Kind.RESIGNED, str(table.match))


def claim_the_win(table: SharedTable) -> list[Body]:
    """From a stranger whose time has run out."""
    if not (table.is_dealt and table.me) or (table.is_over and table.late != table.me):
        return []
    return tell(table, Kind.TIMED_OUT, str(table.match))


def leave(table: SharedTable) -> list[Body]:
    """For good. Before the deal, the host's leaving cancels the table."""
    if table.me is None or table.me.presence is Presence.GONE:
        return withdraw(table)
    return [*resign(table), Told(_after_next(table), Kind.LEFT, _mark(table, table.me))]


def may_hand_over(table: SharedTable, absent: Player) -> bool:
    """Only the seat of someone for whom the table is waiting."""
    if not (table.is_dealt and table.me and table.me.presence is Presence.HERE):
        return False
    if absent == table.me or any(request.about == absent.id for request in table.requests):
        return False
    if wait := wait_at(table):
        return absent in wait.players
    is_awaited = absent.presence is Presence.HERE and not table.wants_rematch(absent)
    return is_awaited and len(table.line_up.present) > 2


def needs_consent(table: SharedTable, absent: Player) -> bool:
    request = Note(0, "", table.holder, Kind.HANDED_OVER, about=absent.id)
    return bool(table.judges(request))


def hand_over(table: SharedTable, absent_id: str) -> list[Body]:
    if (absent := table.player(absent_id)) and may_hand_over(table, absent):
        return tell(table, Kind.HANDED_OVER, _mark(table, absent), absent_id)
    return []


def take_back(table: SharedTable) -> list[Body]:
    """From a computer, or from another browser."""
    me, imposed = table.me, table.imposed_on_me
    if imposed:
        mark = imposed.id
    elif me and table.is_dealt and table.chairs.index(me.id) in table.line_up.away:
        mark = _mark(table, me)
    else:
        return []
    return [] if has_returned(table, mark) else tell(table, Kind.RETURNED, mark)


def keep_seat(table: SharedTable) -> list[Body]:
    """For a player who is at the table and moving, against anyone who asks for their chair."""
    asked = (request for request in table.requests if table.me and request.about == table.me.id)
    answers = [body for request in asked for body in answer(table, request, allowed=False)]
    return answers or (take_back(table) if table.imposed_on_me else [])


def has_returned(table: SharedTable, mark: str) -> bool:
    return any(note.author == table.holder for note in table.roll.told(Kind.RETURNED, mark))


def ask_for_rematch(table: SharedTable) -> list[Body]:
    if not (table.is_over and table.me):
        return []
    asked = Told(_after_next(table), Kind.REMATCH, str(table.match + 1))
    return [*take_back(table), *([] if table.wants_rematch(table.me) else [asked])]


def may_answer(table: SharedTable, request: Note) -> bool:
    return table.holder in table.judges(request)


def answer(table: SharedTable, request: Note, *, allowed: bool) -> list[Body]:
    if request not in table.requests:
        return []
    if table.me and table.me.id == request.about:  # which holds even if it has been allowed since
        return tell(table, Kind.RETURNED, request.id)
    if not may_answer(table, request):
        return []
    if allowed and not table.is_dealt:
        return arrange(table, [request.author if c == request.about else c for c in table.chairs])
    return tell(table, Kind.ALLOWED if allowed else Kind.REFUSED, request.id, request.about)


def answer_appeal(table: SharedTable, *, allowed: bool) -> list[Body]:
    if (appeal := table.appeal_to_judge) is None:
        return []
    return tell(table, Kind.ALLOWED if allowed else Kind.REFUSED, appeal.id, appeal.player)


def claim(table: SharedTable, player_id: str) -> list[Body]:
    return [] if table.me or table.own_requests else tell(table, Kind.CLAIMED, about=player_id)


def withdraw(table: SharedTable) -> list[Body]:
    """Whatever this device has asked for."""
    own = table.own_requests
    return [
        body for request in own for body in tell(table, Kind.REFUSED, request.id, request.about)
    ]


def offer_waking(table: SharedTable, address: str, before: str) -> list[Body]:
    """This device's address, in place of the one that it gave `before`. Either may be empty."""
    changes = (Kind.UNWAKEABLE, before), (Kind.WAKEABLE, address)
    return [body for kind, text in changes if text for body in tell(table, kind, text)]


def announce(table: SharedTable) -> list[Body]:
    """This device's key, with its copy of a table of format 1. Then the keys that it has heard."""
    roll, old = table.roll, table.roll.old
    if old is None:
        return []
    if table.holder not in roll.keys and table.own not in roll.keys.values():
        notes = old.notes
        while sum(len(note.text.encode(errors="replace")) + 8 for note in notes) > _CARRIED_TEXT:
            notes = notes[1:]
        seat = table.old_seat if table.holder == table.old_seat else ""
        return [Carried(seat, old._replace(notes=notes))]
    welcomed = {note.about for note in roll.told(Kind.WELCOMED) if note.author == table.holder}
    new = sorted(roll.announced.keys() - welcomed - {table.holder}) if table.me else []
    return [Told(0, Kind.WELCOMED, id_of(roll.keys[player]), player) for player in new]


def _after_next(table: SharedTable) -> int:
    return min(table.next_number + 1, MAX_COUNT)


def _mark(table: SharedTable, player: Player) -> str:
    return table.line_up.marks[table.chairs.index(player.id)] if table.is_dealt else ""
